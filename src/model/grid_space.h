/* The space of a grid: flat, with thin walls between its cells, or with floors. */
#ifndef MODEL_GRID_SPACE_H
#define MODEL_GRID_SPACE_H

#include "model/space.h"

/* `space` is all zeros or was set up before, in which case its tables may be kept. Fails if the movement
 * makes no sense in this grid. */
bool grid_space_set_up(struct space *space, const struct grid *grid, struct movement movement,
                       maze_message *error);
/* The ways out of a cell whose walls are cells, given which of the 9 around it are open, or with floors which
 * of the 27. They are bits in reading order. */
uint32_t grid_ways_among(const struct space *space, uint32_t around);

#endif
