/* Dijkstra, A* and greedy search: one loop, ordered by cost so far, by estimate, or by their sum.
 *
 * No cost is stored for a node. It may wait in the frontier several times, and the first to come out is the
 * cheapest, because an estimate never falls by more than the cost of the move. */
#include "solvers/best_first/flat.h"
#include "solvers/table.h"

/* Where paths are canonical, only the moves that can continue one need be tried. */
enum { CUT_CANONICAL = 1 };
static const char *const short_cut_names[] = {"canonical_paths"};

static bool queue_starts(struct best_first *search, const struct problem *problem, struct pool *pool,
                         struct key_steps steps) {
    const struct node_set starts = problem->starts;
    double least = (double)INFINITY;
    for (size_t i = 0; i < starts.count; i++)
        least = fmin(least, estimate_from(&search->estimate, problem->space, SHAPE_ANY, starts.items[i]));
    frontier_reset(&search->frontier, pool, least, steps);
    search->frontier.closed = search->trail.visited.items;
    for (size_t i = 0; i < starts.count; i++) {
        const double key = estimate_from(&search->estimate, problem->space, SHAPE_ANY, starts.items[i]);
        if (!frontier_push(&search->frontier, (struct entry){key, starts.items[i], START_MARK}))
            return false;
    }
    return true;
}

/* Greedy search is the one whose keys leave out the cost. */
SPECIALISED bool run_general_loop(const struct problem *problem, const struct solver_run *run,
                                  enum shape shape, bool counts_cost, struct result *result) {
    const struct space *space = problem->space;
    struct best_first *search = run->scratch;
    struct trail *trail = &search->trail;
    const struct estimate estimate = search->estimate;
    for (;;) {
        struct entry entry;
        const enum pop pop = frontier_pop(&search->frontier, &entry);
        if (pop != POP_DONE)
            return pop == POP_EMPTY;
        if (trail_has(trail, entry.node))
            continue;
        trail_set(trail, shape, entry.node, entry.way);
        const double cost = counts_cost ? entry.key - estimate_from(&estimate, space, shape, entry.node) : 0;
        result->expanded++;
        report_event(run, space, shape, MAZE_EVENT_EXPLORED, entry.node, cost);
        if (RARELY(node_set_has(problem->goals, entry.node)))
            return trail_finish(trail, entry.node, result);
        if (RARELY(is_over_budget(run, frontier_size(&search->frontier)))) {
            result->outcome = MAZE_UNSOLVED;
            return true;
        }

        struct arcs arcs = trail_onward(trail, shape, entry.node, FORWARD);
        for (struct arc arc; trail_next(trail, &arcs, &arc);) {
            const double key =
                (counts_cost ? cost + arc.cost : 0) + estimate_from(&estimate, space, shape, arc.to);
            if (!frontier_push(&search->frontier, (struct entry){key, arc.to, FIRST_WAY_MARK + arc.way}))
                return false;
            report_event(run, space, shape, MAZE_EVENT_FRONTIER, arc.to, 0);
        }
    }
}

static bool solve(const struct problem *problem, const struct solver_run *run, enum heuristic heuristic,
                  bool counts_cost, struct result *result) {
    const struct space *space = problem->space;
    struct best_first *search = run->scratch;
    estimate_set_up(&search->estimate, space, heuristic, problem->goals);
    const struct key_steps steps = counts_cost
                                       ? key_steps_in(space, search->estimate.heuristic != HEURISTIC_ZERO)
                                       : (struct key_steps){0, 0};
    if (!trail_reset(&search->trail, run->pool, space) || !queue_starts(search, problem, run->pool, steps))
        return false;
    if (counts_cost && space_promises(space, IS_FLAT)) {
        const bool is_canonical = may_take(run, CUT_CANONICAL) && space_has_canonical_paths(space) &&
                                  heuristic_is_admissible(space, heuristic);
        result->short_cuts |= is_canonical ? CUT_CANONICAL : 0;
        return run_flat_loop(search, problem, run, is_canonical, result);
    }
    return shape_of(space) == SHAPE_FLAT ? run_general_loop(problem, run, SHAPE_FLAT, counts_cost, result)
                                         : run_general_loop(problem, run, SHAPE_ANY, counts_cost, result);
}

static bool solve_by_dijkstra(const struct problem *problem, const struct solver_run *run,
                              struct result *result) {
    return solve(problem, run, HEURISTIC_ZERO, true, result);
}

static bool solve_by_astar(const struct problem *problem, const struct solver_run *run,
                           struct result *result) {
    return solve(problem, run, run->heuristic, true, result);
}

static bool solve_greedily(const struct problem *problem, const struct solver_run *run,
                           struct result *result) {
    return solve(problem, run, run->heuristic, false, result);
}

const struct solver dijkstra_solver = {
    .choice = {"dijkstra", .summary = "cheapest first"},
    .exactness = ALWAYS_EXACT,
    .scratch_size = sizeof(struct best_first),
    .solve = solve_by_dijkstra,
    .effort_per_expansion = 40,
    .short_cut_names = short_cut_names,
};

const struct solver astar_solver = {
    .choice = {"astar", .summary = "A*: cheapest first, drawn toward the goal", .alias = "a*",
               .traits = TRAIT(HEURISTIC)},
    .exactness = ALWAYS_EXACT,
    .scratch_size = sizeof(struct best_first),
    .solve = solve_by_astar,
    .effort_per_expansion = 60,
    .short_cut_names = short_cut_names,
};

const struct solver greedy_solver = {
    .choice = {"greedy", .summary = "nearest to the goal first: some path", .traits = TRAIT(HEURISTIC)},
    .exactness = NEVER_EXACT,
    .scratch_size = sizeof(struct best_first),
    .solve = solve_greedily,
    .effort_per_expansion = 60,
};
