/* Most drawn mazes are a lattice: every second cell of every second row is a wall, called a post. The cells
 * that lie diagonally between posts are rooms, and each cell between two posts is a passage that leads only
 * from one room to the next. */
#ifndef PING_LATTICE_H
#define PING_LATTICE_H

#include "model/grid.h"

/* The first room is at 0 or 1 across, and 0 or 1 down. */
enum { LATTICE_PHASES = 4 };

static inline maze_point first_room_of(int32_t phase) {
    return (maze_point){phase % 2, phase / 2, 0};
}

/* Whether every cell that would then be a post is a wall. */
bool has_posts(const struct grid *grid, maze_point first_room);
bool is_lattice(const struct grid *grid);

#endif
