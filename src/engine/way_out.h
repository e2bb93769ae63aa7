/* A robot may find itself nearer to a wall than its radius. With --nearest it first drives out, by the
 * shortest way over the floor, to a cell where it fits. */
#ifndef ENGINE_WAY_OUT_H
#define ENGINE_WAY_OUT_H

#include "engine/search.h"

/* As solve_to_nearest, for a start that the radius has closed. The result's path begins where it fits, and
 * the search keeps the way out. */
bool solve_by_way_out(maze_search *search, const struct problem *problem, struct result *result);
/* Puts that way before the path, which has been priced and perhaps smoothed. */
bool prepend_way_out(maze_search *search, struct result *result);

#endif
