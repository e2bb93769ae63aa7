/* The cost from the start to every cell of a grid. */
#ifndef ENGINE_DISTANCES_H
#define ENGINE_DISTANCES_H

#include "maze/maze.h"

#include <math.h>

struct distances {
    const struct grid *grid;
    double *costs; /* of the nodes that have a bit in `is_reached` */
    uint8_t *is_reached;
};

/* From the start of search_problem. They live in `pool`, and a failure is in its error. */
bool distances_measure(struct distances *distances, struct pool *pool, const maze_search *search,
                       const maze *m);

/* Infinite if it cannot be reached. */
static inline double distance_to(const struct distances *distances, node_id node) {
    return bit_at(distances->is_reached, node) ? distances->costs[node] : (double)INFINITY;
}

#endif
