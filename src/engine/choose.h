/* Which solver runs. */
#ifndef ENGINE_CHOOSE_H
#define ENGINE_CHOOSE_H

#include "solvers/solver.h"

/* The names of the solvers, "auto" first. */
choice_table solver_choice;
/* The solver at an index of that table; NULL for auto, or past the last. */
const struct solver *solver_at(size_t index);

/* A solver to run and, if that may prove slow, how long to try it and what to run then. */
struct plan {
    const struct solver *solver;
    uint64_t most_effort;
    const struct solver *fallback;
};

/* What auto does when no guide has the answer: it runs the exact solver that is likely to be the fastest. */
struct plan plan_for(const struct problem *problem, const struct run *run);

#endif
