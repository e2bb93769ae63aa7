#include "solvers/ping/blocks/edges.h"

#include <math.h>
#include <stdlib.h>

static uint32_t blocks_to_cover(int32_t cells) {
    return (uint32_t)MAX((cells - 1 + BLOCK_PITCH - 1) / BLOCK_PITCH, 1);
}

static int compare_blocks(const void *a, const void *b) {
    const block_id x = ((const struct block_end *)a)->block;
    const block_id y = ((const struct block_end *)b)->block;
    return (x > y) - (x < y);
}

static bool add_end(struct edge_store *store, struct pool *pool, maze_point at) {
    const uint32_t column = MIN((uint32_t)at.x / BLOCK_PITCH, store->columns - 1);
    const uint32_t row = MIN((uint32_t)at.y / BLOCK_PITCH, store->rows - 1);
    const struct block_end end = {block_at(store, column, row),
                                  (uint8_t)((uint32_t)at.x - column * BLOCK_PITCH),
                                  (uint8_t)((uint32_t)at.y - row * BLOCK_PITCH)};
    if (!LIST_PUSH(pool, &store->ends, end) || !LIST_RESERVE(pool, &store->records, store->records.count + 1))
        return false;
    claim_record(store, end.block)->has_ends = true;
    return true;
}

bool edge_store_reset(struct edge_store *store, struct pool *pool, const struct block_kernels *kernels,
                      const struct grid *grid, struct node_set ends) {
    for (size_t i = 1; i < store->records.count; i++)
        store->places.items[store->records.items[i].block] = 0;
    store->records.count = store->ends.count = store->packed.count = store->wide.count = 0;
    store->pool = pool;
    store->kernels = kernels;
    store->columns = blocks_to_cover(grid->width);
    store->rows = blocks_to_cover(grid->height);

    if (!store->insides)
        store->insides = pool_alloc(pool, KEPT_INSIDES, sizeof *store->insides);
    if (!store->insides)
        return false;

    const struct block_record blank = {BLANK_EDGE, BLANK_EDGE, .key = (double)INFINITY};
    struct edge_costs unreached;
    for (size_t i = 0; i < BLOCK_SIDE; i++)
        unreached.at[i] = (double)INFINITY;
    if (!LIST_RESERVE_ZEROED(pool, &store->places, (size_t)block_at(store, 0, store->rows + 1)) ||
        !LIST_PUSH(pool, &store->records, blank) || !LIST_PUSH(pool, &store->wide, unreached))
        return false;
    for (size_t i = 0; i < ends.count; i++)
        if (!add_end(store, pool, grid_point(grid, ends.items[i])))
            return false;
    qsort(store->ends.items, store->ends.count, sizeof *store->ends.items, compare_blocks);
    return true;
}

/* An edge that has once needed to be wide stays so. */
bool save_edge(struct edge_store *store, block_id block, enum square_edge edge,
               const struct edge_costs *costs) {
    struct block_record *owner = claim_record(store, edge_owner(store, block, edge));
    edge_handle *handle = edge % 2 ? &owner->left : &owner->top;
    if (*handle % 2 && *handle != BLANK_EDGE) {
        store->wide.items[*handle / 2] = *costs;
        return true;
    }
    if (!LIST_RESERVE(store->pool, &store->packed, store->packed.count + 1))
        return false;
    const size_t index = *handle == BLANK_EDGE ? store->packed.count : *handle / 2;
    const bool fits = store->kernels->pack(costs, &store->packed.items[index]);
    if (!fits) {
        *handle = (edge_handle)(2 * store->wide.count + 1);
        return LIST_PUSH(store->pool, &store->wide, *costs);
    }
    *handle = (edge_handle)(2 * index);
    store->packed.count = MAX(store->packed.count, index + 1);
    return true;
}

struct block_ends ends_in_block(const struct edge_store *store, block_id block) {
    if (!find_record(store, block)->has_ends)
        return (struct block_ends){NULL, 0};
    const struct block_end *const all = store->ends.items;
    const struct block_end *first =
        bsearch(&(struct block_end){.block = block}, all, store->ends.count, sizeof *all, compare_blocks);
    assert(first);
    const struct block_end *end = first + 1;
    while (first > all && first[-1].block == block)
        first--;
    while (end < all + store->ends.count && end->block == block)
        end++;
    return (struct block_ends){first, (size_t)(end - first)};
}
