/* A solver answers the question in a search: from any of search->starts to any of search->goals, in
 * search->space. If it finds a path it fills search->path and sets the outcome to MAZE_SOLVED. It counts the
 * nodes that it expands, and returns false only when memory runs out. */
#ifndef SOLVERS_SOLVER_H
#define SOLVERS_SOLVER_H

#include "base/choice.h"
#include "model/search.h"

enum exactness { NEVER_EXACT, EXACT_IF_UNIFORM, ALWAYS_EXACT };

struct solver {
    struct choice choice;
    bool (*solve)(maze_search *search);
    enum exactness exactness;
    bool takes_heuristic;
    unsigned effort; /* of an expansion */
    /* If not NULL: says why it cannot honour the search's rules, or returns NULL. */
    const char *(*objection)(const maze_search *search);
};

choice_table solver_choice;
choice_table heuristic_choice;

/* The solver that the search names or, for "auto", the fastest exact one for its question. */
const struct solver *solver_for(const maze_search *search);

bool solve_by_ping(maze_search *search);
bool solve_by_bfs(maze_search *search);
bool solve_by_dfs(maze_search *search);
bool solve_by_dijkstra(maze_search *search);
bool solve_by_astar(maze_search *search);
bool solve_by_greedy(maze_search *search);
bool solve_by_jps(maze_search *search);
const char *jps_objection(const maze_search *search);

/* Whether ping can flood whole words: 4 moves, one cost, one goal. */
bool ping_floods_words(const maze_search *search);

#endif
