/* Hands a problem to a solver. */
#ifndef ENGINE_DISPATCH_H
#define ENGINE_DISPATCH_H

#include "engine/search.h"

/* Solves a problem in the search's maze, by its options: it wraps the space as the rules require, chooses the
 * solver, and gives back a path in the problem's own space. It sets the outcome, the path, the solver's name
 * and whether it is optimal, and adds to the counts. */
bool dispatch(maze_search *search, const struct problem *problem, struct result *result);

#endif
