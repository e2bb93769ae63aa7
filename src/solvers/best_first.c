/* Dijkstra, A* and greedy search: one loop, ordered by cost so far, by estimate, or by their sum.
 *
 * No cost is stored for a node. It may wait in the frontier several times, and the first to come out is the
 * cheapest, because an estimate never falls by more than the cost of the move. */
#include "solvers/solver.h"
#include "solvers/trail.h"

/* Greedy search is the one whose keys leave out the cost. */
SPECIALISED bool best_first(maze_search *search, enum shape shape, enum heuristic heuristic, bool counts_cost,
                            bool is_canonical) {
    const struct space *space = &search->space;
    struct frontier *frontier = &search->frontiers[0];
    struct estimate estimate;
    estimate_set_up(&estimate, space, heuristic, search->goals.items,
                    heuristic == HEURISTIC_ZERO ? 0 : search->goals.count);
    if (!trail_reset(search, shape))
        return false;

    const double first_key = estimate_from(&estimate, space, shape, search->starts.items[0]);
    frontier_reset(frontier, &search->pool, first_key, counts_cost ? 2 * space->dearest : 0);
    for (size_t i = 0; i < search->starts.count; i++)
        if (!frontier_push(frontier, (struct entry){first_key, search->starts.items[i], START_MARK}))
            return false;

    struct entry entry;
    enum pop pop = POP_EMPTY;
    while ((pop = frontier_pop(frontier, &entry)) == POP_DONE) {
        if (trail_has(search, shape, entry.node))
            continue;
        if (!trail_set(search, shape, entry.node, entry.way))
            return false;
        const double cost = counts_cost ? entry.key - estimate_from(&estimate, space, shape, entry.node) : 0;
        search->expanded++;
        search_report(search, shape, MAZE_EVENT_EXPLORED, entry.node, cost);
        if (RARELY(search_is_goal(search, entry.node)))
            return trail_finish(search, shape, entry.node);

        struct arcs arcs = is_canonical && entry.way != START_MARK
                               ? (struct arcs){space, shape, FORWARD, entry.node,
                                               flat_ways_after(space, entry.node, entry.way - FIRST_WAY_MARK)}
                               : trail_onward(search, shape, entry.node);
        for (struct arc arc; trail_next(search, &arcs, &arc);) {
            if (is_canonical && trail_has(search, shape, arc.to))
                continue;
            const double key =
                (counts_cost ? cost + arc.cost : 0) + estimate_from(&estimate, space, shape, arc.to);
            if (!frontier_push(frontier, (struct entry){key, arc.to, FIRST_WAY_MARK + arc.way}))
                return false;
            search_report(search, shape, MAZE_EVENT_FRONTIER, arc.to, 0);
        }
    }
    return pop == POP_EMPTY;
}

static bool solve(maze_search *search, enum heuristic heuristic, bool counts_cost) {
    if (!search_is_flat(search))
        return best_first(search, SHAPE_ANY, heuristic, counts_cost, false);
    if (counts_cost && space_has_canonical_paths(&search->space) &&
        heuristic_is_admissible(&search->space, heuristic))
        return best_first(search, SHAPE_FLAT, heuristic, true, true);
    return best_first(search, SHAPE_FLAT, heuristic, counts_cost, false);
}

bool solve_by_dijkstra(maze_search *search) {
    return solve(search, HEURISTIC_ZERO, true);
}

bool solve_by_astar(maze_search *search) {
    return solve(search, search->heuristic, true);
}

bool solve_by_greedy(maze_search *search) {
    return solve(search, search->heuristic, false);
}
