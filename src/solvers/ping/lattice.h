/* Most drawn mazes are a lattice: every second cell of every second row is a wall, called a post. The cells
 * that lie diagonally between posts are rooms, and each cell between two posts is a passage that leads only
 * from one room to the next. */
#ifndef PING_LATTICE_H
#define PING_LATTICE_H

#include "model/grid.h"

/* Whether it is one and, if so, the first cell that would be a room: 0 or 1 across, and 0 or 1 down. */
bool find_lattice(const struct grid *grid, maze_point *first_room);

#endif
