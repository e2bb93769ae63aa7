/* Questions about the distance from the start: to every cell, for the distances format and for the public
 * maze_distances, and to the nearest goal, for --max-cost. Each is one sweep of the distance field or, for a
 * whole map where it suits, one flood of the quick field. */
#include "engine/inspect.h"
#include "engine/measure/measure.h"
#include "engine/search.h"

/* The field's own limit has generous slack, so this drops the nodes of a batch that are really over
 * --max-cost. The count of nodes reached serves as a bound on the steps of any path so far. */
static inline bool next_batch_within_limit(struct field *field, const struct rules *rules) {
    if (!field_next_batch(field))
        return false;
    if (!rules->has_max_cost)
        return true;
    const entry_list *batch = &field->batch;
    while (batch->count && is_over_limit(rules, batch->items[batch->count - 1].key, field->reached))
        field_drop_last(field);
    return batch->count > 0;
}

/* A tight --max-cost leaves too few cells to repay the quick field. `search` may be NULL. */
static bool try_quick_field(struct quick_field *field, struct pool *pool, const maze_search *search,
                            const struct turning_problem *turning) {
    const struct problem cells = {.space = innermost_space(turning->problem.space)};
    field->is_ready = false;
    return (search && budget_is_tight(search, &cells)) ||
           quick_field_flood(field, pool, search_tuning(search), &turning->problem,
                             cost_limit(search_rules(search)));
}

/* Reads a band as blocks_read_band does, with infinity for the cells that are over --max-cost. */
static size_t read_band(struct block_search *blocks, const struct grid *grid, const struct rules *rules,
                        int32_t top, double *costs) {
    /* The blocks' diagonal is slightly too long. The limit allows for that as for this many more steps. */
    enum { STEPS_OF_ERROR = 6000 };
    const size_t rows = blocks_read_band(blocks, top, costs);
    for (size_t i = 0; rules->has_max_cost && i < rows * (size_t)grid->width; i++)
        if (isfinite(costs[i]) &&
            is_over_limit(rules, costs[i],
                          STEPS_OF_ERROR + (uint64_t)MIN(costs[i] / grid->cheapest, grid->nodes)))
            costs[i] = (double)INFINITY;
    return rows;
}

/* The distances format. */

struct distances {
    const struct grid *grid;
    const struct rules *rules;
    struct turning_problem turning;
    double *band; /* the rows from `top` up to `end` */
    int32_t top, end;
    struct quick_field quick;

    /* Unless that is ready, the other field's costs are stored, for the open cells only. */
    struct ranks open;
    uint8_t *is_reached;
    /* Where every move costs `step_cost`, `steps` is kept, which takes half the memory. Otherwise `costs` is.
     * An item means something only if its cell was reached. */
    double *costs;
    uint32_t *steps;
    double step_cost;
};

static bool allocate_distances(struct distances *distances, struct pool *pool, const struct field *field) {
    const struct grid *grid = distances->grid;
    const struct space *space = distances->turning.problem.space;
    /* A field of layers closes only the cells that it yields, so its own bitmap will serve. */
    distances->is_reached = space_has_layers(space) ? field_bitmap(field) : grid_new_bitmap(grid, pool);
    distances->step_cost = space->cheapest;
    if (!distances->is_reached || !ranks_create(&distances->open, pool, grid->nodes))
        return false;
    for (size_t i = 0; i < distances->open.word_count; i++)
        distances->open.words[i] = load_word(grid->bits + 8 * i);
    ranks_count(&distances->open);
    if (space_has_layers(space))
        distances->steps = pool_alloc(pool, distances->open.count, sizeof *distances->steps);
    else
        distances->costs = pool_alloc(pool, distances->open.count, sizeof *distances->costs);
    return distances->steps || distances->costs;
}

/* These two work on copies, so that the compiler need not load them again after each store. */

static void store_steps(const struct distances *distances, struct field *field) {
    const struct ranks open = distances->open;
    uint32_t *const all_steps = distances->steps;
    while (next_batch_within_limit(field, distances->rules)) {
        const entry_list layer = field->batch;
        const uint32_t steps = field->steps;
        for (size_t i = 0; i < layer.count; i++)
            all_steps[rank_of(&open, layer.items[i].node)] = steps;
    }
}

static void store_costs(const struct distances *distances, struct field *field) {
    const struct ranks open = distances->open;
    uint8_t *const is_reached = distances->is_reached;
    double *const costs = distances->costs;
    while (next_batch_within_limit(field, distances->rules)) {
        const entry_list batch = field->batch;
        for (size_t i = 0; i < batch.count; i++) {
            const node_id cell = heading_space_cell(&distances->turning.headings, batch.items[i].node);
            if (!bit_at(is_reached, cell))
                costs[rank_of(&open, cell)] = batch.items[i].key;
            set_bit(is_reached, cell);
        }
    }
}

static bool store_field(struct distances *distances, struct pool *pool) {
    struct field field = {0};
    if (!field_begin_with_rules(&field, pool, &distances->turning.problem, distances->rules) ||
        !allocate_distances(distances, pool, &field))
        return false;
    (distances->steps ? store_steps : store_costs)(distances, &field);
    return !field.has_failed;
}

struct distances *distances_try_quickly(struct pool *pool, const maze_search *search, const maze *m,
                                        bool *is_ready) {
    struct distances *distances = pool_zeroed(pool, 1, sizeof *distances);
    struct problem problem;
    if (!distances || !distance_problem(search, m, pool, &problem) ||
        !turning_problem_set_up(&distances->turning, pool, &problem, search_rules(search)) ||
        !try_quick_field(&distances->quick, pool, search, &distances->turning))
        return NULL;
    *is_ready = distances->quick.is_ready;
    distances->grid = &m->grid;
    distances->rules = search_rules(search);
    distances->band =
        pool_alloc(pool, (size_t)m->grid.width,
                   sizeof(double) * (size_t)(*is_ready ? MIN(MOST_BAND_ROWS, m->grid.height) : 1));
    return distances->band ? distances : NULL;
}

struct distances *distances_measure(struct pool *pool, const maze_search *search, const maze *m) {
    bool is_ready = false;
    struct distances *distances = distances_try_quickly(pool, search, m, &is_ready);
    return distances && (is_ready || store_field(distances, pool)) ? distances : NULL;
}

static void read_stored_row(const struct distances *distances, int32_t row) {
    const node_id first = grid_row(distances->grid, row);
    for (node_id x = 0; x < (node_id)distances->grid->width; x++) {
        const uint32_t rank =
            bit_at(distances->is_reached, first + x) ? rank_of(&distances->open, first + x) : UINT32_MAX;
        distances->band[x] = rank == UINT32_MAX ? (double)INFINITY
                             : distances->costs ? distances->costs[rank]
                                                : distances->steps[rank] * distances->step_cost;
    }
}

const double *distances_of_row(struct distances *distances, int32_t row) {
    if (!distances->quick.is_ready) {
        read_stored_row(distances, row);
        return distances->band;
    }
    assert(row >= distances->top && row <= distances->end);
    if (row == distances->end) {
        distances->top = row;
        distances->end += (int32_t)read_band(distances->quick.blocks, distances->grid, distances->rules, row,
                                             distances->band);
    }
    return distances->band + (size_t)(row - distances->top) * (size_t)distances->grid->width;
}

/* The public call, which takes its own starts, also measures graphs, and fills the caller's array. */

static bool locate_starts(const maze *m, const maze_point *points, size_t count, struct pool *pool,
                          node_list *starts) {
    if (count == 0 && !list_starts(m, pool, starts))
        return false;
    if (count == 0 && starts->count == 0)
        explain_lack_of_start(m, pool->error);
    for (size_t i = 0; i < count; i++) {
        node_id start = NO_NODE;
        if (!locate_end(m, "start", points[i], &start, pool->error) || !LIST_PUSH(pool, starts, start))
            return false;
    }
    return starts->count > 0;
}

static bool fill_in_reading_order(struct field *field, const struct heading_space *headings,
                                  const struct rules *rules, const maze *m, double *distances) {
    const maze_point size = maze_size(m);
    const size_t width = (size_t)size.x;
    const size_t height = (size_t)size.y;
    for (size_t i = 0, count = width * height * (size_t)size.z; i < count; i++)
        distances[i] = (double)INFINITY;
    const bool has_headings = headings->space->inner != NULL;
    const bool is_planar = !m->graph && !m->grid.layer;
    while (next_batch_within_limit(field, rules)) {
        for (const struct entry *entry = field->batch.items; entry != LIST_END(&field->batch); entry++) {
            const node_id cell = heading_space_cell(headings, entry->node);
            const maze_point at = is_planar ? grid_point(&m->grid, cell) : point_of_node(m, cell);
            double *distance = &distances[((size_t)at.z * height + (size_t)at.y) * width + (size_t)at.x];
            /* Only with headings does a cell come twice. Otherwise a plain store need not wait for memory. */
            if (has_headings)
                *distance = MIN(*distance, entry->key);
            else
                *distance = entry->key;
        }
    }
    return !field->has_failed;
}

const double *distances_of_graph(struct pool *pool, const maze_search *search, const maze *m) {
    const struct rules *rules = search_rules(search);
    struct problem problem;
    struct turning_problem turning;
    struct field field = {0};
    double *distances = pool_alloc(pool, m->graph->count, sizeof *distances);
    const bool is_measured = distances && distance_problem(search, m, pool, &problem) &&
                             turning_problem_set_up(&turning, pool, &problem, rules) &&
                             field_begin_with_rules(&field, pool, &turning.problem, rules) &&
                             fill_in_reading_order(&field, &turning.headings, rules, m, distances);
    return is_measured ? distances : NULL;
}

/* The field and the space belong to the search, so that a game that calls this every turn reuses them. */
static bool measure_from(maze_search *search, const maze *m, node_list *starts, bool are_loose,
                         struct pool *scratch, double *distances) {
    /* The options that only shape one path have no bearing on distances, and must not cause a refusal. */
    struct rules rules = search->options.rules;
    rules.nearest = rules.smooth = rules.all_paths = false;
    if (!search->measured_space)
        search->measured_space = pool_zeroed(&search->pool, 1, sizeof *search->measured_space);
    if (!search->measured_space ||
        !refuse_rules(m, NULL, OBJECTIVE_RULES, "a map of distances", &search->error) ||
        !space_set_up(search->measured_space, &search->measured_fitting, &search->pool, m, &rules) ||
        !keep_fitting_ends(starts, "start", are_loose, search->measured_space, m, &rules, &search->error))
        return false;
    const struct problem problem = {.space = search->measured_space, .starts = node_set_make(starts)};
    struct turning_problem turning;
    struct quick_field *quick = &search->quick_field;
    if (!turning_problem_set_up(&turning, scratch, &problem, &rules) ||
        !try_quick_field(quick, &search->pool, search, &turning))
        return false;
    for (size_t row = 0; quick->is_ready && row < (size_t)m->grid.height;)
        row +=
            read_band(quick->blocks, &m->grid, &rules, (int32_t)row, distances + row * (size_t)m->grid.width);
    return quick->is_ready ||
           (field_begin_with_rules(&search->field, &search->pool, &turning.problem, &rules) &&
            fill_in_reading_order(&search->field, &turning.headings, &rules, m, distances));
}

maze_status maze_distances(maze_search *search, const maze *m, const maze_point *starts, size_t start_count,
                           double *distances) {
    struct pool scratch = {.error = &search->error};
    node_list cells = {0};
    m = start_count ? maze_around(m, starts[0]) : m;
    const bool succeeded =
        locate_starts(m, starts, start_count, &scratch, &cells) &&
        measure_from(search, m, &cells, !start_count && m->has_loose_start, &scratch, distances);
    pool_release_all(&scratch);
    return status_of(succeeded, &search->error);
}

/* The check of --max-cost. */

bool budget_is_tight(const maze_search *search, const struct problem *problem) {
    /* Ping explores about this many cells in the time that the field reaches one. */
    enum { PING_CELLS_PER_FIELD_CELL = 16 };
    const struct rules *rules = &search->options.rules;
    const struct space *space = problem->space;
    if (!rules->has_max_cost)
        return false;
    /* A solver is no quicker than the field if the space is not planar, or if an observer is watching. */
    if (!space_promises(space, IS_PLANAR) || search->observer.function)
        return true;
    const double side = 2 * floor(rules->max_cost / space->cheapest) + 1;
    const double cells_in_range = fmin(side, space->grid.width) * fmin(side, space->grid.height);
    return (double)PING_CELLS_PER_FIELD_CELL * cells_in_range <= (double)space->nodes;
}

static bool begin_within_budget(maze_search *search, const struct problem *problem) {
    return field_begin(&search->field, &search->pool, problem->space, problem->starts,
                       (struct field_options){.limit = cost_limit(&search->options.rules)});
}

static bool reaches_goal(struct field *field, struct node_set goals) {
    while (field_next_batch(field))
        for (size_t i = 0; i < field->batch.count; i++)
            if (node_set_has(goals, field->batch.items[i].node))
                return true;
    return false;
}

/* Explores all that is within the limit once more, a node at a time, for the observer to see. */
static bool show_exploring(maze_search *search, const struct problem *problem) {
    const struct solver_run run = {.observer = search->observer};
    if (!begin_within_budget(search, problem))
        return false;
    for (struct entry entry; field_next(&search->field, &entry);) {
        report_event(&run, problem->space, SHAPE_ANY, MAZE_EVENT_EXPLORED, entry.node, entry.key);
        field_spread(&search->field, entry);
    }
    return !search->field.has_failed;
}

bool budget_check(maze_search *search, const struct problem *problem, struct result *result,
                  bool *is_within) {
    *is_within = begin_within_budget(search, problem) && reaches_goal(&search->field, problem->goals);
    /* If a goal is within the limit, a solver will search again, and the observer will watch that search
     * instead of this one. */
    if (*is_within)
        return true;
    if (search->field.has_failed || (search->observer.function && !show_exploring(search, problem)))
        return false;
    result->expanded += search->field.reached;
    result->work += WORK_PER_DIJKSTRA_NODE * search->field.reached;
    return true;
}
