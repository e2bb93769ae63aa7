/* A place in a picture, or the way from one to another. Pixel X,Y is the square from X,Y to X+1,Y+1. */
#ifndef OVERLAY_SPOT_H
#define OVERLAY_SPOT_H

#include "model/grid.h"

#include <math.h>

struct spot {
    double x, y;
};

typedef LIST(struct spot) spot_list;

static inline struct spot spot_of_node(const struct grid *grid, node_id node) {
    const maze_point at = grid_point(grid, node);
    return (struct spot){at.x + 0.5, at.y + 0.5};
}

static inline struct spot spot_minus(struct spot a, struct spot b) {
    return (struct spot){a.x - b.x, a.y - b.y};
}

static inline struct spot spot_times(struct spot a, double factor) {
    return (struct spot){a.x * factor, a.y * factor};
}

static inline struct spot spot_moved(struct spot from, struct spot way, double times) {
    return (struct spot){from.x + way.x * times, from.y + way.y * times};
}

/* The spot that is this share of the way from one to the other. */
static inline struct spot spot_between(struct spot from, struct spot to, double share) {
    return spot_moved(from, spot_minus(to, from), share);
}

static inline double spot_dot(struct spot a, struct spot b) {
    return a.x * b.x + a.y * b.y;
}

static inline double spot_distance(struct spot a, struct spot b) {
    const struct spot way = spot_minus(a, b);
    return sqrt(spot_dot(way, way));
}

#endif
