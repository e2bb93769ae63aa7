/* Which solver runs. */
#ifndef ENGINE_CHOOSE_H
#define ENGINE_CHOOSE_H

#include "solvers/solver.h"

/* The names of the solvers, "auto" first. */
choice_table solver_choice;
/* The solver at an index of that table; NULL for auto, or past the last. */
const struct solver *solver_at(size_t index);

/* Solvers to try in turn, up to a NULL. Each but the last may give up when it passes the budget. */
struct plan {
    const struct solver *solvers[4];
    uint64_t most_work, most_waiting;
};

/* What auto does when no guide has the answer: it runs the exact solver that is likely to be the fastest. */
struct plan plan_for(const struct problem *problem, const struct solver_run *run);

#endif
