/* Looking along a row or a column of a bitmap, a word at a time. A column is a row of the transpose. */
#ifndef MODEL_SCAN_H
#define MODEL_SCAN_H

#include "model/space.h"

/* A bitmap and its transpose: bit x,y of `rows` is bit y,x of `columns`. */
struct scan_map {
    struct grid rows, columns;
};

/* A cell, as a node of the rows and as a node of the columns. */
struct scan_node {
    node_id in_rows, in_columns;
};

/* Makes `columns` from `rows`. */
bool scan_map_transpose(struct scan_map *map, struct pool *pool);

static inline struct scan_node scan_node_at(const struct scan_map *map, maze_point at) {
    return (struct scan_node){grid_node_xy(&map->rows, at.x, at.y), grid_node_xy(&map->columns, at.y, at.x)};
}

/* Steps diagonally, unless that would cut a corner of `grid`, which has the shape of the rows. */
SPECIALISED bool scan_step_diagonally(const struct scan_map *map, const struct grid *grid,
                                      struct scan_node *at, int dx, int dy) {
    const node_id below = at->in_rows + (node_id)dy * grid->stride;
    if (!grid_is_open(grid, at->in_rows + (node_id)dx) || !grid_is_open(grid, below) ||
        !grid_is_open(grid, below + (node_id)dx))
        return false;
    *at = (struct scan_node){below + (node_id)dx,
                             at->in_columns + (node_id)dx * map->columns.stride + (node_id)dy};
    return true;
}

/* A view is a word that holds a node's bit and the next SIGHT in a direction, which is 1 or -1. Looking
 * forward the node's is the lowest bit, and looking back the highest. */
enum { SIGHT = 56 };

SPECIALISED uint64_t view_from(const uint8_t *bits, node_id node, int direction) {
    return direction > 0 ? bits_from(bits, node) : load_word(bits + node / 8 - 7) << (7 - node % 8);
}

/* Gives each bit the value of the one before it. */
SPECIALISED uint64_t view_delayed(uint64_t view, int direction) {
    return direction > 0 ? view << 1 : view >> 1;
}

/* Leaves the SIGHT bits ahead of the node. */
SPECIALISED uint64_t view_ahead(uint64_t view, int direction) {
    return view & (direction > 0 ? low_bits(SIGHT) << 1 : low_bits(SIGHT) << (63 - SIGHT));
}

/* The distance to the first set bit, of which there must be one. */
SPECIALISED uint32_t view_distance(uint64_t view, int direction) {
    return direction > 0 ? lowest_bit(view) : leading_zeros(view);
}

/* The distance to the first clear bit ahead; or, if that is more than `limit`, some number that is too. */
SPECIALISED uint32_t distance_to_clear(const uint8_t *bits, node_id node, int direction, uint32_t limit) {
    uint32_t distance = 0;
    for (; distance < limit; distance += SIGHT) {
        const uint64_t clear =
            view_ahead(~view_from(bits, node + (node_id)direction * distance, direction), direction);
        if (clear)
            return distance + view_distance(clear, direction);
    }
    return distance + 1;
}

#endif
