/* Hands a problem to a solver. */
#ifndef ENGINE_DISPATCH_H
#define ENGINE_DISPATCH_H

#include "engine/search.h"

/* Solves a problem in the search's maze, by its options: it wraps the space as the rules require, chooses the
 * solver, and gives back a path in the problem's own space. It sets the outcome, the path, the solver's name
 * and whether it is optimal, and adds to the counts. */
bool dispatch(maze_search *search, const struct problem *problem, struct result *result);
/* The same for a problem whose space is already wrapped, if it needs to be. */
bool dispatch_as_it_is(maze_search *search, const struct problem *problem, struct result *result);

/* The cost of a turn as the solver sees it. A solver that ignores the costs of cells ignores
 * turn costs too. */
double counted_turn_cost(const maze_search *search);
/* For an answer that needs no solver: fails if the solver that the user named would have
 * refused the space. */
bool check_named_solver(maze_search *search, const struct space *space);
/* Sets the result as dispatch would if there were no path. */
void report_no_path(const maze_search *search, const struct problem *problem, struct result *result);

#endif
