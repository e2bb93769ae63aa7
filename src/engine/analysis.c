#include "engine/analysis.h"

#include "engine/inspect.h"
#include "engine/layers.h"
#include "engine/replay.h"
#include "model/regions.h"

struct counting {
    const struct problem *problem;
    struct tallies tallies;
    uint8_t *explored;
    double cost; /* of the last cell that was */
    bool failed; /* an observer cannot stop a search, so running out of memory is noticed afterwards */
};

/* The paths that reach a cell at no more than that cost, from cells that have been explored. */
SPECIALISED uint64_t paths_into(const struct counting *counting, enum shape shape, node_id node,
                                double cost) {
    uint64_t paths = cost == 0 && node_set_has(counting->problem->starts, node);
    struct arcs arcs = arcs_of(counting->problem->space, shape, node, BACKWARD);
    for (struct arc arc; arcs_next(&arcs, &arc);) {
        if (!bit_at(counting->explored, arc.to))
            continue;
        const struct tally before = tallies_find(&counting->tallies, arc.to);
        if (before.cost + arc.cost <= with_rounding(cost))
            paths = saturating_sum(paths, before.paths);
    }
    return paths;
}

/* Cells are explored cheapest first, so those that a cheapest path comes from have their tallies already. */
static void count_paths(void *context, maze_event event, maze_point at, double cost) {
    struct counting *counting = context;
    const struct space *space = counting->problem->space;
    if (event != MAZE_EVENT_EXPLORED || counting->failed)
        return;
    const node_id node = grid_node(&space->grid, at);
    const uint64_t paths = space_promises(space, IS_FLAT) ? paths_into(counting, SHAPE_FLAT, node, cost)
                                                          : paths_into(counting, SHAPE_ANY, node, cost);
    counting->failed = !tallies_add(&counting->tallies, (struct tally){node, cost, paths});
    counting->cost = cost;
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
                 scratch, &result) ||
        counting.failed)
        return false;
    for (size_t i = 0; i < problem->goals.count && result.outcome == MAZE_SOLVED; i++)
        analysis->shortest_paths =
            saturating_sum(analysis->shortest_paths,
                           paths_into(&counting, SHAPE_ANY, problem->goals.items[i], counting.cost));
    return true;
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

    /* With --nearest, a goal may be a wall. */
    node_list goals = {0};
    for (size_t i = 0; i < problem.goals.count; i++)
        if (grid_is_open(&m->grid, problem.goals.items[i]) &&
            !LIST_PUSH(scratch, &goals, problem.goals.items[i]))
            return false;
    problem.goals = node_set_make(&goals);
    if (!problem.starts.count || !goals.count)
        return true;
    return space_has_layers(problem.space) ? count_paths_by_layers(analysis, scratch, &problem)
                                           : count_shortest_paths(analysis, scratch, search, m, &problem);
}
