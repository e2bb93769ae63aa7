#include "engine/flood.h"

bool flood_begin(struct flood *flood, struct pool *pool, const struct space *space, struct node_set starts,
                 double limit) {
    if (flood->reached)
        memset(flood->is_reached.items + flood->lowest / 8, 0, flood->highest / 8 - flood->lowest / 8 + 1);
    flood->pool = pool;
    flood->space = space;
    flood->limit = limit;
    flood->reached = 0;
    flood->lowest = UINT32_MAX;
    flood->highest = NO_NODE;
    flood->has_failed = !LIST_RESERVE_ZEROED(pool, &flood->is_reached, space->nodes / 8 + sizeof(uint64_t)) ||
                        (flood->keeps_costs && !LIST_RESERVE_ZEROED(pool, &flood->costs, space->nodes));
    frontier_reset(&flood->frontier, pool, 0, key_steps_in(space, false));
    flood->frontier.closed = flood->is_reached.items;
    for (size_t i = 0; i < starts.count && !flood->has_failed; i++)
        flood_offer(flood, starts.items[i], 0);
    return !flood->has_failed;
}

bool flood_next(struct flood *flood, struct entry *entry) {
    enum pop pop = POP_FAILED;
    while (!flood->has_failed && (pop = frontier_pop(&flood->frontier, entry)) == POP_DONE) {
        if (flood_has(flood, entry->node))
            continue;
        set_bit(flood->is_reached.items, entry->node);
        flood->lowest = MIN(flood->lowest, entry->node);
        flood->highest = MAX(flood->highest, entry->node);
        flood->reached++;
        if (flood->keeps_costs)
            flood->costs.items[entry->node] = entry->key;
        return true;
    }
    flood->has_failed = pop == POP_FAILED;
    return false;
}

SPECIALISED void spread(struct flood *flood, enum shape shape, struct entry entry) {
    struct arcs arcs = arcs_of(flood->space, shape, entry.node, FORWARD);
    for (struct arc arc; arcs_next(&arcs, &arc);)
        flood_offer(flood, arc.to, entry.key + arc.cost);
}

void flood_spread(struct flood *flood, struct entry entry) {
    if (shape_of(flood->space) == SHAPE_FLAT)
        spread(flood, SHAPE_FLAT, entry);
    else
        spread(flood, SHAPE_ANY, entry);
}
