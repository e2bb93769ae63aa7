/* The public face of a search: takes options, puts the question to a solver, and reports the answer. */
#include "core/points.h"
#include "solvers/solver.h"

#include <stdlib.h>

maze_search *maze_search_new(void) {
    maze_search *search = calloc(1, sizeof *search);
    if (search) {
        search->pool.error = &search->error;
        search->path.pool = &search->pool;

        search->short_cuts = ALL_CUTS;
    }
    return search;
}

void maze_search_free(maze_search *search) {
    if (search)
        pool_release_all(&search->pool);
    free(search);
}

const maze_message *maze_search_error(const maze_search *search) {
    return &search->error;
}

maze_status maze_search_set_solver(maze_search *search, const char *name) {
    return status_of(choice_find(solver_choice, "algorithm", name, &search->solver_index, &search->error),
                     &search->error);
}

maze_status maze_search_set_heuristic(maze_search *search, const char *name) {
    size_t index = 0;
    if (!choice_find(heuristic_choice, "heuristic", name, &index, &search->error))
        return search->error.status;
    search->heuristic = (enum heuristic)index;
    return MAZE_OK;
}

maze_status maze_search_set_moves(maze_search *search, int moves) {
    if (moves != 0 && moves != 4 && moves != 8 && moves != 6 && moves != 26)
        return REFUSE(&search->error, "the number of moves is 4 or 8, or with floors 6 or 26, not %d", moves);
    search->rules.moves = moves;
    return MAZE_OK;
}

maze_status maze_search_set_corners(maze_search *search, maze_corners corners) {
    if (corners != MAZE_CUT_NEVER && corners != MAZE_CUT_ONE && corners != MAZE_CUT_BOTH)
        return REFUSE(&search->error, "there is no corner rule %d", (int)corners);
    search->rules.corners = corners;
    return MAZE_OK;
}

void maze_search_set_observer(maze_search *search, maze_observer *observer, void *context) {
    search->observer = observer;
    search->observer_context = context;
}

static void forget_answer(maze_search *search, const maze *m) {
    search->maze = m;
    search->outcome = MAZE_UNSOLVED;
    search->starts.count = search->goals.count = search->path.ways.count = 0;
    search->cost = 0;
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
        return space_is_uniform(&search->space);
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

/* The goals are in the search already. */
static bool answer(maze_search *search, node_id start) {
    if (!LIST_PUSH(&search->pool, &search->starts, start))
        return false;
    sort_without_repeats(&search->goals);
    if (!space_set_up(&search->space, search->maze, search->rules, &search->error) ||
        !check_heuristic(search))
        return false;
    search->path.is_wide = search->space.graph != NULL;

    const struct solver *solver = solver_for(search);
    if (search->heuristic != HEURISTIC_AUTO && !solver->takes_heuristic)
        return FAIL(&search->error, MAZE_BAD_OPTION, "%s takes no --heuristic; use --algo=astar",
                    solver->choice.name);
    if (solver->objection && solver->objection(search))
        return FAIL(&search->error, MAZE_BAD_OPTION, "%s %s; --algo=astar has no such limit",
                    solver->choice.name, solver->objection(search));
    search->solver_name = solver->choice.name;
    search->path.start = start;
    search->outcome = MAZE_NO_PATH;
    const bool finished = solver->solve(search);
    search->solves++;
    search->effort += search->expanded * solver->effort;
    if (!finished)
        search->outcome = MAZE_UNSOLVED;
    if (search->outcome != MAZE_SOLVED)
        search->path.ways.count = 0;
    search->cost = path_cost(&search->path, &search->space);
    search->optimal = search->outcome == MAZE_SOLVED && is_exact(solver, search);
    return finished;
}

maze_status maze_solve(maze_search *search, const maze *m) {
    forget_answer(search, m);
    if (m->no_ends.status != MAZE_OK) {
        search->error = m->no_ends;
        return search->error.status;
    }
    for (size_t i = 0; i < m->goals.count; i++)
        if (!LIST_PUSH(&search->pool, &search->goals, m->goals.items[i]))
            return search->error.status;
    return status_of(answer(search, m->start), &search->error);
}

maze_status maze_solve_between(maze_search *search, const maze *m, maze_point start, const maze_point *goals,
                               size_t goal_count) {
    forget_answer(search, m);
    if (goal_count == 0)
        return REFUSE(&search->error, "a search needs a goal");
    node_id start_node = NO_NODE;
    if (!locate_end(m, "start", start, &start_node, &search->error))
        return search->error.status;
    for (size_t i = 0; i < goal_count; i++) {
        node_id goal = NO_NODE;
        if (!locate_end(m, "goal", goals[i], &goal, &search->error) ||
            !LIST_PUSH(&search->pool, &search->goals, goal))
            return search->error.status;
    }
    return status_of(answer(search, start_node), &search->error);
}

maze_status maze_solve_named(maze_search *search, const maze *m, const char *start, const char *goal) {
    node_id nodes[2] = {NO_NODE, NO_NODE};
    forget_answer(search, m);
    return status_of(locate_text(m, "start", start, &nodes[0], &search->error) &&
                         locate_text(m, "goal", goal, &nodes[1], &search->error) &&
                         LIST_PUSH(&search->pool, &search->goals, nodes[1]) && answer(search, nodes[0]),
                     &search->error);
}

bool search_repeat(maze_search *search, const maze_search *original, const char *solver) {
    forget_answer(search, original->maze);
    search->rules = original->space.rules;
    search->solver_index = original->solver_index;
    search->heuristic = solver ? HEURISTIC_AUTO : original->heuristic;
    for (size_t i = 0; i < original->goals.count; i++)
        if (!LIST_PUSH(&search->pool, &search->goals, original->goals.items[i]))
            return false;
    return (!solver || maze_search_set_solver(search, solver) == MAZE_OK) &&
           answer(search, original->starts.items[0]);
}

maze_outcome maze_search_outcome(const maze_search *search) {
    return search->outcome;
}

double maze_search_cost(const maze_search *search) {
    return search->cost;
}

size_t maze_search_steps(const maze_search *search) {
    return path_steps(&search->path);
}

bool maze_search_is_optimal(const maze_search *search) {
    return search->optimal;
}

uint64_t maze_search_expanded(const maze_search *search) {
    return search->expanded;
}

size_t maze_search_path(const maze_search *search, maze_point *points, size_t capacity) {
    if (search->outcome != MAZE_SOLVED)
        return 0;
    struct walk walk = walk_of(&search->path, &search->space);
    for (size_t i = 0; i < capacity && walk_next(&walk); i++)
        points[i] = space_point(&search->space, SHAPE_ANY, walk.node);
    return path_steps(&search->path) + 1;
}
