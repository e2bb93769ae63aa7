/* Finds routes through a puzzle. The planner puts the stops in order, and the search's solver then finds each
 * leg, with the doors opened by the keys held so far. For --all-paths, the planner marks every cheapest order
 * instead, and the key graph gives their cells. */
#include "engine/dispatch.h"
#include "engine/objectives/objectives.h"

struct route {
    maze_search *search;
    const struct problem *problem;
    const struct puzzle *puzzle;
    struct pool scratch;
    struct doors doors;            /* set up only if the puzzle has doors */
    struct heading_space headings; /* the space that the legs are solved in */
    node_list stops;               /* nodes of that space, in order */
    struct node_set pivots;
    struct path path; /* the legs so far, joined */
};

static bool make_graph_memory(maze_search *search) {
    if (!search->graph_memory)
        search->graph_memory = pool_zeroed(&search->pool, 1, sizeof *search->graph_memory);
    return search->graph_memory != NULL;
}

/* With only vias, and no heading to carry from leg to leg, each leg is a problem of its own. */
static bool has_separate_legs(const struct puzzle *puzzle, double turn_cost) {
    return !puzzle_has_things_to_collect(puzzle) && !puzzle->doors.count &&
           (turn_cost == 0 || !puzzle->vias.count);
}

/* Lists the stops in the cheapest order. */
static bool order_stops(struct route *route, struct result *result, bool *is_possible) {
    const struct puzzle *puzzle = route->puzzle;
    const struct rules *rules = &route->search->options.rules;
    const struct route_rules route_rules = {counted_turn_cost(route->search), rules->facing,
                                            cost_limit(rules), false};
    *is_possible = true;
    if (has_separate_legs(puzzle, route_rules.turn_cost))
        return node_list_append(&route->scratch, &route->stops, puzzle->vias.items, puzzle->vias.count);
    struct key_graph *graph = pool_zeroed(&route->scratch, 1, sizeof *graph);
    if (!graph || !make_graph_memory(route->search) ||
        !key_graph_build(graph, &route->scratch, route->search, puzzle, route->problem, route_rules) ||
        !plan_route(graph, &route->stops, is_possible))
        return false;
    route->pivots = graph->pivots;
    result->expanded += graph->expanded;
    return true;
}

static bool add_leg(struct route *route, struct node_set from, struct node_set to, struct result *result) {
    const struct problem leg = {route->headings.space, from, to};
    if (!dispatch_as_it_is(route->search, &leg, result))
        return false;
    if (route->path.start == NO_NODE)
        path_begin(&route->path, leg.space, result->path.start);
    return path_append(&route->path, &result->path);
}

/* Goals in doors that are still shut are left out, since a solver must not be given a goal in a wall. */
static bool add_last_leg(struct route *route, struct node_set from, key_set keys, struct result *result) {
    const struct node_set goals = route->problem->goals;
    node_list cells = {0};
    for (size_t i = 0; i < goals.count; i++)
        if (!(lock_on(route->puzzle, goals.items[i]) & ~keys) &&
            !LIST_PUSH(&route->scratch, &cells, goals.items[i]))
            return false;
    node_list nodes = {0};
    struct node_set to;
    return heading_space_nodes(&route->headings, node_set_make(&cells), ANY_HEADING, &route->scratch, &nodes,
                               &to) &&
           add_leg(route, from, to, result);
}

/* If a leg has no path, this stops there and leaves that outcome in the result. */
static bool solve_legs(struct route *route, struct result *result) {
    const struct heading_space *headings = &route->headings;
    node_list starts = {0};
    struct node_set from;
    if (!heading_space_nodes(headings, route->problem->starts, route->search->options.rules.facing,
                             &route->scratch, &starts, &from))
        return false;
    key_set keys = 0;
    for (size_t i = 0; i < route->stops.count; i++) {
        const struct node_set stop = {&route->stops.items[i], 1};
        if (!add_leg(route, from, stop, result))
            return false;
        if (result->outcome != MAZE_SOLVED)
            return true;
        from = stop;
        keys |= key_on(route->puzzle, heading_space_cell(headings, stop.items[0]));
        if (route->puzzle->doors.count)
            doors_unlock(&route->doors, keys);
    }
    return route->problem->goals.count == 0 || add_last_leg(route, from, keys, result);
}

/* A leg may pass over a key or an item that the plan left for later, so the stops that are reported are read
 * from the path itself. */
static bool list_stops(const struct puzzle *puzzle, struct pool *pool, struct result *result) {
    struct progress progress = {0, 0, 0};
    for (struct path_walk walk = result_walk(result); walk_next(&walk);) {
        const struct progress after =
            progress_after(puzzle, progress, walk.node, pickups_on(puzzle, walk.node));
        assert(!(lock_on(puzzle, walk.node) & ~progress.keys));
        if (!is_same_progress(progress, after) &&
            !LIST_PUSH(pool, &result->stops, ((struct objective_stop){walk.node, walk.visited - 1})))
            return false;
        progress = after;
    }
    assert(progress.vias == puzzle->vias.count && progress.items == low_bits(puzzle->items.count));
    return true;
}

static bool check_starts(const struct route *route) {
    const maze *m = route->search->maze;
    for (size_t i = 0; i < route->problem->starts.count; i++) {
        const node_id start = route->problem->starts.items[i];
        if (lock_on(&m->puzzle, start))
            return FAIL_AT(&route->search->error, place_of_node(m, start), "the start %s is in a door",
                           point_text(m, point_of_node(m, start)).text);
    }
    return true;
}

static bool find_route(struct route *route, struct result *result) {
    maze_search *search = route->search;
    const struct space *cells = route->problem->space;
    const bool has_doors = route->puzzle->doors.count > 0;
    bool is_possible = false;
    if (!check_starts(route) || !check_named_solver(search, cells) ||
        !order_stops(route, result, &is_possible))
        return false;
    if (has_doors && !doors_set_up(&route->doors, &route->scratch, route->puzzle, cells))
        return false;
    if (!heading_space_set_up(&route->headings, has_doors ? &route->doors.space : cells, route->pivots,
                              counted_turn_cost(search), &search->error))
        return false;
    if (!is_possible) {
        report_no_path(search, route->problem, result);
        return true;
    }
    if (!solve_legs(route, result))
        return false;
    path_begin(&result->path, cells, route->problem->starts.items[0]);
    if (result->outcome != MAZE_SOLVED)
        return true;
    heading_space_unwrap(&route->headings, &route->path);
    result->path.start = route->path.start;
    return path_append(&result->path, &route->path) && list_stops(route->puzzle, &search->pool, result);
}

bool solve_objectives(maze_search *search, const struct problem *problem, struct result *result) {
    struct route route = {search, problem, &search->maze->puzzle, .scratch.error = &search->error};
    route.path.pool = &route.scratch;
    const bool succeeded = find_route(&route, result);
    search->pool.peak = MAX(search->pool.peak, search->pool.bytes + route.scratch.peak);
    pool_release_all(&route.scratch);
    return succeeded;
}

/* Every cheapest route. */

/* A plain problem is a route with no objectives, so the same planner serves with and without them. `most` is
 * the cost of some path, which need not be the cheapest. */
static bool mark_cells(maze_search *search, const struct puzzle *puzzle, struct problem problem,
                       double most) {
    const struct rules *rules = &search->options.rules;
    const struct route_rules route_rules = {rules->turn_cost, rules->facing, with_slack(most),
                                            .wants_ties = true};
    struct pool scratch = {.error = &search->error};
    struct key_graph *graph = pool_zeroed(&scratch, 1, sizeof *graph);
    const bool succeeded = graph && (!search->maze->twin || problem_keep_open_goals(&problem, &scratch)) &&
                           (puzzle_has_objectives(puzzle) ||
                            quick_field_confine(&search->quick_field, &search->pool, search->options.tuning,
                                                &problem, rules, most, &scratch)) &&
                           key_graph_build(graph, &scratch, search, puzzle, &problem, route_rules) &&
                           plan_every_route(graph) && key_graph_mark_cells(graph);
    pool_release_all(&scratch);
    return succeeded;
}

static bool mark_cells_of_each_leg(maze_search *search, const struct result *result) {
    const struct puzzle no_objectives = {0};
    struct problem leg = result->problem;
    size_t step = 0;
    for (size_t i = 0; i <= result->stops.count; i++) {
        const struct objective_stop *stop = i < result->stops.count ? &result->stops.items[i] : NULL;
        const size_t end = stop ? stop->step : path_steps(&result->path);
        const double most = result->stops.count
                                ? fmin(result->cost, (double)(end - step) * leg.space->dearest)
                                : result->cost;
        leg.goals = stop ? (struct node_set){&stop->cell, 1} : result->problem.goals;
        if (leg.goals.count && !mark_cells(search, &no_objectives, leg, most))
            return false;
        leg.starts = leg.goals;
        step = end;
    }
    return true;
}

/* Reading the part of the bitmap that the cells span is quicker than sorting them. */
static bool list_in_order(const struct node_marks *marks, struct pool *pool, node_list *list) {
    node_id lowest = UINT32_MAX;
    node_id highest = 0;
    for (size_t i = 0; i < marks->nodes.count; i++) {
        lowest = MIN(lowest, marks->nodes.items[i]);
        highest = MAX(highest, marks->nodes.items[i]);
    }
    for (size_t i = lowest / 64; i <= highest / 64; i++)
        for (uint64_t word = load_word(marks->bits.items + 8 * i); word; word &= word - 1)
            if (!LIST_PUSH(pool, list, (node_id)(64 * i + lowest_bit(word))))
                return false;
    return true;
}

bool find_all_paths(maze_search *search, struct result *result) {
    const struct puzzle *puzzle = &search->maze->puzzle;
    return make_graph_memory(search) &&
           marks_reset(&search->graph_memory->cheapest, &search->pool, &search->space) &&
           (has_separate_legs(puzzle, search->options.rules.turn_cost)
                ? mark_cells_of_each_leg(search, result)
                : mark_cells(search, puzzle, result->problem, result->cost)) &&
           list_in_order(&search->graph_memory->cheapest, &search->pool, &result->cheapest);
}
