/* Which solvers run on a problem, in what order, and how far each may go before the next takes over. */
#ifndef ENGINE_CHOOSE_H
#define ENGINE_CHOOSE_H

#include "engine/search.h"

struct attempt {
    const struct solver *solver;
    const void *prepared; /* for the solver's run; it may be NULL */
    struct budget budget;
};

/* Attempts to make in turn, up to one with no solver, until one stays within its budget. */
struct plan {
    struct attempt attempts[5];
};

/* What auto does when it knows nothing of earlier queries. `run` gives the heuristic and the short cuts. */
struct plan plan_for(const struct problem *problem, const struct solver_run *run);
/* One solver, which Dijkstra's search relieves if it would take much more memory. */
struct plan plan_within_memory(const struct solver *solver, const struct space *space);

/* Fails if the solver cannot search that space, or take that heuristic. */
bool check_suitability(const struct solver *solver, const struct space *space, enum heuristic heuristic,
                       maze_message *error);
/* Carries out a plan with the search's scratch memory, and adds to the result's counts. The outcome is
 * MAZE_UNSOLVED if every attempt passes its budget. */
bool run_plan(maze_search *search, const struct plan *plan, const struct problem *problem,
              struct solver_run run, struct result *result);

#endif
