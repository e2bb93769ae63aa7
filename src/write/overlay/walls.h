/* The walls that can be seen in a picture, as squares in the plane. The margin is no wall here, nor is the
 * edge of the picture. Each question scans the bitmap near one spot, so no distances are stored. */
#ifndef OVERLAY_WALLS_H
#define OVERLAY_WALLS_H

#include "maze/maze.h"
#include "write/overlay/spot.h"

struct nearest_wall {
    double distance;
    struct spot away; /* a step of length 1 that leads straight from it; 0,0 if it is touched or not found */
};

/* The spot must be in the picture. If no wall is nearer than `reach`, that is the distance. */
struct nearest_wall nearest_wall(const maze *m, struct spot at, double reach);
/* Whether a triangle in the picture overlaps no wall. It may touch one, as a path that cuts a corner does. */
bool is_clear_of_walls(const maze *m, struct spot a, struct spot b, struct spot c);

#endif
