/* The public calls that solve a maze. Each collects its starts and goals in the search, and then all go the
 * same way: set up the space, find a path by whichever step the rules call for, and finish the result by
 * pricing the path, smoothing it and checking it against --max-cost. */
#include "engine/dispatch.h"
#include "engine/guide/guide.h"
#include "engine/search.h"

static void begin(maze_search *search, const maze *m, bool has_own_ends) {
    if (search->history.edits != m->edits)
        search->history = (struct history){.edits = m->edits};
    search->maze = m;
    search->edits = m->edits;
    search->solved_with = search->options;
    search->had_own_ends = has_own_ends;
    search->starts.count = search->goals.count = 0;
    search->way_out.start = NO_NODE;
    result_clear(&search->result);
}

/* Turns success into a status, and makes sure that a failure leaves no part of a result behind. */
static maze_status conclude(maze_search *search, bool succeeded) {
    if (!succeeded)
        result_clear(&search->result);
    return status_of(succeeded, &search->error);
}

/* From the ends to a result. */

/* Solvers work with rounded or simplified costs, so the true cost is worked out here from the path. */
static bool finish_path(maze_search *search, struct result *result) {
    const struct rules *rules = &search->options.rules;
    path_take_cheapest_arcs(&result->path, &search->space);
    result->cost = path_cost(&result->path, &search->space);
    if (rules->smooth && !smooth_path(result))
        return false;
    if (search->way_out.start != NO_NODE && !prepend_way_out(search, result))
        return false;
    if (rules->turn_cost > 0)
        result->cost += rules->turn_cost * path_quarter_turns(&result->path, rules->facing);
    result->is_optimal =
        result->is_optimal && !rules->smooth && counted_turn_cost(search) == rules->turn_cost;
    if (is_over_limit(rules, result->cost, path_steps(&result->path))) {
        /* Only if this path is the cheapest does it prove that no path is within the limit. */
        result->outcome = result->is_optimal ? MAZE_NO_PATH : MAZE_GAVE_UP;
        result->is_optimal = false;
        result->cost = 0;
        result->stops.count = result->cheapest.count = 0;
        path_begin(&result->path, &search->space, result->path.start);
    }
    return true;
}

static bool reach_goal(maze_search *search, const struct problem *problem, struct result *result) {
    return (puzzle_has_objectives(&search->maze->puzzle) ? solve_objectives : dispatch)(search, problem,
                                                                                        result);
}

/* In a map of land and water (see `twin` in maze.h), a goal on the other terrain from the start is stored as
 * a wall. That goal is merely out of reach, but a solver must not be given a goal in a wall. */
static bool reach_goal_on_this_side(maze_search *search, struct result *result) {
    struct pool scratch = {.error = &search->error};
    struct problem problem = result->problem;
    bool succeeded = problem_keep_open_goals(&problem, &scratch);
    if (succeeded && (problem.goals.count || !result->problem.goals.count)) {
        succeeded = reach_goal(search, &problem, result);
    } else if (succeeded) {
        succeeded = check_named_solver(search, problem.space);
        report_no_path(search, &problem, result);
    }
    pool_release_all(&scratch);
    return succeeded;
}

static bool find_path(maze_search *search, struct result *result) {
    if (!search->options.rules.nearest)
        return search->maze->twin ? reach_goal_on_this_side(search, result)
                                  : reach_goal(search, &result->problem, result);
    const bool fits = grid_is_open(&search->space.grid, result->problem.starts.items[0]);
    return (fits ? solve_to_nearest : solve_by_way_out)(search, &result->problem, result);
}

/* With a footprint, the route needs room at a start, at each via, and at a goal unless it may stop short. */
static bool fit_ends(maze_search *search) {
    const maze *m = search->maze;
    const struct rules *rules = &search->options.rules;
    const bool are_of_maze = !search->had_own_ends;
    for (size_t i = 0; i < m->puzzle.vias.count; i++) {
        node_list via = {&(node_id){m->puzzle.vias.items[i]}, .count = 1};
        if (!keep_fitting_ends(&via, "via", false, &search->space, m, rules, &search->error))
            return false;
    }
    return keep_fitting_ends(&search->starts, "start", are_of_maze && m->has_loose_start, &search->space, m,
                             rules, &search->error) &&
           (rules->nearest || keep_fitting_ends(&search->goals, "goal", are_of_maze && m->has_loose_goals,
                                                &search->space, m, rules, &search->error));
}

/* Solves between the ends that have been added to the search. */
static bool solve(maze_search *search) {
    const struct rules *rules = &search->options.rules;
    struct result *result = &search->result;
    if (search->maze->misreading.status != MAZE_OK) {
        search->error = search->maze->misreading;
        return false;
    }
    if (!space_set_up(&search->space, &search->fitting, &search->pool, search->maze, rules) ||
        !heuristic_check(&search->space, search->options.heuristic, &search->error) || !fit_ends(search))
        return false;
    /* A maze must outlive its guide, so it cannot be freed while the search has that guide. */
    if (!is_one_cell(rules->footprint) && search->guide && search->guide->maze == search->maze)
        search->fitting.living = search->maze;
    result->problem =
        (struct problem){&search->space, node_set_make(&search->starts), node_set_make(&search->goals)};

    if (!find_path(search, result))
        return false;
    search->history.solves++;
    result->is_smoothed = rules->smooth;
    result->has_all_paths = rules->all_paths;
    if (result_has_path(result) && !finish_path(search, result))
        return false;
    if (rules->all_paths && result_has_path(result) && !find_all_paths(search, result))
        return false;
    result->peak_bytes = search->pool.peak;
    return true;
}

/* Collecting the ends. */

static bool add_nodes(maze_search *search, node_list *list, const node_id *nodes, size_t count) {
    return node_list_append(&search->pool, list, nodes, count);
}

/* `was_accepted` is false if locating the goal failed and set the error. The goal is kept even so if it is
 * across the shore between land and water, and so merely out of reach, or if --nearest can approach it. */
static bool add_goal(maze_search *search, node_id goal, bool was_accepted) {
    const bool can_be_approached = search->options.rules.nearest && goal != NO_NODE;
    return (was_accepted || can_be_approached || is_across_shore(search->maze, goal)) &&
           add_nodes(search, &search->goals, &goal, 1);
}

/* `was_accepted` is false if locating the start failed and set the error. If only the radius closes the
 * start, --nearest can still drive out from it. */
static bool add_start(maze_search *search, node_id start, bool was_accepted) {
    const maze *m = search->maze;
    if (was_accepted)
        return add_nodes(search, &search->starts, &start, 1);
    if (start == NO_NODE || m->graph || !grid_is_open(&m->drawn, start))
        return false;
    const maze_message refusal = search->error;
    return search->options.rules.nearest
               ? add_nodes(search, &search->starts, &start, 1)
               : FAIL_AT(&search->error, refusal.place, "%.300s; with --nearest it drives out first",
                         refusal.text);
}

static bool add_starts_of_maze(maze_search *search, const maze *m) {
    if (m->no_ends.status != MAZE_OK) {
        search->error = m->no_ends;
        return (m->goals.count || m->blocked_goals.count) && add_start(search, m->blocked_start, false);
    }
    if (!list_starts(m, &search->pool, &search->starts))
        return false;
    if (search->starts.count == 0)
        explain_lack_of_start(m, &search->error);
    return search->starts.count > 0;
}

static bool add_goals_of_maze(maze_search *search, const maze *m) {
    bool are_across_shore = m->blocked_goals.count > 0;
    for (size_t i = 0; i < m->blocked_goals.count; i++)
        are_across_shore &= is_across_shore(m, m->blocked_goals.items[i]);
    if (search->options.rules.nearest || are_across_shore) {
        const node_list *goals = m->unmoved_goals.count ? &m->unmoved_goals : &m->goals;
        return add_nodes(search, &search->goals, goals->items, goals->count) &&
               add_nodes(search, &search->goals, m->blocked_goals.items, m->blocked_goals.count);
    }
    if (!check_goals(m, &search->error) || !list_goals(m, &search->pool, &search->goals))
        return false;
    if (search->goals.count || !m->goals.count)
        return true;
    /* Edits have turned every goal into a wall. Locating the first one gives the message for that. */
    node_id goal = NO_NODE;
    return locate_end(m, "goal", point_of_node(m, m->goals.items[0]), &goal, &search->error);
}

/* The entry points. */

bool solve_ends(maze_search *search, const maze *m, struct node_set starts, struct node_set goals) {
    begin(search, m, true);
    return add_nodes(search, &search->starts, starts.items, starts.count) &&
           add_nodes(search, &search->goals, goals.items, goals.count) && solve(search);
}

maze_status maze_solve(maze_search *search, const maze *m) {
    begin(search, m, false);
    return conclude(search, add_starts_of_maze(search, m) && add_goals_of_maze(search, m) && solve(search) &&
                                find_stranded(search, &search->result));
}

maze_status maze_solve_between(maze_search *search, const maze *m, maze_point start, const maze_point *goals,
                               size_t goal_count) {
    m = maze_around(m, start);
    begin(search, m, true);
    if (goal_count == 0 && !puzzle_has_things_to_collect(&m->puzzle))
        return REFUSE(&search->error, "a search needs a goal");
    node_id node = NO_NODE;
    const bool is_start_open = locate_end(m, "start", start, &node, &search->error);
    bool has_ends = add_start(search, node, is_start_open);
    for (size_t i = 0; i < goal_count && has_ends; i++) {
        node = NO_NODE;
        const bool is_accepted = locate_end(m, "goal", goals[i], &node, &search->error);
        has_ends = add_goal(search, node, is_accepted);
    }
    return conclude(search, has_ends && solve(search));
}

maze_status maze_solve_named(maze_search *search, const maze *m, const char *start, const char *goal) {
    node_id node = NO_NODE;
    bool is_start_open = locate_text(m, "start", start, &node, &search->error);
    if (is_across_shore(m, node)) {
        m = m->twin;
        is_start_open = locate_text(m, "start", start, &node, &search->error);
    }
    begin(search, m, true);
    if (!add_start(search, node, is_start_open))
        return search->error.status;
    node = NO_NODE;
    const bool is_accepted = locate_text(m, "goal", goal, &node, &search->error);
    return conclude(search, add_goal(search, node, is_accepted) && solve(search));
}
