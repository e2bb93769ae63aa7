/* The trail of a search: which nodes it has visited, and by which way it arrived at each. Where nodes have
 * few ways, as on a flat grid, that takes five bits per node: a mark of four bits, and one bit
 * in a bitmap. */
#ifndef SOLVERS_TRAIL_H
#define SOLVERS_TRAIL_H

#include "model/problem.h"

/* A mark is START_MARK, or FIRST_WAY_MARK plus the way of the arc by which the node was reached. */
enum { START_MARK, FIRST_WAY_MARK };

struct trail {
    const struct space *space;
    bool has_small_marks; /* two marks to a byte, instead of a uint32_t each */
    /* On one floor, the ways between the diagonals and a portal's are not used. A small mark keeps only its
     * low four bits, and this is what the marks after that gap lose. */
    uint32_t lost_bits;
    LIST(uint8_t) marks; /* never cleared, so only the marks of visited nodes mean anything */
    LIST(uint8_t) visited;
    LIST(uint8_t) claimed;   /* on a flat grid, the cells that need not be queued again */
    node_id lowest, highest; /* the range of the visited nodes, which is all that a reset clears */
    uint32_t claim_reach;    /* how far outside that range a claimed cell may lie */
};

/* Empties the trail, at a cost that depends on the range of nodes that the last search visited. */
bool trail_reset(struct trail *trail, struct pool *pool, const struct space *space);
/* Makes `claimed` ready, after a reset. */
bool trail_begin_claims(struct trail *trail, struct pool *pool);
/* Appends the path between a node and the end that it was reached from, by a search in that direction. */
bool trail_append(const struct trail *trail, node_id node, enum direction direction, struct path *path);
/* Marks the result as solved, and stores in it the path by which a forward search reached `node`. */
bool trail_finish(const struct trail *trail, node_id node, struct result *result);

static inline bool trail_has(const struct trail *trail, node_id node) {
    return bit_at(trail->visited.items, node);
}

SPECIALISED uint32_t trail_mark(const struct trail *trail, enum shape shape, node_id node) {
    assert(trail_has(trail, node));
    if (shape == SHAPE_FLAT || trail->has_small_marks) {
        const uint32_t small = trail->marks.items[node / 2] >> node % 2 * 4 & 15U;
        return shape == SHAPE_FLAT || small < FIRST_WAY_MARK + FIRST_CLIMB ? small : small | trail->lost_bits;
    }
    uint32_t mark = 0;
    memcpy(&mark, trail->marks.items + sizeof mark * node, sizeof mark);
    return mark;
}

/* Claims a cell, without a branch. The cell must be visited or beside a visited cell, so that a reset
 * clears it. */
static inline void trail_claim_if(struct trail *trail, node_id node, bool is_claimed) {
    trail->claimed.items[node / 8] |= (uint8_t)((unsigned)is_claimed << node % 8);
}

SPECIALISED void trail_set(struct trail *trail, enum shape shape, node_id node, uint32_t mark) {
    assert(!trail_has(trail, node));
    trail->lowest = MIN(trail->lowest, node);
    trail->highest = MAX(trail->highest, node);
    set_bit(trail->visited.items, node);
    if (shape == SHAPE_FLAT || trail->has_small_marks) {
        uint8_t *pair = &trail->marks.items[node / 2];
        *pair = (uint8_t)((*pair & 0xf0U >> node % 2 * 4) | (shape == SHAPE_FLAT ? mark : mark & 15)
                                                                << node % 2 * 4);
    } else {
        memcpy(trail->marks.items + sizeof mark * node, &mark, sizeof mark);
    }
}

/* A bit for each move from a cell of a flat grid that leads to a set bit. It loads a byte at a time,
 * because a wider load would have to wait for a byte that was stored just before. */
SPECIALISED uint32_t ways_to_set_bits(const struct space *space, const uint8_t *bits, node_id node) {
    uint32_t mask = 0;
    for (way_id way = NORTH; way <= WEST; way++)
        mask |= (uint32_t)bit_at(bits, node + space->offsets[way]) << way;
    for (way_id way = NORTH_EAST; space->diagonals && way <= NORTH_WEST; way++)
        mask |= (uint32_t)bit_at(bits, node + space->offsets[way]) << way;
    return mask;
}

/* Begins a walk over the arcs between a node and the nodes not yet visited. trail_next gives each
 * arc in turn. */
SPECIALISED struct arcs trail_onward(const struct trail *trail, enum shape shape, node_id node,
                                     enum direction direction) {
    struct arcs arcs = arcs_of(trail->space, shape, node, direction);
    if (shape == SHAPE_FLAT)
        arcs.ways.mask &= ~ways_to_set_bits(trail->space, trail->visited.items, node);
    return arcs;
}

SPECIALISED bool trail_next(const struct trail *trail, struct arcs *arcs, struct arc *arc) {
    while (arcs_next(arcs, arc))
        if (arcs->shape == SHAPE_FLAT || !trail_has(trail, arc->to))
            return true;
    return false;
}

#endif
