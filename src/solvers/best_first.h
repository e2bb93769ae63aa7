/* The loop of best-first search, for any space and any estimate. Dijkstra's search, A*, greedy search,
 * dead-end filling and the guide's landmark search all run it.
 *
 * No cost is stored for a node. A node may wait in the frontier several times, and the first of its entries
 * to come out is the cheapest, because the estimate never falls by more than the cost of a move.
 *
 * The functions are inlined into each caller. When the caller's order is a constant, its estimate is inlined
 * too, so the call through a pointer costs nothing. */
#ifndef SOLVERS_BEST_FIRST_H
#define SOLVERS_BEST_FIRST_H

#include "model/frontier.h"
#include "solvers/solver.h"
#include "solvers/trail.h"

struct best_first {
    struct frontier frontier;
    struct trail trail;
};

/* Estimates the cost from a node to the nearest goal. */
typedef double node_estimate(const void *context, const struct space *space, enum shape shape, node_id node);

/* A node's key is its cost so far plus its estimate. All zeros gives Dijkstra's search. */
struct best_first_order {
    node_estimate *estimate; /* NULL for none */
    const void *context;     /* for `estimate` */
    bool ignores_cost;       /* the key is the estimate alone, as in greedy search */
    bool hides_frontier;     /* an observer is not told of the nodes that are queued */
};

SPECIALISED double best_first_estimate(struct best_first_order order, const struct space *space,
                                       enum shape shape, node_id node) {
    return order.estimate ? order.estimate(order.context, space, shape, node) : 0;
}

/* Empties the frontier and queues the starts. It leaves the trail as it is. */
SPECIALISED bool best_first_queue_starts(struct best_first *search, const struct problem *problem,
                                         struct pool *pool, struct best_first_order order,
                                         struct key_steps steps) {
    const struct node_set starts = problem->starts;
    double least = (double)INFINITY;
    for (size_t i = 0; i < starts.count; i++)
        least = fmin(least, best_first_estimate(order, problem->space, SHAPE_ANY, starts.items[i]));
    frontier_reset(&search->frontier, pool, least, steps);
    for (size_t i = 0; i < starts.count; i++) {
        const double key = best_first_estimate(order, problem->space, SHAPE_ANY, starts.items[i]);
        if (!frontier_push(&search->frontier, (struct entry){key, starts.items[i], START_MARK}))
            return false;
    }
    return true;
}

/* Begins a search with no node visited and the starts queued. */
SPECIALISED bool best_first_begin(struct best_first *search, const struct problem *problem, struct pool *pool,
                                  struct best_first_order order, struct key_steps steps) {
    if (!trail_reset(&search->trail, pool, problem->space) ||
        !best_first_queue_starts(search, problem, pool, order, steps))
        return false;
    search->frontier.closed = search->trail.visited.items;
    return true;
}

/* Expands nodes until it reaches a goal or the frontier is empty. It fills in the result as the `solve`
 * function of a struct solver must. */
SPECIALISED bool best_first_run(struct best_first *search, const struct problem *problem,
                                const struct solver_run *run, struct best_first_order order, enum shape shape,
                                struct result *result) {
    const struct space *space = problem->space;
    const struct node_set goals = problem->goals;
    const struct node_range goal_range = range_of(goals);
    const bool is_watched = run->observer.function != NULL;
    struct trail *trail = &search->trail;
    const uint64_t expanded_before = result->expanded;
    for (;;) {
        struct entry entry;
        const enum pop pop = frontier_pop(&search->frontier, &entry);
        if (pop != POP_DONE)
            return pop == POP_EMPTY;
        if (trail_has(trail, entry.node))
            continue;
        trail_set(trail, shape, entry.node, entry.way);
        const double cost =
            order.ignores_cost ? 0 : entry.key - best_first_estimate(order, space, shape, entry.node);
        result->expanded++;
        if (RARELY(is_watched))
            report_event(run, space, shape, MAZE_EVENT_EXPLORED, entry.node, cost);
        if (RARELY(range_has(goal_range, entry.node) && node_set_has(goals, entry.node)))
            return trail_finish(trail, entry.node, result);
        if (RARELY(exceeds(frontier_size(&search->frontier), run->budget.waiting) ||
                   exceeds(result->expanded - expanded_before, run->budget.expansions))) {
            result->outcome = MAZE_UNSOLVED;
            return true;
        }

        struct arcs arcs = trail_onward(trail, shape, entry.node, FORWARD);
        for (struct arc arc; trail_next(trail, &arcs, &arc);) {
            const double key =
                (order.ignores_cost ? 0 : cost + arc.cost) + best_first_estimate(order, space, shape, arc.to);
            if (!frontier_push(&search->frontier, (struct entry){key, arc.to, FIRST_WAY_MARK + arc.way}))
                return false;
            if (RARELY(is_watched) && !order.hides_frontier)
                report_event(run, space, shape, MAZE_EVENT_FRONTIER, arc.to, 0);
        }
    }
}

#endif
