/* Measurements of a maze: its distances, its analysis, and whether a goal is within --max-cost. */
#ifndef ENGINE_MEASURE_MEASURE_H
#define ENGINE_MEASURE_MEASURE_H

#include "maze/maze.h"
#include "model/bitmap.h"
#include "model/problem.h"

#include <math.h>

struct distances {
    const struct grid *grid;
    uint8_t *is_reached;
    /* One of these two has an item for each open cell, which means something only if it was reached. */
    double *costs;
    uint32_t *steps;
    double step_cost;
    struct ranks open;
};

/* From the start of search_problem. They live in `pool`, and a failure is in its error. */
bool distances_measure(struct distances *distances, struct pool *pool, const maze_search *search,
                       const maze *m);

/* Infinite if it cannot be reached. */
static inline double distance_to(const struct distances *distances, node_id node) {
    if (!bit_at(distances->is_reached, node))
        return (double)INFINITY;
    const uint32_t rank = rank_of(&distances->open, node);
    return distances->costs ? distances->costs[rank] : distances->steps[rank] * distances->step_cost;
}

bool analyse(maze_analysis *analysis, struct pool *scratch, const maze_search *search, const maze *m);

bool budget_is_tight(const maze_search *search, const struct problem *problem);
bool budget_check(maze_search *search, const struct problem *problem, struct result *result, bool *is_within);

#endif
