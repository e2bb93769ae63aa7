/* Dijkstra's search a step at a time, for the parts of the engine that need to steer it. The work and the
 * memory that it touches depend on how far it goes, not on the size of the space.
 *
 *     for (struct entry entry; flood_next(flood, &entry);)
 *         flood_spread(flood, entry);
 *     return !flood->has_failed;
 */
#ifndef ENGINE_FLOOD_H
#define ENGINE_FLOOD_H

#include "model/frontier.h"
#include "model/problem.h"

/* It begins as all zeros, and may be used again and again, with one pool. */
struct flood {
    struct pool *pool;
    const struct space *space;
    double limit;     /* no dearer node is reached */
    bool keeps_costs; /* for flood_cost; the caller sets it before the flood begins */
    bool has_failed;  /* memory ran out, so it has ended early */
    uint64_t reached; /* nodes, since it began */

    struct frontier frontier;
    /* If every arc into a node costs the same, the first offer is the cheapest, and closes it to others. */
    bool closes_early;
    LIST(uint8_t) is_closed;
    LIST(double) costs;
    node_id lowest, highest; /* of the nodes that were closed, so that only so much need be cleared */
};

bool flood_begin(struct flood *flood, struct pool *pool, const struct space *space, struct node_set starts,
                 double limit);
/* Reaches the cheapest node that waits, whose key is its cost. False if there is none. */
bool flood_next(struct flood *flood, struct entry *entry);
/* Offers every arc out of a node that has just been reached. */
void flood_spread(struct flood *flood, struct entry entry);

/* Whether a node has been reached or, in a flood that was left unfinished, is sure to be. */
static inline bool flood_has(const struct flood *flood, node_id node) {
    return bit_at(flood->is_closed.items, node);
}

static inline void flood_close(struct flood *flood, node_id node, double cost) {
    set_bit(flood->is_closed.items, node);
    flood->lowest = MIN(flood->lowest, node);
    flood->highest = MAX(flood->highest, node);
    if (flood->keeps_costs)
        flood->costs.items[node] = cost;
}

static inline void flood_offer(struct flood *flood, node_id node, double cost) {
    if (cost > flood->limit || flood_has(flood, node))
        return;
    if (flood->closes_early)
        flood_close(flood, node, cost);
    if (!frontier_push(&flood->frontier, (struct entry){cost, node, 0}))
        flood->has_failed = true;
}

static inline double flood_cost(const struct flood *flood, node_id node) {
    assert(flood->keeps_costs && flood_has(flood, node));
    return flood->costs.items[node];
}

#endif
