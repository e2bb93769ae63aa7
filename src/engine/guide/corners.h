/* On a grid of one price, a shortest path needs to turn only at the outer corners of walls. Between two it is
 * a bend: a shortest way on open ground, diagonally and then straight on. */
#ifndef GUIDE_CORNERS_H
#define GUIDE_CORNERS_H

#include "model/bitmap.h"

/* Numbers the open cells that are at a corner, or else all of them. */
bool corners_find(struct ranks *corners, struct pool *pool, const struct grid *grid, bool takes_every_cell);
/* Whether the bend between two open cells is open, and cuts no corner. */
bool is_bend_open(const struct scan_map *map, maze_point from, maze_point to);

static inline double bend_length(int32_t dx, int32_t dy, bool diagonals) {
    const int32_t across = MAX(dx, -dx);
    const int32_t down = MAX(dy, -dy);
    return MAX(across, down) + (diagonals ? SEARCH_ROOT_2 - 1 : 1) * MIN(across, down);
}

#endif
