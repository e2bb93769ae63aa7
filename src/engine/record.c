/* Records a search for the formats that show it. The real solve is never watched, which keeps it fast.
 * Instead the same problem is solved again, with an observer and with no short cuts. A heat map is recorded
 * in the same form, from the distance field. */
#include "engine/record.h"

#include "engine/choose.h"
#include "engine/inspect.h"
#include "engine/measure/measure.h"
#include "engine/search.h"
#include "solvers/table.h"

struct recorder {
    struct record *record;
    struct pool *pool;
    const struct bins *bins;
    const maze *maze;
    uint8_t *is_explored; /* a bit for each node, or NULL if they are not being counted */
    bool failed; /* an observer cannot stop a search, so running out of memory is noticed afterwards */
};

static void note_queuing(const struct record *record, struct visit *visit) {
    if (!visit->queued)
        visit->queued = MAX(record->time, 1);
}

static void note_exploring(const struct recorder *recorder, struct visit *visit, enum side side,
                           double value) {
    struct record *record = recorder->record;
    /* Only the ratios of costs are shown, so they are scaled and capped to fit in a float. */
    const double most_cost = 1e30;
    const float cost = (float)MIN(value / recorder->maze->grid.dearest, most_cost);
    record->time += record->time < AFTER_MEETING - 1;
    record->farthest[side] = MAX(record->farthest[side], cost);
    if (!visit->explored || visit->explored == AFTER_MEETING)
        *visit = (struct visit){visit->queued, record->time, side == START_SIDE ? cost : -cost};
}

/* Filling a dead end advances the clock. A walker that gives up a cell does not, since its
 * clock counts steps. */
static bool note_abandoning(const struct recorder *recorder, size_t bin) {
    struct record *record = recorder->record;
    if (!record->abandoned)
        record->abandoned = pool_zeroed(recorder->pool, recorder->bins->count, sizeof *record->abandoned);
    if (!record->abandoned)
        return false;
    record->time += !record->walk.count && record->time < AFTER_MEETING - 1;
    record->abandoned[bin] = record->time;
    return true;
}

static bool note_visit(const struct recorder *recorder, maze_event event, size_t bin, double value) {
    struct record *record = recorder->record;
    struct visit *visit = &record->visits[bin];
    if (event == MAZE_EVENT_ABANDONED)
        return note_abandoning(recorder, bin);
    if (event == MAZE_EVENT_FRONTIER) {
        note_queuing(record, visit);
        return true;
    }
    if (event == MAZE_EVENT_EXPLORED_IN_PIECE) {
        visit->explored = visit->explored ? visit->explored : AFTER_MEETING;
        return true;
    }
    note_exploring(recorder, visit, event == MAZE_EVENT_EXPLORED_FROM_GOAL ? GOAL_SIDE : START_SIDE, value);
    if (RARELY(record->abandoned))
        record->abandoned[bin] = 0;
    return event != MAZE_EVENT_WALKED || LIST_PUSH(recorder->pool, &record->walk, (uint32_t)bin);
}

static void count_cell(const struct recorder *recorder, maze_point at) {
    const maze *m = recorder->maze;
    const size_t node = m->graph ? (size_t)at.x : grid_node(&m->grid, at);
    recorder->record->explored += !bit_at(recorder->is_explored, node);
    set_bit(recorder->is_explored, node);
}

/* Coarse bins would hide the midpoints of all but the first few levels of the recursion. */
enum { COARSE_LEVELS = 4 };

static bool is_coarse(const struct bins *bins) {
    return bins && bins->are_coarse;
}

static void observe(void *context, maze_event event, maze_point at, double value) {
    struct recorder *recorder = context;
    struct record *record = recorder->record;
    if (event == MAZE_EVENT_MIDPOINT) {
        const struct midpoint midpoint = {at, (uint32_t)value, (uint32_t)record->midpoints.count};
        const bool is_shown = !is_coarse(recorder->bins) || midpoint.depth < COARSE_LEVELS;
        if (is_shown && !LIST_PUSH(recorder->pool, &record->midpoints, midpoint))
            recorder->failed = true;
        return;
    }
    if (recorder->is_explored && event != MAZE_EVENT_FRONTIER)
        count_cell(recorder, at);
    const struct bins *bins = recorder->bins;
    if (bins && !recorder->failed && !note_visit(recorder, event, bins->index_of(bins->context, at), value))
        recorder->failed = true;
}

static bool begin(struct recorder *recorder, struct record *record, struct pool *pool, const maze *m,
                  const struct bins *bins) {
    *recorder = (struct recorder){record, pool, bins, m, NULL, false};
    *record = (struct record){.visits = bins ? pool_zeroed(pool, bins->count, sizeof *record->visits) : NULL};
    return !bins || record->visits;
}

/* Recording a solver. */

/* Solves the search's last problem again, in a new search so that the caller's is untouched, and copies the
 * result into the record. It uses `solver` unless that is NULL. */
static bool replay(const struct recorder *recorder, const maze_search *original, const struct solver *solver,
                   struct observer observer) {
    assert(original->result.outcome != MAZE_UNSOLVED);
    maze_search *search = maze_search_new();
    if (!search)
        return FAIL(recorder->pool->error, MAZE_NO_MEMORY, "out of memory");
    search->options = original->solved_with;
    search->options.tuning.short_cuts = 0;
    if (solver) {
        search->options.solver = solver;
        search->options.heuristic = HEURISTIC_AUTO;
    }
    search->observer = observer;
    const struct problem *problem = &original->result.problem;
    bool succeeded = solve_ends(search, original->maze, problem->starts, problem->goals);
    if (succeeded)
        succeeded = result_copy(&recorder->record->result, recorder->pool, &search->result);
    else
        *recorder->pool->error = search->error;
    maze_search_free(search);
    return succeeded && !recorder->failed;
}

/* Without short cuts, auto might choose another solver than it did in the real solve. This returns the one
 * that it chose then, or NULL if the search's options already decide the solver. */
static const struct solver *chosen_by_auto(const maze_search *search) {
    size_t index = 0;
    if (search->solved_with.solver || search->solved_with.heuristic != HEURISTIC_AUTO)
        return NULL;
    return choice_look_up(solver_choice, search->result.solver_name, &index) ? solver_at(index) : NULL;
}

bool record_search(struct record *record, struct pool *pool, const maze_search *search,
                   const struct bins *bins) {
    struct recorder recorder;
    /* Each level of midpoints costs another search of the whole maze, so those that are not shown are
     * skipped. */
    const struct observer observer = {observe, &recorder, .skips_frontier = bins->are_coarse,
                                      .skips_pieces = true,
                                      .most_depth = bins->are_coarse ? COARSE_LEVELS : 0};
    return begin(&recorder, record, pool, search->maze, bins) && replay(&recorder, search, NULL, observer);
}

bool record_comparison(struct record *record, struct pool *pool, const maze_search *search,
                       const struct bins *bins) {
    struct recorder recorder;
    const struct observer observer = {observe, &recorder, .skips_frontier = !bins || bins->are_coarse};
    const bool is_recorded = begin(&recorder, record, pool, search->maze, bins) &&
                             (recorder.is_explored = pool_zeroed(pool, search->space.nodes / 8 + 1, 1)) &&
                             replay(&recorder, search, chosen_by_auto(search), observer);
    pool_release(pool, recorder.is_explored);
    return is_recorded;
}

bool record_midpoints(struct record *record, struct pool *pool, const maze_search *search) {
    struct recorder recorder;
    return begin(&recorder, record, pool, search->maze, NULL) &&
           replay(&recorder, search, &ping_solver,
                  (struct observer){observe, &recorder, .skips_pieces = true});
}

/* Recording the distance field. */

SPECIALISED struct visit *visit_of(const struct recorder *recorder, const struct space *space,
                                   enum shape shape, node_id node) {
    const struct bins *bins = recorder->bins;
    return &recorder->record->visits[bins->index_of(bins->context, space_point(space, shape, node))];
}

SPECIALISED void note_field(const struct recorder *recorder, struct field *field, const struct space *space,
                            enum shape shape, bool shows_frontier) {
    for (struct entry entry; field_next(field, &entry);) {
        note_exploring(recorder, visit_of(recorder, space, shape, entry.node), START_SIDE, entry.key);
        if (shows_frontier) {
            struct arcs arcs = field_arcs_onward(field, shape, entry.node);
            for (struct arc arc; arcs_next(&arcs, &arc);)
                if (shape == SHAPE_FLAT || !field_has(field, arc.to))
                    note_queuing(recorder->record, visit_of(recorder, space, shape, arc.to));
        }
        field_spread(field, entry);
    }
}

static bool note_in_order(const struct recorder *recorder, const struct rules *rules) {
    struct result *result = &recorder->record->result;
    struct turning_problem turning;
    struct field field = {0};
    if (!turning_problem_set_up(&turning, recorder->pool, &result->problem, rules) ||
        !field_begin_with_rules(&field, recorder->pool, &turning.problem, rules))
        return false;
    /* Under --max-cost the last frontier would never be explored, and would stay in the finished picture. */
    const bool shows_frontier = !recorder->bins->are_coarse && !rules->has_max_cost;
    if (shape_of(turning.problem.space) == SHAPE_FLAT)
        note_field(recorder, &field, turning.problem.space, SHAPE_FLAT, shows_frontier);
    else
        note_field(recorder, &field, turning.problem.space, SHAPE_ANY, shows_frontier);
    result->expanded = field.reached;
    return !field.has_failed;
}

/* A bin shows the cheapest of its cells, as it would if they came in order of cost. */
static void note_by_rows(const struct recorder *recorder, struct distances *distances,
                         const struct grid *grid) {
    const struct bins *bins = recorder->bins;
    struct record *record = recorder->record;
    for (int32_t y = 0; y < grid->height; y++) {
        const double *costs = distances_of_row(distances, y);
        for (int32_t x = 0; x < grid->width; x++) {
            if (isinf(costs[x]))
                continue;
            struct visit *visit = &record->visits[bins->index_of(bins->context, (maze_point){x, y, 0})];
            struct visit cell = {0};
            note_exploring(recorder, &cell, START_SIDE, costs[x]);
            *visit = visit->explored && visit->cost <= cell.cost ? *visit : cell;
        }
    }
    record->result.expanded = record->time;
}

bool record_flood(struct record *record, struct pool *pool, const maze_search *search, const maze *m,
                  const struct bins *bins, bool needs_order) {
    struct result *result = &record->result;
    struct recorder recorder;
    struct distances *distances = NULL;
    bool is_ready = false;
    if (!begin(&recorder, record, pool, m, bins) || !distance_problem(search, m, pool, &result->problem) ||
        (!needs_order && !(distances = distances_try_quickly(pool, search, m, &is_ready))))
        return false;
    result->outcome = MAZE_NO_PATH;
    result->solver_name = dijkstra_solver.choice.name;
    result->path.pool = pool;
    path_begin(&result->path, result->problem.space, result->problem.starts.items[0]);
    if (is_ready)
        note_by_rows(&recorder, distances, &m->grid);
    return is_ready || note_in_order(&recorder, search_rules(search));
}
