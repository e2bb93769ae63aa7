/* Puts a question to a solver, and finishes its answer. */
#include "maze/points.h"
#include "solvers/route/route.h"

#include <stdlib.h>

static void forget_answer(maze_search *search, const maze *m) {
    search->maze = m;
    search->outcome = MAZE_UNSOLVED;
    search->starts.count = search->goals.count = search->path.ways.count = 0;
    search->waypoints.count = search->stranded.count = 0;
    search->cost = search->gap = 0;
    search->optimal = false;
    search->expanded = 0;
}

static int compare_nodes(const void *a, const void *b) {
    return (*(const node_id *)a > *(const node_id *)b) - (*(const node_id *)a < *(const node_id *)b);
}

static void sort_without_repeats(node_list *nodes) {
    qsort(nodes->items, nodes->count, sizeof *nodes->items, compare_nodes);
    size_t kept = 1;
    for (size_t i = 1; i < nodes->count; i++)
        if (nodes->items[i] != nodes->items[kept - 1])
            nodes->items[kept++] = nodes->items[i];
    nodes->count = kept;
}

static bool is_exact(const struct solver *solver, const maze_search *search) {
    if (solver->exactness == EXACT_IF_UNIFORM)
        return space_is_uniform(&search->space) && search->rules.turn_cost == 0;
    return solver->exactness == ALWAYS_EXACT && heuristic_is_admissible(&search->space, search->heuristic);
}

static bool check_heuristic(maze_search *search) {
    const struct graph *graph = search->space.graph;
    const enum heuristic heuristic = search->heuristic;
    if (!graph || heuristic == HEURISTIC_AUTO || heuristic == HEURISTIC_ZERO ||
        (heuristic == HEURISTIC_EUCLIDEAN && graph->positions))
        return true;
    return FAIL(&search->error, MAZE_BAD_OPTION, "--heuristic=%s %s", heuristic_choice(heuristic)->name,
                heuristic == HEURISTIC_EUCLIDEAN ? "needs --coordinates=FILE in a graph"
                                                 : "makes no sense in a graph");
}

static bool run_solver(maze_search *search) {
    const struct solver *solver = solver_for(search);
    const bool counts_turns = search->rules.turn_cost > 0;
    if (search->heuristic != HEURISTIC_AUTO && !solver->takes_heuristic)
        return FAIL(&search->error, MAZE_BAD_OPTION, "%s takes no --heuristic; use --algo=astar",
                    solver->choice.name);
    if (solver->objection && solver->objection(search))
        return FAIL(&search->error, MAZE_BAD_OPTION, "%s %s; --algo=astar has no such limit",
                    solver->choice.name, solver->objection(search));
    const uint64_t before = search->expanded;
    search->solver_name = solver->choice.name;
    search->outcome = MAZE_NO_PATH;
    const bool finished = counts_turns && solver->exactness == ALWAYS_EXACT ? solve_with_turns(search, solver)
                                                                            : solver->solve(search);
    search->effort += (search->expanded - before) * solver->effort;
    search->optimal = search->outcome == MAZE_SOLVED && is_exact(solver, search) && !search->rules.smooth;
    if (search->outcome != MAZE_SOLVED)
        search->path.ways.count = 0;
    return finished;
}

/* Some goals may be blocked. If none can be reached, the cells nearest to them stand in. */
static bool come_near(maze_search *search) {
    swap_node_lists(&search->goals, &search->wanted_goals);
    search->goals.count = 0;
    bool finished = true;
    for (size_t i = 0; i < search->wanted_goals.count && finished; i++)
        finished = !grid_is_open(&search->space.grid, search->wanted_goals.items[i]) ||
                   LIST_PUSH(&search->pool, &search->goals, search->wanted_goals.items[i]);
    finished = finished && (!search->goals.count || run_solver(search));
    const bool falls_short = search->outcome != MAZE_SOLVED;
    finished = finished && (!falls_short || (aim_at_nearest(search) && run_solver(search)));
    swap_node_lists(&search->goals, &search->wanted_goals);
    if (finished && falls_short) {
        search->outcome = MAZE_PARTIAL;
        measure_gap(search);
    }
    return finished;
}

/* A solver that ignores costs may have taken the dearer of two edges between the same nodes. */
static void prefer_cheaper_twins(maze_search *search) {
    const struct graph *graph = search->space.graph;
    for (size_t step = 0; step < path_steps(&search->path); step++) {
        way_id *way = &search->path.wide_ways.items[step];
        const struct edge taken = graph->arcs[*way];
        for (way_id twin = graph->first[FORWARD][taken.from]; twin < graph->first[FORWARD][taken.from + 1];
             twin++)
            if (graph->arcs[twin].to == taken.to && graph->arcs[twin].cost < graph->arcs[*way].cost)
                *way = twin;
    }
}

static bool find_path(maze_search *search, node_id start) {
    if (!LIST_PUSH(&search->pool, &search->starts, start) ||
        !space_set_up(&search->space, search->maze, search->rules, &search->error) ||
        !check_heuristic(search))
        return false;
    sort_without_repeats(&search->goals);
    search->path.is_wide = search->space.graph != NULL;
    search->path.start = start;
    search->solves++;
    if (!(search->rules.nearest ? come_near(search) : run_solver(search)))
        return false;
    if (search->space.graph)
        prefer_cheaper_twins(search);
    search->cost =
        path_cost(&search->path, &search->space) + (search->rules.turn_cost > 0 ? cost_of_turns(search) : 0);
    return !search->rules.smooth || !has_path(search) || smooth_path(search);
}

/* A failure leaves no part of an answer behind. */
static maze_status conclude(maze_search *search, bool succeeded) {
    if (!succeeded)
        forget_answer(search, search->maze);
    return status_of(succeeded, &search->error);
}

static bool add_goals(maze_search *search, const node_list *goals) {
    for (size_t i = 0; i < goals->count; i++)
        if (!LIST_PUSH(&search->pool, &search->goals, goals->items[i]))
            return false;
    return true;
}

/* One that was refused is still a goal to come near, if it is on the grid. */
static bool add_goal(maze_search *search, bool is_open, const node_id *goal) {
    return (is_open || (search->rules.nearest && *goal != NO_NODE)) &&
           LIST_PUSH(&search->pool, &search->goals, *goal);
}

maze_status maze_solve(maze_search *search, const maze *m) {
    forget_answer(search, m);
    if (m->no_ends.status != MAZE_OK || (m->blockage.status != MAZE_OK && !search->rules.nearest)) {
        search->error = m->no_ends.status != MAZE_OK ? m->no_ends : m->blockage;
        return search->error.status;
    }
    return conclude(search, add_goals(search, &m->goals) &&
                                (!search->rules.nearest || add_goals(search, &m->blocked_goals)) &&
                                find_path(search, m->start) && (!m->required.count || find_stranded(search)));
}

maze_status maze_solve_between(maze_search *search, const maze *m, maze_point start, const maze_point *goals,
                               size_t goal_count) {
    forget_answer(search, m);
    if (goal_count == 0)
        return REFUSE(&search->error, "a search needs a goal");
    node_id start_node = NO_NODE;
    bool is_sound = locate_end(m, "start", start, &start_node, &search->error);
    for (size_t i = 0; i < goal_count && is_sound; i++) {
        node_id goal = NO_NODE;
        is_sound = add_goal(search, locate_end(m, "goal", goals[i], &goal, &search->error), &goal);
    }
    return conclude(search, is_sound && find_path(search, start_node));
}

maze_status maze_solve_named(maze_search *search, const maze *m, const char *start, const char *goal) {
    node_id ends[2] = {NO_NODE, NO_NODE};
    forget_answer(search, m);
    return conclude(search,
                    locate_text(m, "start", start, &ends[START_SIDE], &search->error) &&
                        add_goal(search, locate_text(m, "goal", goal, &ends[GOAL_SIDE], &search->error),
                                 &ends[GOAL_SIDE]) &&
                        find_path(search, ends[START_SIDE]));
}

bool search_repeat(maze_search *search, const maze_search *original, const char *solver) {
    forget_answer(search, original->maze);
    search->rules = original->space.rules;
    search->solver_index = original->solver_index;
    search->heuristic = solver ? HEURISTIC_AUTO : original->heuristic;
    return add_goals(search, &original->goals) &&
           (!solver || maze_search_set_solver(search, solver) == MAZE_OK) &&
           find_path(search, original->starts.items[0]);
}

/* It is Dijkstra's search for a goal that is nowhere. */
bool search_flood(maze_search *search, const maze *m, struct rules rules) {
    forget_answer(search, m);
    search->rules = rules;
    search->rules.nearest = search->rules.smooth = false;
    if (m->start == NO_NODE) {
        search->error = m->no_ends;
        return false;
    }
    const bool flooded = maze_search_set_solver(search, "dijkstra") == MAZE_OK &&
                         LIST_PUSH(&search->pool, &search->goals, NO_NODE) && find_path(search, m->start);
    search->goals.count = 0;
    return flooded;
}
