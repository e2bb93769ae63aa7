/* Puts errands in the cheapest order, by A* over the states of an atlas: a place, and the progress so far.
 * Both functions fail with MAZE_OVER_LIMIT if that would take more than MOST_STATES. */
#ifndef ENGINE_ERRANDS_PLANNER_H
#define ENGINE_ERRANDS_PLANNER_H

#include "engine/errands/atlas.h"

/* Sets *is_found, and appends to `stops` the nodes of the course at which the route makes progress. */
bool plan_route(struct atlas *atlas, node_list *stops, bool *is_found);
/* Marks as used every road and finish that is part of some cheapest route. */
bool plan_every_route(struct atlas *atlas);

#endif
