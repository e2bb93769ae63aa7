/* Dead-end filling. A node with only one neighbour lies on no cheapest path, unless it is an end, so it is
 * filled, which may make a dead end of that neighbour. In a perfect maze only the path is left. Where loops
 * are left too, Dijkstra's search finds the way through them. */
#include "model/frontier.h"
#include "solvers/table.h"
#include "solvers/trail.h"

struct dead_end {
    struct trail trail; /* a filled node counts as visited, so that the search passes it by */
    struct frontier frontier;
};

/* Whether at most one unfilled node is joined to this one, by arcs either way. Sets *neighbour to it, or to
 * NO_NODE. */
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

static void fill_from(const struct problem *problem, const struct solver_run *run, node_id node,
                      struct result *result) {
    struct trail *trail = &((struct dead_end *)run->scratch)->trail;
    for (node_id next = NO_NODE; node != NO_NODE && !trail_has(trail, node); node = next) {
        if (!is_dead_end(trail, node, &next) || node_set_has(problem->starts, node) ||
            node_set_has(problem->goals, node))
            return;
        trail_set(trail, SHAPE_ANY, node, START_MARK);
        result->expanded++;
        report_event(run, problem->space, SHAPE_ANY, MAZE_EVENT_ABANDONED, node, 0);
    }
}

static bool search_the_rest(const struct problem *problem, const struct solver_run *run,
                            struct result *result) {
    struct trail *trail = &((struct dead_end *)run->scratch)->trail;
    struct frontier *frontier = &((struct dead_end *)run->scratch)->frontier;
    frontier_reset(frontier, run->pool, 0, key_steps_in(problem->space, false));
    for (size_t i = 0; i < problem->starts.count; i++)
        if (!frontier_push(frontier, (struct entry){0, problem->starts.items[i], START_MARK}))
            return false;
    struct entry entry;
    enum pop pop = POP_DONE;
    while ((pop = frontier_pop(frontier, &entry)) == POP_DONE) {
        if (trail_has(trail, entry.node))
            continue;
        trail_set(trail, SHAPE_ANY, entry.node, entry.way);
        result->expanded++;
        report_event(run, problem->space, SHAPE_ANY, MAZE_EVENT_EXPLORED, entry.node, entry.key);
        if (node_set_has(problem->goals, entry.node))
            return trail_finish(trail, entry.node, result);
        struct arcs arcs = trail_onward(trail, SHAPE_ANY, entry.node, FORWARD);
        for (struct arc arc; trail_next(trail, &arcs, &arc);)
            if (!frontier_push(frontier,
                               (struct entry){entry.key + arc.cost, arc.to, FIRST_WAY_MARK + arc.way}))
                return false;
    }
    return pop == POP_EMPTY;
}

static bool solve(const struct problem *problem, const struct solver_run *run, struct result *result) {
    if (!trail_reset(&((struct dead_end *)run->scratch)->trail, run->pool, problem->space))
        return false;
    for (node_id node = 0; node < problem->space->nodes; node++)
        if (space_has_node(problem->space, node))
            fill_from(problem, run, node, result);
    return search_the_rest(problem, run, result);
}

const struct solver dead_end_solver = {
    .choice = {"dead-end", .summary = "fills dead ends, and searches what is left",
               .traits = TRAIT(TEACHING)},
    .exactness = ALWAYS_EXACT,
    .scratch_size = sizeof(struct dead_end),
    .solve = solve,
    .effort_per_expansion = 50,
};
