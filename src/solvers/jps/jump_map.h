/* What jump point search prepares for many solves on one grid: the bitmap by rows and by columns, and a
 * record of which straight jumps are worth making. */
#ifndef JPS_JUMP_MAP_H
#define JPS_JUMP_MAP_H

#include "model/bitmap.h"

struct jump_map {
    struct scan_map scan;
    /* For each straight way, a bitmap of the cells from which a jump leads to a jump point. On open ground
     * few do. */
    uint8_t *leads[4];
};

/* Returns the distance along a row to the first wall or jump point, and says which it was. A jump point is
 * a cell beside which a wall has just ended. `direction` is 1 or -1. */
SPECIALISED uint32_t jump_length(const struct grid *grid, node_id first, int direction, bool *is_jump_point) {
    const size_t row_bytes = grid->stride / 8;
    for (uint32_t distance = 0;; distance += BITS_PER_LOAD) {
        assert(distance < grid->stride); /* a wall ends every row */
        const node_id node = first + (node_id)direction * distance;
        const uint64_t left = scan_word(grid->bits - row_bytes, node, direction);
        const uint64_t right = scan_word(grid->bits + row_bytes, node, direction);
        const uint64_t walls = ~scan_word(grid->bits, node, direction);
        const uint64_t stops = scan_ahead(walls | (left & ~scan_delayed(left, direction)) |
                                              (right & ~scan_delayed(right, direction)),
                                          direction);
        if (stops) {
            const uint32_t last = scan_distance(stops, direction);
            *is_jump_point = !(direction > 0 ? walls >> last & 1 : walls << last >> 63);
            return distance + last;
        }
    }
}

/* Returns NULL when memory runs out. */
const struct jump_map *jump_map_new(const struct grid *grid, struct pool *pool);

#endif
