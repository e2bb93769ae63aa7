#include "read/vision/lanes.h"

#include <stdlib.h>

/* Returns false if the end faces no gap. */
static bool clear_straight_lane(const struct outline *outline, struct mask margin, node_id end) {
    const node_id steps[] = {1, margin.grid->stride, 0 - (node_id)1, 0 - margin.grid->stride};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        node_id node = end;
        while (bit_at(margin.bits, node)) /* no bit is set off the grid, so this ends */
            node += steps[i];
        if (!bit_at(outline->mouths.bits, node))
            continue;
        for (; end != node; end += steps[i])
            clear_bit(margin.bits, end);
        return true;
    }
    return false;
}

/* Clears the part of the margin that is nearer to one gap than to any other. A strip is left along its edge,
 * so that two such parts never meet. */
static void clear_forecourt(const struct outline *outline, struct mask margin, size_t gap) {
    const maze_point own = outline->gaps[gap].middle;
    for (int32_t y = 0; y < margin.grid->height; y++) {
        for (int32_t x = 0; x < margin.grid->width; x++) {
            const maze_point at = {x, y, 0};
            bool is_clear = mask_has(margin, at);
            for (size_t i = 0; is_clear && i < outline->gap_count; i++) {
                const maze_point other = outline->gaps[i].middle;
                const int64_t step = 2 * (llabs(other.x - own.x) + llabs(other.y - own.y));
                is_clear = i == gap || square_distance(at, own) + step < square_distance(at, other);
            }
            if (is_clear)
                clear_bit(margin.bits, grid_node(margin.grid, at));
        }
    }
}

void lane_clear(const struct outline *outline, struct mask margin, maze_point end) {
    if (mask_has(margin, end) && !clear_straight_lane(outline, margin, grid_node(margin.grid, end)))
        clear_forecourt(outline, margin, nearest_gap(outline, end));
}
