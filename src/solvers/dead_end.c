/* Dead-end filling. A node with only one neighbour lies on no cheapest path, unless it is an end, so it is
 * filled, which may make a dead end of that neighbour. In a perfect maze only the path is left. Where loops
 * are left too, Dijkstra's search finds the way through them. */
#include "solvers/best_first.h"
#include "solvers/table.h"

/* Whether at most one unfilled node is joined to this node, by arcs in either direction. Sets *neighbour
 * to that one, or to NO_NODE if there is none. */
static bool is_dead_end(const struct trail *trail, node_id node, node_id *neighbour) {
    const enum direction last = space_promises(trail->space, IS_SYMMETRIC) ? FORWARD : BACKWARD;
    *neighbour = NO_NODE;
    for (enum direction direction = FORWARD; direction <= last; direction++) {
        struct arcs arcs = trail_onward(trail, SHAPE_ANY, node, direction);
        for (struct arc arc; trail_next(trail, &arcs, &arc); *neighbour = arc.to)
            if (*neighbour != NO_NODE && *neighbour != arc.to)
                return false;
    }
    return true;
}

/* Fills a dead end back to its junction. A filled node is marked as visited, so the search passes it by. */
static void fill_from(const struct problem *problem, const struct solver_run *run, node_id node,
                      struct result *result) {
    struct trail *trail = &((struct best_first *)run->scratch)->trail;
    for (node_id next = NO_NODE; node != NO_NODE && !trail_has(trail, node); node = next) {
        if (!is_dead_end(trail, node, &next) || node_set_has(problem->starts, node) ||
            node_set_has(problem->goals, node))
            return;
        trail_set(trail, SHAPE_ANY, node, START_MARK);
        result->expanded++;
        report_event(run, problem->space, SHAPE_ANY, MAZE_EVENT_ABANDONED, node, 0);
    }
}

static bool solve(const struct problem *problem, const struct solver_run *run, struct result *result) {
    const struct space *space = problem->space;
    struct best_first *search = run->scratch;
    if (!trail_reset(&search->trail, run->pool, space))
        return false;
    for (node_id node = 0; node < space->nodes; node++)
        if (space_has_node(space, node))
            fill_from(problem, run, node, result);
    const struct best_first_order order = {.hides_frontier = true};
    return best_first_queue_starts(search, problem, run->pool, order, key_steps_in(space, false)) &&
           best_first_run(search, problem, run, order, SHAPE_ANY, result);
}

const struct solver dead_end_solver = {
    .choice = {"dead-end", .summary = "fills dead ends, and searches what is left",
               .traits = TRAIT(TEACHING)},
    .exactness = ALWAYS_EXACT,
    .scratch_size = sizeof(struct best_first),
    .solve = solve,
    .work_per_expansion = WORK_PER_DEAD_END_NODE,
};
