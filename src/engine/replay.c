#include "engine/replay.h"

#include "engine/inspect.h"
#include "engine/solve.h"
#include "solvers/table.h"

static bool solve_apart(const maze *m, const struct problem *problem, struct options options,
                        struct observer observer, struct pool *pool, struct result *result) {
    maze_search *search = maze_search_new();
    if (!search)
        return FAIL(pool->error, MAZE_NO_MEMORY, "out of memory");
    search->options = options;
    search->options.tuning.short_cuts = 0;
    search->observer = observer;
    bool succeeded = solve_ends(search, m, problem->starts, problem->goals);
    if (succeeded)
        succeeded = result_copy(result, pool, &search->result);
    else
        *pool->error = search->error;
    maze_search_free(search);
    return succeeded;
}

bool replay(const maze_search *search, const struct solver *solver, struct observer observer,
            struct pool *pool, struct result *result) {
    assert(search->result.outcome != MAZE_UNSOLVED);
    struct options options = search->solved_with;
    if (solver) {
        options.solver = solver;
        options.heuristic = HEURISTIC_AUTO;
    }
    return solve_apart(search->maze, &search->result.problem, options, observer, pool, result);
}

bool explore(const maze_search *search, const maze *m, const struct problem *problem,
             struct observer observer, struct pool *pool, struct result *result) {
    struct options options = {.solver = &dijkstra_solver};
    if (search)
        options.rules = rules_for_exploring(search->options.rules);
    return solve_apart(m, problem, options, observer, pool, result);
}

bool flood_problem(const maze_search *search, const maze *m, struct pool *pool, struct problem *problem) {
    if (!refuse_rules(m, NULL, OBJECTIVE_RULES, "a map of distances", pool->error) ||
        !search_problem(search, m, pool, problem))
        return false;
    problem->goals.count = 0;
    if (problem->starts.count == 0)
        explain_lack_of_start(m, pool->error);
    return problem->starts.count > 0;
}
