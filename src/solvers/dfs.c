/* Depth-first search. It needs no stack: the trail says how to back up, and which way to try next. */
#include "solvers/solver.h"
#include "solvers/trail.h"

SPECIALISED bool depth_first(maze_search *search, enum shape shape) {
    if (!trail_reset(search, shape))
        return false;
    node_id node = search->starts.items[0];
    uint32_t mark = START_MARK;
    for (size_t depth = 0;; depth++) {
        if (!trail_set(search, shape, node, mark))
            return false;
        search->expanded++;
        search_report(search, shape, MAZE_EVENT_EXPLORED, node, (double)depth);
        if (search_is_goal(search, node))
            return trail_finish(search, shape, node);

        struct arcs arcs = trail_onward(search, shape, node);
        struct arc arc;
        for (; !trail_next(search, &arcs, &arc); depth--) {
            if (mark == START_MARK)
                return true;
            const way_id tried = mark - FIRST_WAY_MARK;
            node = space_retrace(&search->space, shape, node, tried);
            mark = trail_mark(search, shape, node);
            arcs = trail_onward(search, shape, node);
            arcs_skip_through(&arcs, tried);
        }
        node = arc.to;
        mark = FIRST_WAY_MARK + arc.way;
    }
}

bool solve_by_dfs(maze_search *search) {
    return search_is_flat(search) ? depth_first(search, SHAPE_FLAT) : depth_first(search, SHAPE_ANY);
}
