#include "model/estimate.h"

#include "model/puzzle.h"

struct bounds bounds_of_nodes(const struct space *space, struct node_set nodes) {
    assert(nodes.count > 0);
    struct bounds box = {{INT32_MAX, INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN, INT32_MIN}};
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

static void add_boxes(struct estimate *estimate, const struct space *space, struct node_set nodes,
                      size_t most) {
    const size_t per_box = (nodes.count + most - 1) / most;
    for (size_t i = 0; i < nodes.count; i += per_box) {
        const struct bounds box =
            bounds_of_nodes(space, (struct node_set){nodes.items + i, MIN(per_box, nodes.count - i)});
        /* With headings, one cell is several targets, which would otherwise give several equal boxes. */
        if (i == 0 || memcmp(&box, &estimate->boxes[estimate->box_count - 1], sizeof box) != 0)
            estimate->boxes[estimate->box_count++] = box;
    }
}

/* When the maze wraps round, each box can also be reached across an edge, as if it had a copy one width or
 * height away. Only the copy beyond the edge that is further from the box can be nearer than
 * the box itself. */
static void add_wrapped_copies(struct estimate *estimate, int32_t width, int32_t height) {
    const size_t count = estimate->box_count;
    for (size_t i = 0; i < count; i++) {
        const struct bounds box = estimate->boxes[i];
        const int32_t dx = box.low.x + box.high.x < width ? width : -width;
        const int32_t dy = box.low.y + box.high.y < height ? height : -height;
        estimate->boxes[estimate->box_count++] = (struct bounds){
            {box.low.x + dx, box.low.y + dy, box.low.z}, {box.high.x + dx, box.high.y + dy, box.high.z}};
    }
}

/* A portal may lead anywhere, so each counts as a target too. */
static void add_boxes_in_puzzle(struct estimate *estimate, const struct space *space,
                                struct node_set targets) {
    const struct space *cells = innermost_space(space);
    const struct puzzle *puzzle = cells->puzzle;
    const size_t most = (size_t)MOST_BOXES >> (puzzle->wraps_x + puzzle->wraps_y);
    add_boxes(estimate, space, targets, most);
    add_boxes(estimate, cells, (struct node_set){puzzle->portals.items, puzzle->portals.count}, most);
    if (puzzle->wraps_x)
        add_wrapped_copies(estimate, cells->grid.width, 0);
    if (puzzle->wraps_y)
        add_wrapped_copies(estimate, 0, cells->grid.height);
}

void estimate_set_up(struct estimate *estimate, const struct space *space, enum heuristic heuristic,
                     struct node_set targets) {
    if (heuristic == HEURISTIC_AUTO)
        heuristic = tightest_heuristic(space);
    estimate->heuristic = targets.count ? heuristic : HEURISTIC_ZERO;
    estimate->scale = space->cost_per_distance;
    /* A search pays SEARCH_ROOT_2 for a diagonal, which is slightly less than its true length, so the
     * estimate is shrunk to stay admissible. */
    if (heuristic == HEURISTIC_EUCLIDEAN)
        estimate->scale *= 1 - 0x1p-32;

    estimate->box_count = 0;
    if (estimate->heuristic == HEURISTIC_ZERO)
        return;
    if (innermost_space(space)->puzzle)
        add_boxes_in_puzzle(estimate, space, targets);
    else
        add_boxes(estimate, space, targets, MOST_BOXES);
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
