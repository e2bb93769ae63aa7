/* What the start can reach, for --nearest and --require. */
#ifndef ENGINE_REACH_H
#define ENGINE_REACH_H

#include "engine/search.h"

/* As dispatch, but some goals may be walls. If no goal can be reached, the result is MAZE_PARTIAL: the
 * cheapest path to one of the reachable cells that are nearest to a goal. */
bool solve_to_nearest(maze_search *search, const struct problem *problem, struct result *result);
/* Lists the maze's required cells that none of the result's starts can reach. */
bool find_stranded(maze_search *search, struct result *result);

#endif
