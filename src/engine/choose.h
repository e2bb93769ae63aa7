/* Which solvers run on a problem, in what order, and how far each may go before the next takes over. */
#ifndef ENGINE_CHOOSE_H
#define ENGINE_CHOOSE_H

#include "engine/search.h"

struct attempt {
    const struct solver *solver;
    const void *prepared; /* for the solver's run; it may be NULL */
    struct budget budget;
};

/* The attempts are made in turn until one stays within its budget. An attempt with no solver
 * ends the list. */
struct plan {
    struct attempt attempts[6];
};

/* What auto does when it knows nothing of earlier queries. `run` gives the heuristic and the short cuts. */
struct plan plan_for(const struct problem *problem, const struct solver_run *run);
/* A plan that runs the given solver, and falls back on Dijkstra's search if that solver would take
 * much more memory. */
struct plan plan_within_memory(const struct solver *solver, const struct space *space);

/* Fails if the solver cannot search that space, or take that heuristic. */
bool check_suitability(const struct solver *solver, const struct space *space, enum heuristic heuristic,
                       maze_message *error);
/* Carries out a plan with the search's scratch memory, and adds to the result's counts. The outcome is
 * MAZE_UNSOLVED if every attempt passes its budget. */
bool run_plan(maze_search *search, const struct plan *plan, const struct problem *problem,
              struct solver_run run, struct result *result);

#endif
