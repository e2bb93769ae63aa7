#include "engine/analysis.h"

#include "engine/inspect.h"
#include "engine/replay.h"
#include "model/regions.h"

struct tally {
    double cost;
    uint64_t paths; /* the cheapest from the start; UINT64_MAX means at least that many */
};

struct counting {
    const struct problem *problem;
    struct tally *tallies;
    uint64_t reached;
};

static uint64_t saturating_sum(uint64_t a, uint64_t b) {
    return b > UINT64_MAX - a ? UINT64_MAX : a + b;
}

/* Sums of decimal costs that ought to be equal may differ in their last bits. */
static bool is_no_dearer(double cost, double least) {
    return cost <= least * (1 + 1e-13);
}

/* Cells are explored cheapest first, so those that a cheapest path comes from have their tallies already. */
static void count_paths(void *context, maze_event event, maze_point at, double value) {
    struct counting *counting = context;
    const struct space *space = counting->problem->space;
    if (event != MAZE_EVENT_EXPLORED)
        return;
    const node_id node = grid_node(&space->grid, at);
    struct tally tally = {value, node_set_has(counting->problem->starts, node)};
    struct arcs arcs = arcs_of(space, SHAPE_ANY, node, BACKWARD);
    for (struct arc arc; arcs_next(&arcs, &arc);)
        if (is_no_dearer(counting->tallies[arc.to].cost + arc.cost, value))
            tally.paths = saturating_sum(tally.paths, counting->tallies[arc.to].paths);
    counting->tallies[node] = tally;
    counting->reached++;
}

static uint64_t paths_to_nearest(const struct tally *tallies, struct node_set goals) {
    double least = (double)INFINITY;
    for (size_t i = 0; i < goals.count; i++)
        if (tallies[goals.items[i]].paths)
            least = fmin(least, tallies[goals.items[i]].cost);
    uint64_t paths = 0;
    for (size_t i = 0; i < goals.count; i++)
        if (is_no_dearer(tallies[goals.items[i]].cost, least))
            paths = saturating_sum(paths, tallies[goals.items[i]].paths);
    return paths;
}

static void count_cells(struct analysis *analysis, const struct space *space) {
    uint64_t moves = 0;
    for (node_id node = 0; node < space->nodes; node++) {
        if (!grid_is_open(&space->grid, node))
            continue;
        const unsigned neighbours = count_bits(arcs_of(space, SHAPE_ANY, node, FORWARD).ways.mask);
        analysis->open++;
        analysis->dead_ends += neighbours == 1;
        analysis->junctions += neighbours > 2;
        moves += neighbours;
    }
    /* A forest has as many edges as nodes less trees, and each further edge closes a loop. */
    analysis->loops = moves / 2 + analysis->regions - analysis->open;
}

bool analyse(struct analysis *analysis, struct pool *scratch, const maze_search *search, const maze *m) {
    assert(!m->graph);
    if (search && search->options.rules.turn_cost > 0)
        return FAIL(scratch->error, MAZE_BAD_OPTION, "--analyze cannot go with --turn-cost");
    struct problem problem;
    struct regions regions = {0};
    if (!search_problem(search, m, scratch, &problem) || !regions_find(&regions, scratch, problem.space))
        return false;
    *analysis = (struct analysis){.regions = regions.count, .has_start = problem.starts.count > 0};
    count_cells(analysis, problem.space);
    if (!analysis->has_start)
        return true;

    struct counting counting = {&problem, pool_zeroed(scratch, m->grid.nodes, sizeof *counting.tallies), 0};
    struct result result;
    if (!counting.tallies || !flood(search, m, (struct observer){count_paths, &counting}, scratch, &result))
        return false;
    analysis->reachable = counting.reached;
    analysis->shortest_paths = paths_to_nearest(counting.tallies, problem.goals);
    return true;
}
