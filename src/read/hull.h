/* The outline of a flat grid's walls, and the cells outside it. */
#ifndef READ_HULL_H
#define READ_HULL_H

#include "model/grid.h"

struct hull {
    const struct grid *grid;
    uint8_t *outside; /* a bitmap; no bit is set beyond the edge of the grid */
    size_t outside_count;
};

/* In a picture, whatever stands apart from the maze, such as a caption or a speck, is outside too. */
bool hull_find(struct hull *hull, struct pool *pool, const struct grid *grid, bool is_picture);

#endif
