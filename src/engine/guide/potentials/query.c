/* A* with the estimate that potentials give. */
#include "engine/guide/potentials/query.h"

#include "engine/guide/potentials/potentials.h"
#include "solvers/best_first.h"

struct potentials_to_goal {
    const struct potentials *potentials;
    struct node_potentials at_goal;
};

/* The greatest fall of any potential between the node and the goal. */
SPECIALISED double estimate_by_potentials(const void *context, const struct space *space, enum shape shape,
                                          node_id node) {
    (void)space;
    (void)shape;
    const struct potentials_to_goal *to_goal = context;
    const int32_t *own = to_goal->potentials->of_nodes[node].units;
    int32_t most = 0;
    for (size_t i = 0; i < POTENTIALS; i++)
        most = MAX(most, own[i] - to_goal->at_goal.units[i]);
    return most * to_goal->potentials->unit;
}

static bool solve(const struct problem *problem, const struct solver_run *run, struct result *result) {
    assert(problem->starts.count == 1 && problem->goals.count == 1);
    struct best_first *search = run->scratch;
    const struct potentials *potentials = run->prepared;
    const struct potentials_to_goal to_goal = {potentials, potentials->of_nodes[problem->goals.items[0]]};
    const struct best_first_order order = {.estimate = estimate_by_potentials, .context = &to_goal};
    if (!best_first_begin(search, problem, run->pool, order, key_steps_in(problem->space, true)))
        return false;
    return shape_of(problem->space) == SHAPE_FLAT
               ? best_first_run(search, problem, run, order, SHAPE_FLAT, result)
               : best_first_run(search, problem, run, order, SHAPE_ANY, result);
}

const struct solver potential_solver = {
    .choice = {.name = "auto"},
    .exactness = ALWAYS_EXACT,
    .scratch_size = sizeof(struct best_first),
    .solve = solve,
    .work_per_expansion = 100,
};
