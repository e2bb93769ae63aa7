#include "engine/flood.h"

#include "solvers/trail.h"

bool flood_begin(struct flood *flood, struct pool *pool, const struct space *space, struct node_set starts,
                 double limit) {
    if (flood->highest != NO_NODE)
        memset(flood->is_closed.items + flood->lowest / 8, 0, flood->highest / 8 - flood->lowest / 8 + 1);
    flood->pool = pool;
    flood->space = space;
    flood->limit = limit;
    flood->reached = 0;
    flood->lowest = UINT32_MAX;
    flood->highest = NO_NODE;
    flood->has_failed = !LIST_RESERVE_ZEROED(pool, &flood->is_closed, space->nodes / 8 + sizeof(uint64_t)) ||
                        (flood->keeps_costs && !LIST_RESERVE_ZEROED(pool, &flood->costs, space->nodes));
    frontier_reset(&flood->frontier, pool, 0, key_steps_in(space, false));
    flood->closes_early =
        space_promises(space, IS_UNIFORM) || (space_promises(space, IS_GRID) && !space->diagonals);
    flood->frontier.closed = flood->closes_early ? NULL : flood->is_closed.items;
    for (size_t i = 0; i < starts.count && !flood->has_failed; i++)
        flood_offer(flood, starts.items[i], 0);
    return !flood->has_failed;
}

bool flood_next(struct flood *flood, struct entry *entry) {
    enum pop pop = POP_FAILED;
    while (!flood->has_failed && (pop = frontier_pop(&flood->frontier, entry)) == POP_DONE) {
        if (!flood->closes_early && flood_has(flood, entry->node))
            continue;
        if (!flood->closes_early)
            flood_close(flood, entry->node, entry->key);
        flood->reached++;
        return true;
    }
    flood->has_failed = pop == POP_FAILED;
    return false;
}

SPECIALISED void spread(struct flood *flood, enum shape shape, struct entry entry) {
    struct arcs arcs = arcs_of(flood->space, shape, entry.node, FORWARD);
    if (shape == SHAPE_FLAT)
        arcs.ways.mask &= ~ways_to_set_bits(flood->space, flood->is_closed.items, entry.node);
    for (struct arc arc; arcs_next(&arcs, &arc);)
        flood_offer(flood, arc.to, entry.key + arc.cost);
}

void flood_spread(struct flood *flood, struct entry entry) {
    if (shape_of(flood->space) == SHAPE_FLAT)
        spread(flood, SHAPE_FLAT, entry);
    else
        spread(flood, SHAPE_ANY, entry);
}
