#include "engine/measure/measure.h"

#include "engine/search.h"

bool budget_is_tight(const maze_search *search, const struct problem *problem) {
    /* Ping takes about this many cells in the time that a flood takes one. */
    enum { CELLS_A_FLOODED_CELL = 16 };
    const struct rules *rules = &search->options.rules;
    const struct space *cells = problem->space;
    if (!rules->has_max_cost)
        return false;
    if (!space_promises(cells, IS_PLANAR) || !problem->goals.count || search->observer.function)
        return true;
    const double side = 2 * floor(rules->max_cost / cells->cheapest) + 1;
    const double within = fmin(side, cells->grid.width) * fmin(side, cells->grid.height);
    return CELLS_A_FLOODED_CELL * within <= (double)cells->nodes;
}

static bool look_for_goal(maze_search *search, const struct problem *problem, struct observer observer,
                          bool *is_found) {
    struct flood *flood = &search->flood;
    if (!flood_begin(flood, &search->pool, problem->space, problem->starts,
                     cost_limit(&search->options.rules)))
        return false;
    *is_found = false;
    for (struct entry entry; !*is_found && flood_next(flood, &entry);) {
        report_event(&(struct solver_run){.observer = observer}, problem->space, SHAPE_ANY,
                     MAZE_EVENT_EXPLORED, entry.node, entry.key);
        *is_found = node_set_has(problem->goals, entry.node);
        flood_spread(flood, entry);
    }
    return !flood->has_failed;
}

bool budget_check(maze_search *search, const struct problem *problem, struct result *result,
                  bool *is_within) {
    enum { EFFORT_OF_A_NODE = 40 };
    *is_within = false;
    if (problem->goals.count && !look_for_goal(search, problem, (struct observer){0}, is_within))
        return false;
    /* If there is a path, the solver will go over this ground again, and that is what a watcher should see.
     */
    if (*is_within)
        return true;
    if ((search->observer.function || !problem->goals.count) &&
        !look_for_goal(search, problem, search->observer, is_within))
        return false;
    result->expanded += search->flood.reached;
    result->work += EFFORT_OF_A_NODE * search->flood.reached;
    return true;
}
