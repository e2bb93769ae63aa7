/* The trail of a one-way search: which nodes it has visited, and by which way it arrived at each. On a flat
 * grid that is five bits for each cell touched: a mark of four, and one in a bitmap, from which all the
 * unvisited neighbours of a cell are read at once. */
#ifndef SOLVERS_TRAIL_H
#define SOLVERS_TRAIL_H

#include "model/search.h"

/* A mark is one of these, or FIRST_WAY_MARK plus the way of arrival. */
enum { UNVISITED, START_MARK, FIRST_WAY_MARK };

bool trail_reset(maze_search *search, enum shape shape);

SPECIALISED uint32_t trail_mark(const maze_search *search, enum shape shape, node_id node) {
    if (shape == SHAPE_FLAT)
        return *(const uint8_t *)node_map_find(&search->trail, node / 2, 1) >> node % 2 * 4 & 15U;
    return *(const uint32_t *)node_map_find(&search->trail, node, sizeof(uint32_t));
}

SPECIALISED bool trail_has(const maze_search *search, enum shape shape, node_id node) {
    return shape == SHAPE_FLAT ? bit_at(search->visited.items, node)
                               : trail_mark(search, shape, node) != UNVISITED;
}

/* For a node that has not been visited. */
SPECIALISED bool trail_set(maze_search *search, enum shape shape, node_id node, uint32_t value) {
    void *mark = shape == SHAPE_FLAT ? node_map_claim(&search->trail, node / 2, 1)
                                     : node_map_claim(&search->trail, node, sizeof value);
    if (!mark)
        return false;
    if (shape == SHAPE_FLAT) {
        *(uint8_t *)mark |= (uint8_t)(value << node % 2 * 4);
        set_bit(search->visited.items, node);
    } else {
        *(uint32_t *)mark = value;
    }
    return true;
}

/* With trail_next, the arcs from a node to those not yet visited. */
SPECIALISED struct arcs trail_onward(const maze_search *search, enum shape shape, node_id node) {
    struct arcs arcs = arcs_of(&search->space, shape, node, FORWARD);
    if (shape == SHAPE_FLAT) {
        /* A byte at a time: a wider load would have to wait for the byte that was stored just now. */
        const uint8_t *visited = search->visited.items;
        uint32_t mask = 0;
        for (way_id way = NORTH; way <= WEST; way++)
            mask |= (uint32_t)bit_at(visited, node + search->space.offsets[way]) << way;
        for (way_id way = NORTH_EAST; search->space.diagonals && way <= NORTH_WEST; way++)
            mask |= (uint32_t)bit_at(visited, node + search->space.offsets[way]) << way;
        arcs.ways.mask &= ~mask;
    }
    return arcs;
}

SPECIALISED bool trail_next(const maze_search *search, struct arcs *arcs, struct arc *arc) {
    while (arcs_next(arcs, arc))
        if (arcs->shape == SHAPE_FLAT || !trail_has(search, arcs->shape, arc->to))
            return true;
    return false;
}

/* Ends the search with the path that the trail holds to `node`. */
bool trail_finish(maze_search *search, enum shape shape, node_id node);

#endif
