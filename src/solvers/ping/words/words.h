/* Ping with 4 moves and one price, on whole words. */
#ifndef WORDS_WORDS_H
#define WORDS_WORDS_H

#include "solvers/ping/short_cuts.h"
#include "solvers/ping/words/beam.h"
#include "solvers/ping/words/wave.h"

#define UNKNOWN_LENGTH UINT32_MAX

/* A stretch of the path that has yet to be found. */
struct piece {
    maze_point from, to;
    uint32_t length, depth;
};

enum persistence { UNTIL_NARROW, TO_THE_END };

struct words {
    const struct solver_run *run;
    const struct grid *grid;
    struct result *result;
    enum persistence persistence;
    uint64_t patience; /* the visits to tiles after which to ask again whether the ground is too narrow */

    LIST(struct piece) pieces; /* the next of the path is the last */
    struct waves waves;
    beam_rows beam;
};

/* Appends a shortest path between two cells to the result's. A grid with thin walls needs no `bits`. */
enum verdict words_solve(struct words *words, const struct solver_run *run, const struct grid *grid,
                         const node_id ends[2], enum persistence persistence, struct result *result);

#endif
