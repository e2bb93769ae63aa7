/* Geometry with 4 moves. */
#ifndef PING_STEPS_H
#define PING_STEPS_H

#include "mazesolve.h"
#include "model/grid.h"

static inline uint32_t steps_apart(maze_point a, maze_point b) {
    return (uint32_t)(MAX(a.x - b.x, b.x - a.x) + MAX(a.y - b.y, b.y - a.y));
}

static inline way_id way_to_neighbour(maze_point from, maze_point to) {
    if (from.x != to.x)
        return to.x > from.x ? EAST : WEST;
    return to.y > from.y ? SOUTH : NORTH;
}

#endif
