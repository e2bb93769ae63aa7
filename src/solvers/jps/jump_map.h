/* What jump point search scans: the bitmap both ways and, for many solves, which scans are worth making. */
#ifndef JPS_JUMP_MAP_H
#define JPS_JUMP_MAP_H

#include "model/bitmap.h"

struct jump_map {
    struct scan_map scan;
    /* For each straight way, the cells from which a jump finds a jump point. On open ground few do. */
    uint8_t *leads[4];
};

/* How far it is along a row to a wall, or to an opening beside a wall that has just ended: a jump point. */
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

/* NULL when memory runs out. */
const struct jump_map *jump_map_new(const struct grid *grid, struct pool *pool);

#endif
