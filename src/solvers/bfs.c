/* Breadth-first search, a layer at a time, so that its queue is never longer than two layers. */
#include "solvers/solver.h"
#include "solvers/trail.h"

SPECIALISED bool visit(maze_search *search, enum shape shape, node_list *layer, node_id node, uint32_t mark) {
    search_report(search, shape, MAZE_EVENT_FRONTIER, node, 0);
    return trail_set(search, shape, node, mark) && LIST_PUSH(&search->pool, layer, node);
}

SPECIALISED bool breadth_first(maze_search *search, enum shape shape) {
    node_list *layer = &search->layers[0];
    node_list *next = &search->layers[1];
    layer->count = 0;
    if (!trail_reset(search, shape) || !visit(search, shape, layer, search->starts.items[0], START_MARK))
        return false;

    for (size_t depth = 0; layer->count; depth++) {
        next->count = 0;
        for (size_t i = 0; i < layer->count; i++) {
            const node_id node = layer->items[i];
            search_report(search, shape, MAZE_EVENT_EXPLORED, node, (double)depth);
            if (RARELY(search_is_goal(search, node))) {
                search->expanded += i + 1;
                return trail_finish(search, shape, node);
            }
            struct arcs arcs = trail_onward(search, shape, node, trail_mark(search, shape, node));
            for (struct arc arc; arcs_next(&arcs, &arc);)
                if (trail_mark(search, shape, arc.to) == UNVISITED &&
                    !visit(search, shape, next, arc.to, FIRST_WAY_MARK + arc.way))
                    return false;
        }
        search->expanded += layer->count;
        node_list *const done = layer;
        layer = next;
        next = done;
    }
    return true;
}

bool solve_by_bfs(maze_search *search) {
    return search_is_flat(search) ? breadth_first(search, SHAPE_FLAT) : breadth_first(search, SHAPE_ANY);
}
