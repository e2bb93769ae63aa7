/* The trail of a search: which nodes it has visited, and by which way it arrived at each. On a flat grid that
 * is five bits for each cell touched: a mark of four, and one in a bitmap, from which all the unvisited
 * neighbours of a cell are read at once. */
#ifndef SOLVERS_TRAIL_H
#define SOLVERS_TRAIL_H

#include "model/node_map.h"
#include "model/result.h"

/* A mark is one of these, or FIRST_WAY_MARK plus the way of arrival. */
enum { UNVISITED, START_MARK, FIRST_WAY_MARK };

struct trail {
    const struct space *space;
    struct node_map marks;
    LIST(uint8_t) visited; /* only for SHAPE_FLAT */
};

/* Empties it, at a cost that depends on what the last search touched and not on the size of the space. */
bool trail_reset(struct trail *trail, struct pool *pool, const struct space *space, enum shape shape);

SPECIALISED uint32_t trail_mark(const struct trail *trail, enum shape shape, node_id node) {
    if (shape == SHAPE_FLAT)
        return *(const uint8_t *)node_map_find(&trail->marks, node / 2, 1) >> node % 2 * 4 & 15U;
    return *(const uint32_t *)node_map_find(&trail->marks, node, sizeof(uint32_t));
}

SPECIALISED bool trail_has(const struct trail *trail, enum shape shape, node_id node) {
    return shape == SHAPE_FLAT ? bit_at(trail->visited.items, node)
                               : trail_mark(trail, shape, node) != UNVISITED;
}

SPECIALISED bool trail_set(struct trail *trail, enum shape shape, node_id node, uint32_t value) {
    assert(!trail_has(trail, shape, node));
    void *mark = shape == SHAPE_FLAT ? node_map_claim(&trail->marks, node / 2, 1)
                                     : node_map_claim(&trail->marks, node, sizeof value);
    if (!mark)
        return false;
    if (shape == SHAPE_FLAT) {
        *(uint8_t *)mark |= (uint8_t)(value << node % 2 * 4);
        set_bit(trail->visited.items, node);
    } else {
        *(uint32_t *)mark = value;
    }
    return true;
}

/* With trail_next, the arcs from a node to those not yet visited. */
SPECIALISED struct arcs trail_onward(const struct trail *trail, enum shape shape, node_id node) {
    const struct space *space = trail->space;
    struct arcs arcs = arcs_of(space, shape, node, FORWARD);
    if (shape == SHAPE_FLAT) {
        /* A byte at a time: a wider load would have to wait for the byte that was stored just now. */
        const uint8_t *visited = trail->visited.items;
        uint32_t mask = 0;
        for (way_id way = NORTH; way <= WEST; way++)
            mask |= (uint32_t)bit_at(visited, node + space->offsets[way]) << way;
        for (way_id way = NORTH_EAST; space->diagonals && way <= NORTH_WEST; way++)
            mask |= (uint32_t)bit_at(visited, node + space->offsets[way]) << way;
        arcs.ways.mask &= ~mask;
    }
    return arcs;
}

SPECIALISED bool trail_next(const struct trail *trail, struct arcs *arcs, struct arc *arc) {
    while (arcs_next(arcs, arc))
        if (arcs->shape == SHAPE_FLAT || !trail_has(trail, arcs->shape, arc->to))
            return true;
    return false;
}

/* Solves the result with the path that the trail holds to `node`. */
bool trail_finish(const struct trail *trail, enum shape shape, node_id node, struct result *result);

#endif
