#include "read/vision/route.h"

static void advance(struct mask unvisited, const node_list *wave, node_list *next) {
    const node_id stride = unvisited.grid->stride;
    size_t count = 0;
    for (size_t i = 0; i < wave->count; i++) {
        const node_id around[] = {wave->items[i] - stride, wave->items[i] - 1, wave->items[i] + 1,
                                  wave->items[i] + stride};
        for (size_t side = 0; side < COUNT_OF(around); side++) {
            next->items[count] = around[side];
            count += bit_at(unvisited.bits, around[side]);
            clear_bit(unvisited.bits, around[side]);
        }
    }
    next->count = count;
}

bool route_measure(struct pool *pool, struct mask floor, const maze_point ends[2], int32_t reach,
                   int64_t *steps) {
    maze_point nearest[2];
    *steps = NO_ROUTE;
    if (!nearest_in_mask(floor, ends[0], reach, &nearest[0]) ||
        !nearest_in_mask(floor, ends[1], reach, &nearest[1]))
        return true;
    const node_id start = grid_node(floor.grid, nearest[0]);
    const node_id goal = grid_node(floor.grid, nearest[1]);
    const struct mask unvisited = mask_copy(pool, floor);
    node_list waves[2] = {0};
    if (!unvisited.bits || !LIST_PUSH(pool, &waves[0], start))
        return false;
    clear_bit(unvisited.bits, start);
    int64_t step = 0;
    for (; waves[step % 2].count && bit_at(unvisited.bits, goal); step++) {
        if (!LIST_RESERVE(pool, &waves[1 - step % 2], 4 * waves[step % 2].count))
            return false;
        advance(unvisited, &waves[step % 2], &waves[1 - step % 2]);
    }
    *steps = bit_at(unvisited.bits, goal) ? NO_ROUTE : step;
    mask_release(pool, unvisited);
    pool_release(pool, waves[0].items);
    pool_release(pool, waves[1].items);
    return true;
}
