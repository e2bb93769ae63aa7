#include "engine/errands/errands.h"

#include "engine/dispatch.h"
#include "engine/errands/planner.h"

struct journey {
    maze_search *search;
    const struct problem *problem;
    const struct puzzle *puzzle;
    struct pool scratch;
    struct doors doors;            /* only if there are any */
    struct heading_space headings; /* that the legs are solved in */
    node_list stops;               /* nodes of that course */
    struct node_set pivots;
    struct path path; /* of the legs so far */
};

/* With only vias, and no heading to carry from leg to leg, there is nothing to choose. */
static bool order_stops(struct journey *journey, struct result *result, bool *is_possible) {
    const struct puzzle *puzzle = journey->puzzle;
    const struct rules *rules = &journey->search->options.rules;
    const struct terms terms = {counted_turn_cost(journey->search), rules->facing, cost_limit(rules), false};
    *is_possible = true;
    if (!puzzle_has_things_to_collect(puzzle) && !puzzle->doors.count && terms.turn_cost == 0)
        return node_list_append(&journey->scratch, &journey->stops, puzzle->vias.items, puzzle->vias.count);
    struct atlas *atlas = pool_zeroed(&journey->scratch, 1, sizeof *atlas);
    if (!atlas || !atlas_make(atlas, &journey->scratch, puzzle, journey->problem, terms) ||
        !plan_route(atlas, &journey->stops, is_possible))
        return false;
    journey->pivots = atlas->pivots;
    result->expanded += atlas->expanded;
    return true;
}

static bool add_leg(struct journey *journey, struct node_set from, struct node_set to,
                    struct result *result) {
    const struct problem leg = {journey->headings.space, from, to};
    if (!dispatch_as_it_is(journey->search, &leg, result))
        return false;
    if (journey->path.start == NO_NODE)
        path_begin(&journey->path, leg.space, result->path.start);
    return path_append(&journey->path, &result->path);
}

/* A solver must not be given a goal in a wall, as one in a shut door is. */
static bool add_last_leg(struct journey *journey, struct node_set from, key_set keys, struct result *result) {
    const struct node_set goals = journey->problem->goals;
    node_list cells = {0};
    for (size_t i = 0; i < goals.count; i++)
        if (!(lock_on(journey->puzzle, goals.items[i]) & ~keys) &&
            !LIST_PUSH(&journey->scratch, &cells, goals.items[i]))
            return false;
    node_list nodes = {0};
    struct node_set to;
    return heading_space_nodes(&journey->headings, node_set_make(&cells), ANY_HEADING, &journey->scratch,
                               &nodes, &to) &&
           add_leg(journey, from, to, result);
}

/* Stops at the first leg that is not solved, and leaves its outcome. */
static bool travel(struct journey *journey, struct result *result) {
    const struct heading_space *headings = &journey->headings;
    node_list starts = {0};
    struct node_set from;
    if (!heading_space_nodes(headings, journey->problem->starts, journey->search->options.rules.facing,
                             &journey->scratch, &starts, &from))
        return false;
    key_set keys = 0;
    for (size_t i = 0; i < journey->stops.count; i++) {
        const struct node_set stop = {&journey->stops.items[i], 1};
        if (!add_leg(journey, from, stop, result))
            return false;
        if (result->outcome != MAZE_SOLVED)
            return true;
        from = stop;
        keys |= key_on(journey->puzzle, heading_space_cell(headings, stop.items[0]));
        if (journey->puzzle->doors.count)
            doors_unlock(&journey->doors, keys);
    }
    return journey->problem->goals.count == 0 || add_last_leg(journey, from, keys, result);
}

/* A leg may pass things that the plan left for later, so the stops are read from the path itself. */
static bool list_stops(const struct puzzle *puzzle, struct pool *pool, struct result *result) {
    struct progress progress = {0, 0, 0};
    for (struct path_walk walk = result_walk(result); walk_next(&walk);) {
        const struct progress after =
            progress_after(puzzle, progress, walk.node, things_on(puzzle, walk.node));
        assert(!(lock_on(puzzle, walk.node) & ~progress.keys));
        if (!is_same_progress(progress, after) &&
            !LIST_PUSH(pool, &result->stops, ((struct objective_stop){walk.node, walk.visited - 1})))
            return false;
        progress = after;
    }
    assert(progress.vias == puzzle->vias.count && progress.items == low_bits(puzzle->items.count));
    return true;
}

static bool check_starts(const struct journey *journey) {
    const maze *m = journey->search->maze;
    for (size_t i = 0; i < journey->problem->starts.count; i++) {
        const node_id start = journey->problem->starts.items[i];
        if (lock_on(&m->puzzle, start))
            return FAIL_AT(&journey->search->error, place_of_node(m, start), "the start %s is in a door",
                           point_text(m, point_of_node(m, start)).text);
    }
    return true;
}

static bool make_journey(struct journey *journey, struct result *result) {
    maze_search *search = journey->search;
    const struct space *cells = journey->problem->space;
    const bool has_doors = journey->puzzle->doors.count > 0;
    bool is_possible = false;
    if (!check_starts(journey) || !check_named_solver(search, cells) ||
        !order_stops(journey, result, &is_possible) ||
        (has_doors && !doors_set_up(&journey->doors, &journey->scratch, journey->puzzle, cells)) ||
        !heading_space_set_up(&journey->headings, has_doors ? &journey->doors.space : cells, journey->pivots,
                              counted_turn_cost(search), &search->error))
        return false;
    if (!is_possible) {
        report_no_path(search, journey->problem, result);
        return true;
    }
    if (!travel(journey, result))
        return false;
    path_begin(&result->path, cells, journey->problem->starts.items[0]);
    if (result->outcome != MAZE_SOLVED)
        return true;
    heading_space_unwrap(&journey->headings, &journey->path);
    result->path.start = journey->path.start;
    return path_append(&result->path, &journey->path) && list_stops(journey->puzzle, &search->pool, result);
}

bool run_errands(maze_search *search, const struct problem *problem, struct result *result) {
    struct journey journey = {search, problem, &search->maze->puzzle, .scratch.error = &search->error};
    journey.path.pool = &journey.scratch;
    const bool succeeded = make_journey(&journey, result);
    search->pool.peak = MAX(search->pool.peak, search->pool.bytes + journey.scratch.peak);
    pool_release_all(&journey.scratch);
    return succeeded;
}
