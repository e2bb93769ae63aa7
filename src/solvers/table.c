#include "solvers/guide/guide.h"
#include "solvers/solver.h"

enum { PING = AUTO_SOLVER + 1, BFS, DFS, DIJKSTRA, ASTAR, GREEDY, JPS };

static const struct solver solvers[] = {
    [AUTO_SOLVER] = {{"auto", .summary = "the fastest exact solver for the job",
                      .traits = TRAIT(HEURISTIC) | TRAIT(MIDPOINTS)},
                     NULL,
                     ALWAYS_EXACT,
                     true,
                     0,
                     NULL},
    [PING] = {{"ping", .summary = "two waves meet, then each half is solved alike",
               .traits = TRAIT(MIDPOINTS)},
              solve_by_ping,
              ALWAYS_EXACT,
              false,
              3,
              NULL},
    [BFS] = {{"bfs", .summary = "breadth first: the fewest steps"},
             solve_by_bfs,
             EXACT_IF_UNIFORM,
             false,
             10,
             NULL},
    [DFS] = {{"dfs", .summary = "depth first: some path"}, solve_by_dfs, NEVER_EXACT, false, 15, NULL},
    [DIJKSTRA] =
        {{"dijkstra", .summary = "cheapest first"}, solve_by_dijkstra, ALWAYS_EXACT, false, 40, NULL},
    [ASTAR] = {{"astar", .summary = "A*: cheapest first, drawn toward the goal", .alias = "a*",
                .traits = TRAIT(HEURISTIC)},
               solve_by_astar,
               ALWAYS_EXACT,
               true,
               60,
               NULL},
    [GREEDY] = {{"greedy", .summary = "nearest to the goal first: some path", .traits = TRAIT(HEURISTIC)},
                solve_by_greedy,
                NEVER_EXACT,
                true,
                60,
                NULL},
    [JPS] = {{"jps", .summary = "jump point search: A* that skips open ground"},
             solve_by_jps,
             ALWAYS_EXACT,
             false,
             180,
             jps_objection},
};

static bool find_nothing(maze_search *search) {
    search->outcome = MAZE_NO_PATH;
    return true;
}

const struct choice *solver_choice(size_t index) {
    return index < COUNT_OF(solvers) ? &solvers[index].choice : NULL;
}

const struct choice *heuristic_choice(size_t index) {
    static const struct choice heuristics[] = {
        [HEURISTIC_AUTO] = {"auto", .summary = "the tightest that never overestimates"},
        [HEURISTIC_MANHATTAN] = {"manhattan", .summary = "|dx| + |dy|; overestimates with diagonals"},
        [HEURISTIC_OCTILE] = {"octile", .summary = "diagonals, then straight on"},
        [HEURISTIC_EUCLIDEAN] = {"euclidean", .summary = "the straight line"},
        [HEURISTIC_ZERO] = {"zero", .summary = "no guess"},
    };
    return index < COUNT_OF(heuristics) ? &heuristics[index] : NULL;
}

const struct solver *solver_for(const maze_search *search) {
    /* A jump looks at every goal. */
    enum { MOST_GOALS_TO_JUMP = 8 };
    static const struct solver by_regions = {.choice.name = "auto", .solve = find_nothing};
    static const struct solver by_route = {
        .choice.name = "auto", .solve = solve_by_guide, .exactness = ALWAYS_EXACT};
    if (search->solver_index != AUTO_SOLVER)
        return &solvers[search->solver_index];
    if (search->heuristic != HEURISTIC_AUTO)
        return &solvers[ASTAR];
    if (guide_parts_ends(search))
        return &by_regions;
    if (search->rules.turn_cost > 0)
        return &solvers[ASTAR];
    if (guide_has_route(search))
        return &by_route;
    if (ping_floods_words(search))
        return &solvers[PING];
    if (!jps_objection(search) && search->goals.count <= MOST_GOALS_TO_JUMP && !search->observer)
        return &solvers[JPS];
    if (search->space.graph && !search->space.graph->positions)
        return &solvers[space_is_uniform(&search->space) ? BFS : DIJKSTRA];
    return &solvers[space_is_uniform(&search->space) && space_is_planar(&search->space) ? BFS : ASTAR];
}
