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

uint8_t *grid_new_bitmap(const struct grid *grid, struct pool *pool) {
    uint8_t *memory = pool_zeroed(pool, grid->nodes / 8 + 2 * GRID_SLACK, 1);
    return memory ? memory + GRID_SLACK : NULL;
}

void grid_release_bitmap(struct pool *pool, uint8_t *bits) {
    if (bits)
        pool_release(pool, bits - GRID_SLACK);
}
