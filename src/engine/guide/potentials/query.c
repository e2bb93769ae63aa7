/* A* with the estimate that potentials give. */
#include "engine/guide/potentials/query.h"

#include "engine/guide/potentials/potentials.h"
#include "solvers/trail.h"

struct query {
    struct frontier frontier;
    struct trail trail;
};

static inline double estimate_between(const struct potentials *potentials, node_id node,
                                      const struct node_potentials *goal) {
    const int32_t *own = potentials->of_nodes[node].units;
    int32_t most = 0;
    for (size_t i = 0; i < POTENTIALS; i++)
        most = MAX(most, own[i] - goal->units[i]);
    return most * potentials->unit;
}

SPECIALISED bool search(struct query *query, const struct potentials *potentials, enum shape shape,
                        const struct problem *problem, struct result *result) {
    struct trail *trail = &query->trail;
    const node_id start = problem->starts.items[0];
    const node_id goal = problem->goals.items[0];
    const struct node_potentials at_goal = potentials->of_nodes[goal];
    struct entry entry = {estimate_between(potentials, start, &at_goal), start, START_MARK};
    frontier_reset(&query->frontier, query->frontier.pool, entry.key, key_steps_in(problem->space, true));
    query->frontier.closed = trail->visited.items;
    enum pop pop = POP_DONE;
    for (; pop == POP_DONE; pop = frontier_pop(&query->frontier, &entry)) {
        if (trail_has(trail, entry.node))
            continue;
        trail_set(trail, shape, entry.node, entry.way);
        result->expanded++;
        if (entry.node == goal)
            return trail_finish(trail, goal, result);
        const double cost = entry.key - estimate_between(potentials, entry.node, &at_goal);
        struct arcs arcs = trail_onward(trail, shape, entry.node, FORWARD);
        for (struct arc arc; trail_next(trail, &arcs, &arc);)
            if (!frontier_push(
                    &query->frontier,
                    (struct entry){cost + arc.cost + estimate_between(potentials, arc.to, &at_goal), arc.to,
                                   FIRST_WAY_MARK + arc.way}))
                return false;
    }
    return pop == POP_EMPTY;
}

static bool solve(const struct problem *problem, const struct solver_run *run, struct result *result) {
    assert(problem->starts.count == 1 && problem->goals.count == 1);
    struct query *query = run->scratch;
    query->frontier.pool = run->pool;
    if (!trail_reset(&query->trail, run->pool, problem->space))
        return false;
    return shape_of(problem->space) == SHAPE_FLAT ? search(query, run->prepared, SHAPE_FLAT, problem, result)
                                                  : search(query, run->prepared, SHAPE_ANY, problem, result);
}

const struct solver potential_solver = {
    .choice = {.name = "auto"},
    .exactness = ALWAYS_EXACT,
    .scratch_size = sizeof(struct query),
    .solve = solve,
    .effort_per_expansion = 100,
};
