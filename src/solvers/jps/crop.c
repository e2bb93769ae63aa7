#include "solvers/jps/crop.h"

#include "model/space.h"

struct bounds crop_box(const struct problem *problem, double radius) {
    const struct grid *grid = &problem->space->grid;
    const struct bounds starts = bounds_of_nodes(problem->space, problem->starts);
    /* Starting on a byte lets rows be copied whole. */
    return (struct bounds){
        {(int32_t)fmax(starts.low.x - radius, 0) / 8 * 8, (int32_t)fmax(starts.low.y - radius, 0), 0},
        {(int32_t)fmin(starts.high.x + radius + 1, grid->width - 1),
         (int32_t)fmin(starts.high.y + radius + 1, grid->height - 1), 0}};
}

static bool copy_cells(struct crop *crop, const struct space *space, struct pool *pool) {
    const struct bounds box = crop->box;
    struct grid grid;
    grid_release_bitmap(pool, crop->space.grid.bits);
    crop->space.grid.bits = NULL;
    if (!grid_create(&grid, pool, (uint32_t)(box.high.x - box.low.x) + 1U,
                     (uint32_t)(box.high.y - box.low.y) + 1U))
        return false;
    for (int32_t y = 0; y < grid.height; y++) {
        uint8_t *row = grid.bits + grid_node_xy(&grid, 0, y) / 8;
        memcpy(row, space->grid.bits + grid_node_xy(&space->grid, box.low.x, box.low.y + y) / 8,
               grid.stride / 8);
        row[grid.stride / 8 - 1] &= (uint8_t)low_bits((size_t)grid.width % 8);
    }
    return grid_space_set_up(&crop->space, &grid, space->movement, pool->error);
}

bool crop_make(struct crop *crop, const struct problem *problem, struct bounds box, struct pool *pool) {
    crop->box = box;
    if (!copy_cells(crop, problem->space, pool))
        return false;
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++) {
        const struct node_set ends = problem_ends(problem, side);
        crop->ends[side].count = 0;
        for (size_t i = 0; i < ends.count; i++) {
            const maze_point whole = grid_point(&problem->space->grid, ends.items[i]);
            const maze_point at = {whole.x - box.low.x, whole.y - box.low.y, 0};
            if (grid_contains(&crop->space.grid, at) &&
                !LIST_PUSH(pool, &crop->ends[side], grid_node(&crop->space.grid, at)))
                return false;
        }
    }
    crop->problem = (struct problem){&crop->space, node_set_make(&crop->ends[START_SIDE]),
                                     node_set_make(&crop->ends[GOAL_SIDE])};
    return true;
}

node_id crop_to_grid(const struct crop *crop, const struct grid *grid, node_id node) {
    const maze_point at = grid_point(&crop->space.grid, node);
    return grid_node_xy(grid, at.x + crop->box.low.x, at.y + crop->box.low.y);
}
