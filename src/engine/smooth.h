/* Pulls a path straight. A line runs between the centres of two cells, and may not so much as touch a wall.
 */
#ifndef ENGINE_SMOOTH_H
#define ENGINE_SMOOTH_H

#include "model/problem.h"

/* Gives a result its waypoints, and the path and cost of the lines between them. */
bool smooth_path(struct result *result);

#endif
