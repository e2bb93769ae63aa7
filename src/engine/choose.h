/* Which solver runs. */
#ifndef ENGINE_CHOOSE_H
#define ENGINE_CHOOSE_H

#include "solvers/solver.h"

/* The names of the solvers, "auto" first. */
choice_table solver_choice;
/* The solver at an index of that table; NULL for auto, or past the last. */
const struct solver *solver_at(size_t index);
/* What auto runs when nothing has been prepared: the exact solver that is likely to be the fastest. */
const struct solver *fastest_solver(const struct problem *problem, const struct run *run);

#endif
