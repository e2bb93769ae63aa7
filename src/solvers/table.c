#include "solvers/solver.h"

enum { AUTO, PING, BFS, DFS, DIJKSTRA, ASTAR, GREEDY };

static const struct solver solvers[] = {
    [AUTO] = {{"auto", "the fastest exact solver for the job"}, NULL, ALWAYS_EXACT, true},
    [PING] = {{"ping", "two waves meet, then each half is solved alike"}, solve_by_ping, ALWAYS_EXACT, false},
    [BFS] = {{"bfs", "breadth first: the fewest steps"}, solve_by_bfs, EXACT_IF_UNIFORM, false},
    [DFS] = {{"dfs", "depth first: some path"}, solve_by_dfs, NEVER_EXACT, false},
    [DIJKSTRA] = {{"dijkstra", "cheapest first"}, solve_by_dijkstra, ALWAYS_EXACT, false},
    [ASTAR] = {{"astar", "A*: cheapest first, drawn toward the goal"}, solve_by_astar, ALWAYS_EXACT, true},
    [GREEDY] = {{"greedy", "nearest to the goal first: some path"}, solve_by_greedy, NEVER_EXACT, true},
};

const struct choice *solver_choice(size_t index) {
    return index < COUNT_OF(solvers) ? &solvers[index].choice : NULL;
}

const struct choice *heuristic_choice(size_t index) {
    static const struct choice heuristics[] = {
        [HEURISTIC_AUTO] = {"auto", "the tightest that never overestimates"},
        [HEURISTIC_MANHATTAN] = {"manhattan", "|dx| + |dy|; overestimates with diagonals"},
        [HEURISTIC_OCTILE] = {"octile", "diagonals, then straight on"},
        [HEURISTIC_EUCLIDEAN] = {"euclidean", "the straight line"},
        [HEURISTIC_ZERO] = {"zero", "no guess"},
    };
    return index < COUNT_OF(heuristics) ? &heuristics[index] : NULL;
}

const struct solver *solver_for(const maze_search *search) {
    if (search->solver_index != AUTO)
        return &solvers[search->solver_index];
    if (search->heuristic != HEURISTIC_AUTO)
        return &solvers[ASTAR];
    if (ping_floods_words(search))
        return &solvers[PING];
    return &solvers[space_is_uniform(&search->space) ? BFS : ASTAR];
}
