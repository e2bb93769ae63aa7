#include "engine/measure/measure.h"

#include "engine/inspect.h"
#include "engine/layers.h"
#include "engine/replay.h"
#include "model/regions.h"

struct counting {
    const struct problem *problem;
    struct tallies tallies;
    uint8_t *explored;
    bool failed; /* an observer cannot stop a search, so a failure is noticed afterwards */
};

/* Keeps the cheaper paths, or both if they tie. */
static void merge(struct tally *tally, struct sum cost, uint64_t paths) {
    if (!paths || !sum_ties(cost, tally->cost))
        return;
    tally->paths = sum_ties(tally->cost, cost) ? saturating_sum(tally->paths, paths) : paths;
    tally->cost = sum_min(tally->cost, cost);
}

/* The cheapest paths into a cell, from those that have been explored. */
SPECIALISED struct tally paths_into(struct counting *counting, enum shape shape, node_id node) {
    if (node_set_has(counting->problem->starts, node))
        return (struct tally){node, sum_of(0), 1};
    struct tally tally = {node, NO_SUM, 0};
    double least_step = (double)INFINITY;
    struct arcs arcs = arcs_of(counting->problem->space, shape, node, BACKWARD);
    for (struct arc arc; arcs_next(&arcs, &arc);) {
        least_step = MIN(least_step, arc.cost);
        if (!bit_at(counting->explored, arc.to))
            continue;
        const struct tally before = tallies_find(&counting->tallies, arc.to);
        if (before.paths)
            merge(&tally, sum_add(before.cost, sum_of(arc.cost)), before.paths);
    }
    counting->failed |=
        tally.paths && !check_step_shows(tally.cost, least_step, counting->tallies.pool->error);
    return tally;
}

/* Cells are explored cheapest first, so those that a cheapest path comes from have their tallies already. */
static void count_paths(void *context, maze_event event, maze_point at, double cost) {
    (void)cost;
    struct counting *counting = context;
    const struct space *space = counting->problem->space;
    if (event != MAZE_EVENT_EXPLORED || counting->failed)
        return;
    const node_id node = grid_node(&space->grid, at);
    const struct tally tally = space_promises(space, IS_FLAT) ? paths_into(counting, SHAPE_FLAT, node)
                                                              : paths_into(counting, SHAPE_ANY, node);
    counting->failed |= !tallies_add(&counting->tallies, tally);
    set_bit(counting->explored, node);
}

/* The search stops at the first goal. Any other that is as near has all of its predecessors explored too. */
static bool count_shortest_paths(maze_analysis *analysis, struct pool *scratch, const maze_search *search,
                                 const maze *m, const struct problem *problem) {
    struct counting counting = {.problem = problem,
                                .tallies = {.pool = scratch, .span = 2 * problem->space->dearest},
                                .explored = grid_new_bitmap(&m->grid, scratch)};
    struct result result;
    if (!counting.explored ||
        !explore(search, m, problem, (struct observer){count_paths, &counting, .skips_frontier = true},
                 scratch, &result))
        return false;
    struct tally best = {NO_NODE, NO_SUM, 0};
    for (size_t i = 0; i < problem->goals.count && result.outcome == MAZE_SOLVED; i++) {
        const struct tally tally = paths_into(&counting, SHAPE_ANY, problem->goals.items[i]);
        merge(&best, tally.cost, tally.paths);
    }
    analysis->shortest_paths = best.paths;
    return !counting.failed;
}

static bool count_paths_by_layers(maze_analysis *analysis, struct pool *scratch,
                                  const struct problem *problem) {
    struct layers layers;
    if (!layers_begin(&layers, scratch, problem, true))
        return false;
    while (layers.cells.count) {
        for (size_t i = 0; i < layers.cells.count; i++)
            if (node_set_has(problem->goals, layers.cells.items[i].node))
                analysis->shortest_paths =
                    saturating_sum(analysis->shortest_paths, layers.cells.items[i].paths);
        if (analysis->shortest_paths)
            return true;
        if (!layers_advance(&layers))
            return false;
    }
    return true;
}

SPECIALISED void count_cells(maze_analysis *analysis, const struct problem *problem, enum shape shape,
                             const struct regions *regions) {
    const struct space *space = problem->space;
    const uint32_t start_region =
        problem->starts.count ? region_of(regions, problem->starts.items[0]) : UINT32_MAX;
    uint64_t by_neighbours[MOVE_COUNT] = {0};
    uint32_t runs = 0;
    for (size_t word = 0; word < regions->runs.word_count; word++) {
        for (uint64_t open = load_word(space->grid.bits + 8 * word); open; open &= open - 1) {
            const node_id node = (node_id)(64 * word + lowest_bit(open));
            runs += ranks_hold(&regions->runs, node);
            analysis->reachable += regions->labels[runs - 1] == start_region;
            by_neighbours[count_bits(arcs_of(space, shape, node, FORWARD).ways.mask)]++;
        }
    }
    uint64_t moves = 0;
    for (unsigned neighbours = 0; neighbours < MOVE_COUNT; neighbours++) {
        analysis->open += by_neighbours[neighbours];
        analysis->junctions += neighbours > 2 ? by_neighbours[neighbours] : 0;
        moves += neighbours * by_neighbours[neighbours];
    }
    analysis->dead_ends = by_neighbours[1];
    /* A forest has as many edges as nodes less trees, and each further edge closes a loop. */
    analysis->loops = moves / 2 + analysis->regions - analysis->open;
    analysis->is_perfect = analysis->regions == 1 && analysis->loops == 0;
}

/* The regions take more memory than anything else here, so they go before the search begins. */
static bool count_shape(maze_analysis *analysis, const struct problem *problem, maze_message *error) {
    struct pool pool = {.error = error};
    struct regions regions = {0};
    const bool found = regions_find(&regions, &pool, problem->space);
    analysis->regions = regions.count;
    if (found && space_promises(problem->space, IS_FLAT))
        count_cells(analysis, problem, SHAPE_FLAT, &regions);
    else if (found)
        count_cells(analysis, problem, SHAPE_ANY, &regions);
    pool_release_all(&pool);
    return found;
}

bool analyse(maze_analysis *analysis, struct pool *scratch, const maze_search *search, const maze *m) {
    assert(!m->graph);
    if (search && search->options.rules.turn_cost > 0)
        return FAIL(scratch->error, MAZE_BAD_OPTION, "--analyze cannot go with --turn-cost");
    struct problem problem;
    if (!refuse_rules(m, search ? &search->options.rules : NULL, ALL_RULES, "--analyze", scratch->error) ||
        !search_problem(search, m, scratch, &problem))
        return false;
    *analysis = (maze_analysis){0};
    if (!count_shape(analysis, &problem, scratch->error))
        return false;

    if (!problem_keep_open_goals(&problem, scratch))
        return false;
    if (!problem.starts.count || !problem.goals.count)
        return true;
    return space_has_layers(problem.space) ? count_paths_by_layers(analysis, scratch, &problem)
                                           : count_shortest_paths(analysis, scratch, search, m, &problem);
}
