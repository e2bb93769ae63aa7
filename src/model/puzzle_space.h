/* Arrows, portals and wrapping, as a topology over that of a grid. The nodes are still the grid's cells. */
#ifndef MODEL_PUZZLE_SPACE_H
#define MODEL_PUZZLE_SPACE_H

#include "model/puzzle.h"
#include "model/space.h"

/* Changes the space of a grid to follow the puzzle, which must outlive it. */
void puzzle_space_set_up(struct space *space, const struct puzzle *puzzle);

#endif
