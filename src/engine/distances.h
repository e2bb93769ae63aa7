/* The cost from the start to every cell of a grid. */
#ifndef ENGINE_DISTANCES_H
#define ENGINE_DISTANCES_H

#include "maze/maze.h"

#include <math.h>

struct distances {
    double *negated; /* for each node, so that even a cost of 0 differs from the zeros of fresh memory */
};

/* From the start of search_problem. They live in `pool`, and a failure is in its error. */
bool distances_measure(struct distances *distances, struct pool *pool, const maze_search *search,
                       const maze *m);

/* Infinite if it cannot be reached. */
static inline double distance_to(const struct distances *distances, node_id node) {
    return signbit(distances->negated[node]) ? -distances->negated[node] : (double)INFINITY;
}

#endif
