/* Clears a trail, and follows its marks back to make a path. */
#include "solvers/trail.h"

static void clear_bitmaps(struct trail *trail) {
    if (trail->lowest > trail->highest || trail->highest == NO_NODE)
        return;
    memset(trail->visited.items + trail->lowest / 8, 0, trail->highest / 8 - trail->lowest / 8 + 1);
    const size_t first = (trail->lowest - trail->claim_reach) / 8;
    if (trail->claim_reach)
        memset(trail->claimed.items + first, 0, (trail->highest + trail->claim_reach) / 8 - first + 1);
}

bool trail_reset(struct trail *trail, struct pool *pool, const struct space *space) {
    clear_bitmaps(trail);
    trail->lowest = UINT32_MAX;
    trail->highest = NO_NODE;
    trail->claim_reach = 0;
    trail->space = space;
    _Static_assert(PORTAL_WAY - 16 >= FIRST_CLIMB, "in four bits, a portal's mark differs from a move's");
    trail->lost_bits = space->way_count > PORTAL_WAY && !innermost_space(space)->grid.layer ? 16 : 0;
    trail->has_small_marks = space->way_count && FIRST_WAY_MARK + space->way_count <= 16 + trail->lost_bits;
    const uint64_t mark_bytes =
        trail->has_small_marks ? space->nodes / 2 + 1 : (uint64_t)space->nodes * sizeof(uint32_t);
    return LIST_RESERVE_ZEROED(pool, &trail->marks, (size_t)MIN(mark_bytes, SIZE_MAX)) &&
           LIST_RESERVE_ZEROED(pool, &trail->visited, space->nodes / 8 + sizeof(uint64_t));
}

bool trail_begin_claims(struct trail *trail, struct pool *pool) {
    assert(space_promises(trail->space, IS_FLAT));
    trail->claim_reach = trail->space->grid.stride;
    return LIST_RESERVE_ZEROED(pool, &trail->claimed, trail->space->nodes / 8 + sizeof(uint64_t));
}

SPECIALISED bool follow(const struct trail *trail, enum shape shape, node_id node, enum direction direction,
                        struct path *path) {
    const size_t first = path_steps(path);
    for (uint32_t mark = trail_mark(trail, shape, node); mark != START_MARK;
         mark = trail_mark(trail, shape, node)) {
        const way_id way = mark - FIRST_WAY_MARK;
        if (!path_push(path, way))
            return false;
        node = direction == FORWARD ? space_retrace(trail->space, shape, node, way)
                                    : space_step(trail->space, node, way);
    }
    if (direction == FORWARD)
        path_reverse_from(path, first);
    if (direction == FORWARD && first == 0)
        path->start = node;
    return true;
}

bool trail_append(const struct trail *trail, node_id node, enum direction direction, struct path *path) {
    return space_promises(trail->space, IS_FLAT) ? follow(trail, SHAPE_FLAT, node, direction, path)
                                                 : follow(trail, SHAPE_ANY, node, direction, path);
}

bool trail_finish(const struct trail *trail, node_id node, struct result *result) {
    result->outcome = MAZE_SOLVED;
    return trail_append(trail, node, FORWARD, &result->path);
}
