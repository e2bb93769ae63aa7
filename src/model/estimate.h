/* Heuristics, which estimate the cost from a node to the nearest of some targets. */
#ifndef MODEL_ESTIMATE_H
#define MODEL_ESTIMATE_H

#include "base/choice.h"
#include "model/problem.h"

#include <math.h>

enum heuristic { HEURISTIC_AUTO, HEURISTIC_MANHATTAN, HEURISTIC_OCTILE, HEURISTIC_EUCLIDEAN, HEURISTIC_ZERO };

/* When there are more targets than this, they are grouped into bounding boxes, so that an estimate takes
 * bounded time. The distance to a box is never more than the distance to a target inside it. */
enum { MOST_BOXES = 8 };

/* A bounding box. Both corners are inside it. */
struct bounds {
    maze_point low, high;
};

struct estimate {
    enum heuristic heuristic; /* never HEURISTIC_AUTO */
    double scale;             /* the least that a unit of distance can cost */
    size_t box_count;
    struct bounds boxes[2 * MOST_BOXES]; /* the second half is for portals */
};

choice_table heuristic_choice;

/* The smallest box that holds the positions of some nodes, of which there must be at least one. */
struct bounds bounds_of_nodes(const struct space *space, struct node_set nodes);

/* With no targets, every estimate is 0. */
void estimate_set_up(struct estimate *estimate, const struct space *space, enum heuristic heuristic,
                     struct node_set targets);
/* Fails if the heuristic needs positions that the space does not have. */
bool heuristic_check(const struct space *space, enum heuristic heuristic, maze_message *error);
/* Whether the heuristic never overestimates in this space. */
bool heuristic_is_admissible(const struct space *space, enum heuristic heuristic);

static inline int32_t gap_to_range(int32_t at, int32_t low, int32_t high) {
    const int32_t gap = MAX(low - at, at - high);
    return MAX(gap, 0);
}

SPECIALISED double distance_to_box(enum heuristic heuristic, enum shape shape, maze_point at,
                                   const struct bounds *box) {
    const int32_t dx = gap_to_range(at.x, box->low.x, box->high.x);
    const int32_t dy = gap_to_range(at.y, box->low.y, box->high.y);
    const int32_t dz = shape == SHAPE_FLAT ? 0 : gap_to_range(at.z, box->low.z, box->high.z);
    if (heuristic == HEURISTIC_MANHATTAN)
        return dx + dy + dz;
    if (heuristic != HEURISTIC_OCTILE)
        return sqrt((double)dx * dx + (double)dy * dy + (double)dz * dz);
    const int32_t more = MAX(dx, dy);
    const int32_t less = MIN(dx, dy);
    if (shape == SHAPE_FLAT)
        return more + (SEARCH_ROOT_2 - 1) * less;
    return MAX(more, dz) + (SEARCH_ROOT_2 - 1) * MAX(less, MIN(more, dz)) +
           (SEARCH_ROOT_3 - SEARCH_ROOT_2) * MIN(less, dz);
}

/* The estimate from a position. `heuristic` must equal the estimate's own; it is a parameter so that a hot
 * loop can pass a constant. */
SPECIALISED double estimate_by(const struct estimate *estimate, enum heuristic heuristic, enum shape shape,
                               maze_point at) {
    if (heuristic == HEURISTIC_ZERO)
        return 0;
    double least = distance_to_box(heuristic, shape, at, &estimate->boxes[0]);
    for (size_t i = 1; i < estimate->box_count; i++) {
        const double distance = distance_to_box(heuristic, shape, at, &estimate->boxes[i]);
        least = MIN(least, distance);
    }
    return least * estimate->scale;
}

SPECIALISED double estimate_from(const struct estimate *estimate, const struct space *space, enum shape shape,
                                 node_id node) {
    if (estimate->heuristic == HEURISTIC_ZERO)
        return 0;
    return estimate_by(estimate, estimate->heuristic, shape, space_position(space, shape, node));
}

#endif
