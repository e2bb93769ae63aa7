/* Every jump that jump point search could make, whatever its goal: the jump point graph of Harabor, Uras,
 * Stuckey and Koenig. It has far fewer links than a graph of subgoals where the ground is open. */
#ifndef JUMPS_GRAPH_H
#define JUMPS_GRAPH_H

#include "engine/guide/corners.h"
#include "engine/guide/landmarks.h"
#include "solvers/jps/jump_map.h"

/* A jump point is the number of a corner, times ARRIVALS, plus the straight way by which it is reached. */
typedef uint32_t jump_point;
typedef LIST(jump_point) jump_list;

enum { ARRIVALS = 4, MOST_CORNERS = 1 << 26 };

struct corner {
    int32_t x, y;
};

struct jump_graph {
    const struct space *space;
    const struct jump_map *map;
    const struct ranks *ranks; /* of the corners */
    struct corner *corners;
    uint32_t
        *firsts; /* where the jumps from each jump point begin, and so where those of the one before end */
    jump_list jumps;
    struct landmark_distances *distances; /* for each corner; NULL if there are no landmarks */
    struct corner landmarks[LANDMARKS];
    const struct regions *regions;
};

/* `space`, `map` and `ranks` must be set. Without regions, no landmarks are placed. */
bool jump_graph_build(struct jump_graph *graph, struct pool *pool, const struct regions *regions);
void jump_graph_release(struct jump_graph *graph, struct pool *pool);
/* Appends the jump points that are found by leaving any cell in these ways. */
bool jumps_from(const struct jump_graph *graph, maze_point at, uint32_t ways, struct pool *pool,
                jump_list *found);

static inline maze_point point_of_corner(struct corner corner) {
    return (maze_point){corner.x, corner.y, 0};
}

static inline double length_between(struct corner a, struct corner b) {
    return bend_length(a.x - b.x, a.y - b.y, true);
}

#endif
