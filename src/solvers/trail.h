/* The trail of a one-way search: which nodes it has visited, and by which way it arrived at each. On a flat
 * grid that is a byte for each cell touched. */
#ifndef SOLVERS_TRAIL_H
#define SOLVERS_TRAIL_H

#include "core/search.h"

/* A mark is one of these, or FIRST_WAY_MARK plus the way of arrival. */
enum { UNVISITED, START_MARK, FIRST_WAY_MARK };

SPECIALISED size_t mark_size(enum shape shape) {
    return shape == SHAPE_FLAT ? sizeof(uint8_t) : sizeof(uint32_t);
}

SPECIALISED bool trail_reset(maze_search *search, enum shape shape) {
    return node_map_reset(&search->maps[0], &search->pool, search->space.nodes, mark_size(shape));
}

SPECIALISED uint32_t trail_mark(const maze_search *search, enum shape shape, node_id node) {
    const void *mark = node_map_find(&search->maps[0], node, mark_size(shape));
    return shape == SHAPE_FLAT ? *(const uint8_t *)mark : *(const uint32_t *)mark;
}

SPECIALISED bool trail_set(maze_search *search, enum shape shape, node_id node, uint32_t value) {
    void *mark = node_map_claim(&search->maps[0], node, mark_size(shape));
    if (!mark)
        return false;
    if (shape == SHAPE_FLAT)
        *(uint8_t *)mark = (uint8_t)value;
    else
        *(uint32_t *)mark = value;
    return true;
}

/* The arcs worth following from a node that has this mark. */
SPECIALISED struct arcs trail_onward(const maze_search *search, enum shape shape, node_id node,
                                     uint32_t mark) {
    struct arcs arcs = arcs_of(&search->space, shape, node, FORWARD);
    if (mark != START_MARK)
        arcs_skip_return(&arcs, mark - FIRST_WAY_MARK);
    return arcs;
}

/* Ends the search with the path that the trail holds to `node`. */
SPECIALISED bool trail_finish(maze_search *search, enum shape shape, node_id node) {
    for (uint32_t mark = 0; (mark = trail_mark(search, shape, node)) != START_MARK;) {
        if (!path_push(&search->path, mark - FIRST_WAY_MARK))
            return false;
        node = space_retrace(&search->space, shape, node, mark - FIRST_WAY_MARK);
    }
    path_reverse_from(&search->path, 0);
    search->path.start = node;
    search->outcome = MAZE_SOLVED;
    return true;
}

#endif
