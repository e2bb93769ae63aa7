/* A rough length for the route, by which one reading of a picture is compared with another. */
#ifndef READ_VISION_ROUTE_H
#define READ_VISION_ROUTE_H

#include "model/bitmap.h"

enum { NO_ROUTE = -1 };

/* Counts the steps, with 4 moves, from the floor within `reach` of one end to that of the other. */
bool route_measure(struct pool *pool, struct mask floor, const maze_point ends[2], int32_t reach,
                   int64_t *steps);

#endif
