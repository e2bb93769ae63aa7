/* --max-cost: finding out that no goal is near enough, without searching the whole maze. */
#ifndef ENGINE_BUDGET_H
#define ENGINE_BUDGET_H

#include "engine/search.h"

/* Whether the limit on cost confines a search to so little of the space that a solver, which does not know of
 * it, might do far more work. */
bool budget_is_tight(const maze_search *search, const struct problem *problem);
/* Sets *is_within to whether some goal costs no more than the limit. If none does, it reports what it
 * explored to the observer. It adds to the result's counts. */
bool budget_check(maze_search *search, const struct problem *problem, struct result *result, bool *is_within);

#endif
