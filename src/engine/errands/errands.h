/* Solves a problem with keys, items or vias. The planner puts them in order, and the search's solver then
 * finds the way from each stop to the next. docs/architecture.md has the method. */
#ifndef ENGINE_ERRANDS_ERRANDS_H
#define ENGINE_ERRANDS_ERRANDS_H

#include "engine/search.h"

/* As dispatch, and it lists the path's stops. With no goals, the path ends at the last of them. */
bool run_errands(maze_search *search, const struct problem *problem, struct result *result);

#endif
