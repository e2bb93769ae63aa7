/* The options that shape a route. Each works round a solver, and knows none. */
#ifndef ROUTE_ROUTE_H
#define ROUTE_ROUTE_H

#include "solvers/solver.h"

/* turns.c */

/* Runs the solver on nodes that are a cell and a heading, and gives back a path of cells. */
bool solve_with_turns(maze_search *search, const struct solver *solver);
double cost_of_turns(const maze_search *search);

/* reach.c */

/* Makes the goals the cells that the start can reach and that are nearest to one of `wanted_goals`. */
bool aim_at_nearest(maze_search *search);
/* Sets the aim and the gap, once the path is found. */
void measure_gap(maze_search *search);
bool find_stranded(maze_search *search);

/* smooth.c: sets the waypoints and the cost. */
bool smooth_path(maze_search *search);

#endif
