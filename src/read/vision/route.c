#include "read/vision/route.h"

bool route_measure(struct pool *pool, struct mask floor, const maze_point ends[2], int32_t reach,
                   int64_t *steps) {
    maze_point nearest[2];
    *steps = NO_ROUTE;
    if (!nearest_in_mask(floor, ends[0], reach, &nearest[0]) ||
        !nearest_in_mask(floor, ends[1], reach, &nearest[1]))
        return true;
    const node_id start = grid_node(floor.grid, nearest[0]);
    const node_id goal = grid_node(floor.grid, nearest[1]);
    struct mask_flood flood = {pool, .unvisited = mask_copy(pool, floor)};
    if (!flood.unvisited.bits || !mask_flood_seed(&flood, start))
        return false;
    int64_t step = 0;
    for (; flood.wave.count && bit_at(flood.unvisited.bits, goal); step++)
        if (!mask_flood_step(&flood))
            return false;
    *steps = bit_at(flood.unvisited.bits, goal) ? NO_ROUTE : step;
    mask_flood_release(&flood);
    return true;
}
