#include "model/estimate.h"

struct box box_around(const struct space *space, struct node_set nodes) {
    assert(nodes.count > 0);
    struct box box = {{INT32_MAX, INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN, INT32_MIN}};
    for (size_t i = 0; i < nodes.count; i++) {
        const maze_point at = space_position(space, SHAPE_ANY, nodes.items[i]);
        box.low = (maze_point){MIN(box.low.x, at.x), MIN(box.low.y, at.y), MIN(box.low.z, at.z)};
        box.high = (maze_point){MAX(box.high.x, at.x), MAX(box.high.y, at.y), MAX(box.high.z, at.z)};
    }
    return box;
}

const struct choice *heuristic_choice(size_t index) {
    static const struct choice heuristics[] = {
        [HEURISTIC_AUTO] = {"auto", .summary = "the tightest that never overestimates"},
        [HEURISTIC_MANHATTAN] = {"manhattan", .summary = "|dx| + |dy|; overestimates with diagonals"},
        [HEURISTIC_OCTILE] = {"octile", .summary = "diagonals, then straight on"},
        [HEURISTIC_EUCLIDEAN] = {"euclidean", .summary = "the straight line"},
        [HEURISTIC_ZERO] = {"zero", .summary = "no guess"},
    };
    return index < COUNT_OF(heuristics) ? &heuristics[index] : NULL;
}

static enum heuristic tightest_heuristic(const struct space *space) {
    if (space_promises(space, IS_LATTICE))
        return space->diagonals ? HEURISTIC_OCTILE : HEURISTIC_MANHATTAN;
    return space_promises(space, HAS_POSITIONS) ? HEURISTIC_EUCLIDEAN : HEURISTIC_ZERO;
}

void estimate_set_up(struct estimate *estimate, const struct space *space, enum heuristic heuristic,
                     struct node_set targets) {
    if (heuristic == HEURISTIC_AUTO)
        heuristic = tightest_heuristic(space);
    estimate->heuristic = targets.count ? heuristic : HEURISTIC_ZERO;
    estimate->scale = space->cost_per_distance;
    /* The true length of a diagonal is a hair more than the search pays for it. */
    if (heuristic == HEURISTIC_EUCLIDEAN)
        estimate->scale *= 1 - 0x1p-32;

    const size_t per_box = (targets.count + MOST_BOXES - 1) / MOST_BOXES;
    estimate->box_count = 0;
    for (size_t i = 0; i < targets.count && heuristic != HEURISTIC_ZERO; i += per_box) {
        const struct box box =
            box_around(space, (struct node_set){targets.items + i, MIN(per_box, targets.count - i)});
        /* The headings of one cell are several targets in one place. */
        if (i == 0 || memcmp(&box, &estimate->boxes[estimate->box_count - 1], sizeof box) != 0)
            estimate->boxes[estimate->box_count++] = box;
    }
}

bool heuristic_check(const struct space *space, enum heuristic heuristic, maze_message *error) {
    if (heuristic == HEURISTIC_AUTO || heuristic == HEURISTIC_ZERO || space_promises(space, IS_LATTICE))
        return true;
    if (heuristic != HEURISTIC_EUCLIDEAN)
        return FAIL(error, MAZE_BAD_OPTION, "--heuristic=%s makes no sense in a graph",
                    heuristic_choice(heuristic)->name);
    if (!space_promises(space, HAS_POSITIONS))
        return FAIL(error, MAZE_BAD_OPTION, "--heuristic=euclidean needs --coordinates=FILE in a graph");
    return true;
}

bool heuristic_is_admissible(const struct space *space, enum heuristic heuristic) {
    return heuristic != HEURISTIC_MANHATTAN || !space->diagonals;
}
