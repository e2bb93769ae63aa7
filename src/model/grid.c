#include "model/grid.h"

#include <inttypes.h>

bool grid_lay_out(struct grid *grid, uint64_t width, uint64_t height, maze_message *error) {
    const uint64_t stride = width / 8 * 8 + 8;
    const uint64_t rows = height + 2 * (uint64_t)WALL_ROWS;
    if (width > INT32_MAX / 2 || height > INT32_MAX / 2 || stride * rows > UINT32_MAX)
        return FAIL(error, MAZE_OVER_LIMIT, "a grid of %" PRIu64 "x%" PRIu64 " is too large to address",
                    width, height);
    grid->width = (int32_t)width;
    grid->height = (int32_t)height;
    grid->depth = 1;
    grid->layer = 0;
    grid->stride = (uint32_t)stride;
    grid->per_stride = 1 / (double)stride;
    grid->origin = (node_id)(WALL_ROWS * stride);
    grid->nodes = (node_id)(stride * rows);
    grid->cheapest = grid->dearest = 1;
    return true;
}

bool grid_stack(struct grid *grid, uint64_t depth, maze_message *error) {
    const uint64_t layer = ((uint64_t)grid->height + 1) * grid->stride;
    if (depth > INT32_MAX / ((uint64_t)grid->height + 1) || grid->nodes + (depth + 1) * layer > UINT32_MAX)
        return FAIL(error, MAZE_OVER_LIMIT, "%" PRIu64 " floors of that size are too many to address", depth);
    grid->depth = (int32_t)depth;
    grid->layer = (uint32_t)layer;
    grid->origin += grid->layer;
    grid->nodes += (node_id)((depth + 1) * layer);
    return true;
}

bool grid_create(struct grid *grid, struct pool *pool, uint64_t width, uint64_t height) {
    *grid = (struct grid){0};
    if (!grid_lay_out(grid, width, height, pool->error))
        return false;
    grid->bits = grid_new_bitmap(grid, pool);
    return grid->bits != NULL;
}

bool grid_add_thin_walls(struct grid *grid, struct pool *pool) {
    grid->east = grid_new_bitmap(grid, pool);
    grid->south = grid_new_bitmap(grid, pool);
    return grid->east && grid->south;
}

bool grid_price_each_node(struct grid *grid, struct pool *pool) {
    double *prices = pool_zeroed(pool, grid->nodes, sizeof *prices);
    if (!prices)
        return false;
    for (node_id node = 0; node < grid->nodes; node++)
        if (grid_is_open(grid, node))
            prices[node] = grid_price(grid, node);
    grid->terrain = NULL;
    grid->price_count = 0;
    grid->prices = prices;
    return true;
}

bool grid_copy_bitmap(const struct grid *grid, struct pool *pool, uint8_t **bits) {
    uint8_t *copy = *bits ? grid_new_bitmap(grid, pool) : NULL;
    if (copy)
        *bits = memcpy(copy, *bits, grid->nodes / 8);
    return copy || !*bits;
}

static void put_bit(uint8_t *bits, node_id node, bool is_set) {
    if (is_set)
        set_bit(bits, node);
    else
        clear_bit(bits, node);
}

void grid_set_open(const struct grid *grid, const struct grid *drawn, node_id cell, bool is_open) {
    put_bit(grid->bits, cell, is_open);
    if (!grid->east)
        return;
    const node_id left = cell - 1;
    const node_id above = cell - grid->stride;
    put_bit(grid->east, cell, is_open && bit_at(drawn->east, cell) && grid_is_open(grid, cell + 1));
    put_bit(grid->east, left, is_open && bit_at(drawn->east, left) && grid_is_open(grid, left));
    put_bit(grid->south, cell,
            is_open && bit_at(drawn->south, cell) && grid_is_open(grid, cell + grid->stride));
    put_bit(grid->south, above, is_open && bit_at(drawn->south, above) && grid_is_open(grid, above));
}

uint8_t *grid_new_bitmap(const struct grid *grid, struct pool *pool) {
    uint8_t *memory = pool_zeroed(pool, grid->nodes / 8 + 2 * GRID_SLACK, 1);
    return memory ? memory + GRID_SLACK : NULL;
}

void grid_release_bitmap(struct pool *pool, uint8_t *bits) {
    if (bits)
        pool_release(pool, bits - GRID_SLACK);
}
