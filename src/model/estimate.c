#include "model/estimate.h"

static void box_include(struct box *box, maze_point at) {
    box->low = (maze_point){MIN(box->low.x, at.x), MIN(box->low.y, at.y), MIN(box->low.z, at.z)};
    box->high = (maze_point){MAX(box->high.x, at.x), MAX(box->high.y, at.y), MAX(box->high.z, at.z)};
}

void estimate_set_up(struct estimate *estimate, const struct space *space, enum heuristic heuristic,
                     const node_id *targets, size_t count) {
    if (heuristic == HEURISTIC_AUTO && space->graph)
        heuristic = space->graph->positions ? HEURISTIC_EUCLIDEAN : HEURISTIC_ZERO;
    if (heuristic == HEURISTIC_AUTO)
        heuristic = space->diagonals ? HEURISTIC_OCTILE : HEURISTIC_MANHATTAN;
    estimate->heuristic = heuristic;
    estimate->scale = space->graph ? space->graph->cost_per_distance : space->cheapest;
    /* The true length of a diagonal is a hair more than the search pays for it. */
    if (heuristic == HEURISTIC_EUCLIDEAN)
        estimate->scale *= 1 - 0x1p-32;

    const size_t per_box = (count + MOST_BOXES - 1) / MOST_BOXES;
    estimate->box_count = 0;
    for (size_t i = 0; i < count; i++) {
        const maze_point at = position_in(space, SHAPE_ANY, targets[i]);
        if (i % per_box == 0)
            estimate->boxes[estimate->box_count++] = (struct box){at, at};
        box_include(&estimate->boxes[estimate->box_count - 1], at);
    }
}

bool heuristic_is_admissible(const struct space *space, enum heuristic heuristic) {
    return heuristic != HEURISTIC_MANHATTAN || !space->diagonals;
}
