/* Short cut: a first ping confined to a beam, one word wide, along the straight line between the ends. On
 * open ground that finds a path with no backward step, which nothing can beat, for one addition a row. */
#ifndef WORDS_BEAM_H
#define WORDS_BEAM_H

#include "model/problem.h"
#include "solvers/ping/verdict.h"

/* The cells that the beam reached in each row. */
typedef LIST(uint64_t) beam_rows;

/* The grid's walls must be cells. */
enum verdict beam_try(beam_rows *reached, const struct grid *grid, maze_point from, maze_point to,
                      struct result *result);

#endif
