/* The loop of Dijkstra's search and A* on a flat grid, in half the instructions of the general one. */
#ifndef BEST_FIRST_FLAT_H
#define BEST_FIRST_FLAT_H

#include "solvers/best_first/search.h"

/* The search has its starts queued. If `is_canonical`, it tries only the moves of canonical paths. */
bool run_flat_loop(struct best_first *search, const struct problem *problem, const struct solver_run *run,
                   bool is_canonical, struct result *result);

#endif
