/* Short cut: a copy of just the part of a grid that is near the starts. Jump point search transposes its grid
 * and scans it from wall to wall, which a short query on a large grid should not pay for. */
#ifndef JPS_CROP_H
#define JPS_CROP_H

#include "model/estimate.h"

struct crop {
    struct bounds box; /* the cells that it holds */
    struct space space;
    node_list ends[2];
    struct problem problem; /* with only the goals that lie inside */
};

/* The cells that any path no longer than `radius` stays within, and a few more. */
struct bounds crop_box(const struct problem *problem, double radius);
/* `crop` is all zeros or was made before. Every cell of it costs 1. */
bool crop_make(struct crop *crop, const struct problem *problem, struct bounds box, struct pool *pool);
/* The node of the whole grid for one of the crop's. */
node_id crop_to_grid(const struct crop *crop, const struct grid *grid, node_id node);

#endif
