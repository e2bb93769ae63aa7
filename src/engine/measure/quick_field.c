#include "engine/measure/quick_field.h"

#include "model/bitmap.h"

/* Returns whether the blocks can serve in this space. */
static bool begin(struct quick_field *field, struct pool *pool, struct tuning tuning,
                  const struct space *space) {
    field->run = (struct solver_run){pool, .tuning = tuning};
    field->is_ready = false;
    return space_promises(space, IS_FLAT_BENEATH) && may_take(&field->run, CUT_BLOCKS);
}

static bool note_verdict(struct quick_field *field, enum ping_verdict verdict) {
    field->is_ready = verdict == JOINED;
    return verdict != OUT_OF_MEMORY;
}

bool quick_field_flood(struct quick_field *field, struct pool *pool, struct tuning tuning,
                       const struct problem *problem, double limit) {
    return !begin(field, pool, tuning, problem->space) ||
           note_verdict(field, blocks_flood(&field->blocks, problem, &field->run, limit));
}

bool quick_field_flood_to(struct quick_field *field, node_id cell, double limit, double *costs) {
    assert(field->is_ready);
    return note_verdict(field, blocks_flood_to(field->blocks, &field->run, cell, limit, costs));
}

/* Whether so many cells may lie within a cost that it repays a few blocks and a copy of the bitmap. */
static bool is_wide_range(const struct space *space, double cost) {
    enum { LEAST_CELLS = 4096, COPIED_NODES_PER_CELL = 256 };
    const double side = 2 * cost / space->cheapest;
    const double cells = fmin(side, space->grid.width) * fmin(side, space->grid.height);
    return cells > LEAST_CELLS + (double)space->nodes / COPIED_NODES_PER_CELL;
}

static void open_cells(const struct grid *grid, struct node_set cells) {
    for (size_t i = 0; i < cells.count; i++)
        set_bit(grid->bits, cells.items[i]);
}

bool quick_field_confine(struct quick_field *field, struct pool *pool, struct tuning tuning,
                         struct problem *problem, const struct rules *rules, double most,
                         struct pool *scratch) {
    const struct space *space = problem->space;
    if (!begin(field, pool, tuning, space) || (space->puzzle && puzzle_has_leaps(space->puzzle)) ||
        !(tuning.is_eager || is_wide_range(space, most)) ||
        node_set_shared(problem->starts, problem->goals) != NO_NODE)
        return true;
    struct space *confined = pool_alloc(scratch, 1, sizeof *confined);
    if (!confined)
        return false;
    *confined = *space;
    struct grid *grid = &confined->grid;
    grid->bits = grid_new_bitmap(grid, scratch);
    struct turning_problem turning;
    if (!grid->bits || !turning_problem_set_up(&turning, scratch, problem, rules) ||
        !note_verdict(field,
                      blocks_cover_cheapest(&field->blocks, &turning.problem, &field->run, grid->bits)))
        return false;
    if (!field->is_ready)
        return true;
    /* A move lies within one block, and so do the corners that it passes. */
    open_cells(grid, problem->starts);
    open_cells(grid, problem->goals);
    mask_keep((struct mask){grid, grid->bits}, (struct mask){grid, space->grid.bits});
    problem->space = confined;
    return true;
}
