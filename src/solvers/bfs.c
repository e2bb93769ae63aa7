/* Breadth-first search, a layer at a time, so that its queue is never longer than two layers. */
#include "solvers/family_tree.h"
#include "solvers/solver.h"
#include "solvers/trail.h"

/* How a search remembers its way back: by a trail, or on a flat grid by a family tree of this many moves. */
enum { BY_TRAIL = 0 };

static bool visit(maze_search *search, node_list *layer, node_id node, uint32_t mark) {
    search_report(search, SHAPE_ANY, MAZE_EVENT_FRONTIER, node, 0);
    return trail_set(search, SHAPE_ANY, node, mark) && LIST_PUSH(&search->pool, layer, node);
}

static bool expand_by_trail(maze_search *search, const node_id *nodes, size_t count, node_list *next,
                            size_t depth) {
    for (size_t i = 0; i < count; i++) {
        search_report(search, SHAPE_ANY, MAZE_EVENT_EXPLORED, nodes[i], (double)depth);
        struct arcs arcs = trail_onward(search, SHAPE_ANY, nodes[i]);
        for (struct arc arc; trail_next(search, &arcs, &arc);)
            if (!visit(search, next, arc.to, FIRST_WAY_MARK + arc.way))
                return false;
    }
    return true;
}

static inline size_t count_before_goal(const maze_search *search, const node_list *layer) {
    const node_id lowest = search->goals.items[0];
    const node_id spread = search->goals.items[search->goals.count - 1] - lowest;
    size_t count = 0;
    while (count < layer->count &&
           (layer->items[count] - lowest > spread || !search_is_goal(search, layer->items[count])))
        count++;
    return count;
}

SPECIALISED bool breadth_first(maze_search *search, unsigned moves) {
    node_list *layer = &search->layers[0];
    node_list *next = &search->layers[1];
    const node_id start = search->starts.items[0];
    layer->count = 0;
    if (!(moves == BY_TRAIL ? trail_reset(search, SHAPE_ANY) && visit(search, layer, start, START_MARK)
                            : family_tree_begin(search) && LIST_PUSH(&search->pool, layer, start)))
        return false;

    for (size_t depth = 0; layer->count; depth++) {
        const size_t count = count_before_goal(search, layer);
        next->count = 0;
        if (!(moves == BY_TRAIL ? expand_by_trail(search, layer->items, count, next, depth)
                                : family_tree_expand(search, moves, layer->items, count, next)))
            return false;
        search->expanded += count;
        if (count < layer->count) {
            search->expanded++;
            search_report(search, SHAPE_ANY, MAZE_EVENT_EXPLORED, layer->items[count], (double)depth);
            return moves == BY_TRAIL ? trail_finish(search, SHAPE_ANY, layer->items[count])
                                     : family_tree_finish(search, moves);
        }
        node_list *const done = layer;
        layer = next;
        next = done;
    }
    return true;
}

bool solve_by_bfs(maze_search *search) {
    if (!search_is_flat(search))
        return breadth_first(search, BY_TRAIL);
    return search->space.diagonals ? breadth_first(search, 8) : breadth_first(search, 4);
}
