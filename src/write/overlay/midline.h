/* The line that shows a path in a picture. A cheapest path clings to the walls, so the line is the path made
 * elastic: it pulls itself smooth while the walls push it to the middle. No move may sweep over a wall, so it
 * takes the same passages as the path. */
#ifndef OVERLAY_MIDLINE_H
#define OVERLAY_MIDLINE_H

#include "maze/maze.h"
#include "model/problem.h"
#include "write/overlay/spot.h"

/* How far the line should keep from the walls, in cells: half the usual width of the passages along the path,
 * or just a little on open ground. */
double midline_room(const maze *m, const struct result *result);
/* Fills an empty list with the corners of the line, from the start on. With no path it stays empty. */
bool midline_trace(spot_list *line, struct pool *pool, const maze *m, const struct result *result,
                   double room);

#endif
