/* Dijkstra's search, A* and greedy search, which order their frontier by cost so far, by cost plus
 * estimate, and by estimate alone. The general loop is in best_first.h. This file adds a faster loop for
 * flat grids, and chooses between the two. */
#include "solvers/best_first.h"
#include "solvers/table.h"
#include <stdlib.h>

/* Where some cheapest path always takes its diagonals first (a canonical path), only the moves that can
 * continue such a path need be tried. */
enum { CUT_CANONICAL = 1 };
static const char *const short_cut_names[] = {"canonical_paths"};

/* ---- The loop for flat grids ----
 *
 * This loop takes half the instructions of the general one, and queues a cell less often. Later offers to
 * a cell come from nodes with greater keys, and every move into a cell raises the key by at least the
 * cell's price less the cheapest price. A straight move that lowers the estimate by a whole step raises
 * the key by exactly that much. No later offer can beat it, so the cell is claimed at once and never
 * queued again. */

/* The flat loop is compiled in four versions, each named by a heuristic. One has no estimate. Two use the
 * Manhattan or the octile distance to a single goal, where that distance is the tightest estimate.
 * HEURISTIC_AUTO stands for the version that takes any other estimate. */
static enum heuristic version_for(const struct space *space, const struct estimate *estimate) {
    const struct bounds *box = &estimate->boxes[0];
    if (estimate->heuristic == HEURISTIC_ZERO)
        return HEURISTIC_ZERO;
    const bool is_tightest =
        estimate->heuristic == (space->diagonals ? HEURISTIC_OCTILE : HEURISTIC_MANHATTAN);
    const bool is_one_cell =
        estimate->box_count == 1 && box->low.x == box->high.x && box->low.y == box->high.y;
    return is_tightest && is_one_cell ? estimate->heuristic : HEURISTIC_AUTO;
}

/* A slope says how each move changes the estimate. The plane around the goal divides into a few sectors, and
 * all the cells of a sector have the same slope. */
struct slope {
    double rises[FIRST_CLIMB];
    uint32_t final_ways; /* the moves whose offers no later one can beat */
};

/* A sector has one of 3 signs of x, 3 signs of y and 5 leans; see slope_at. */
enum { SECTORS = 3 * 3 * 5 };

/* The bits of the four straight moves in a mask of ways. */
enum { STRAIGHT_WAYS = 15 };

/* How many pops ahead the loop asks for the memory of a cell. */
enum { PREFETCH_POPS = 3 };

/* The state of the flat loop. The grid and the trail are copies, so that the compiler knows that a store
 * to a bitmap cannot change them and keeps them in registers. */
struct flat_search {
    struct grid grid;
    struct trail trail;
    const struct space *space;
    struct frontier *frontier;
    const struct estimate *estimate;
    maze_point goal;
    double scale;
    struct slope *slopes;  /* one for each sector */
    uint64_t known_slopes; /* a bit for each sector whose slope has been measured */
};

/* Fills in the slope at a point, whose coordinates are relative to the goal. */
static void measure_slope(struct slope *slope, enum heuristic version, double scale, maze_point at) {
    const struct bounds goal = {{0, 0, 0}, {0, 0, 0}};
    slope->final_ways = 0;
    for (way_id way = NORTH; way < FIRST_CLIMB; way++) {
        const maze_point to = {at.x + MOVES[way].dx, at.y + MOVES[way].dy, 0};
        const double rise =
            distance_to_box(version, SHAPE_FLAT, to, &goal) - distance_to_box(version, SHAPE_FLAT, at, &goal);
        slope->rises[way] = rise * scale;
        slope->final_ways |= (uint32_t)(rise == -1) << way & STRAIGHT_WAYS;
    }
}

static inline int32_t clamp(int32_t value, int32_t most) {
    return MIN(MAX(value, -most), most);
}

/* Finds the slope at a cell, measuring it when its sector is first met. A sector depends on which side of
 * the goal's row and column the cell lies, and on its lean: how far it is from the goal's diagonals, up to
 * the two cells that one move can cross. */
SPECIALISED const struct slope *slope_at(struct flat_search *flat, enum heuristic version, node_id node) {
    const maze_point place = grid_point(&flat->grid, node);
    const maze_point at = {place.x - flat->goal.x, place.y - flat->goal.y, 0};
    const int32_t lean = version == HEURISTIC_OCTILE ? clamp(abs(at.x) - abs(at.y), 2) : 0;
    const int32_t sector = SECTORS / 2 + 9 * lean + 3 * clamp(at.y, 1) + clamp(at.x, 1);
    if (RARELY(!(flat->known_slopes >> sector & 1))) {
        measure_slope(&flat->slopes[sector], version, flat->scale, at);
        flat->known_slopes |= (uint64_t)1 << sector;
    }
    return &flat->slopes[sector];
}

static inline double cost_of(const struct flat_search *flat, struct entry entry) {
    return entry.key - estimate_from(flat->estimate, flat->space, SHAPE_FLAT, entry.node);
}

/* Queues the cells that these ways lead to. `base` is the node's cost in the HEURISTIC_AUTO version, and
 * its key in the others. */
SPECIALISED bool offer(struct flat_search *flat, enum heuristic version, node_id node, double base,
                       uint32_t ways, bool are_straight, const struct slope *slope) {
    for (; ways; ways &= ways - 1) {
        const way_id way = lowest_bit(ways);
        const node_id to = node + flat->space->offsets[way];
        const double price =
            flat->grid.terrain ? flat->grid.prices[flat->grid.terrain[to]] : grid_price(&flat->grid, to);
        double rise = are_straight ? price : SEARCH_ROOT_2 * price;
        if (version == HEURISTIC_AUTO)
            rise += estimate_from(flat->estimate, flat->space, SHAPE_FLAT, to);
        else if (version != HEURISTIC_ZERO)
            rise += slope->rises[way];
        if (are_straight && version != HEURISTIC_AUTO)
            trail_claim_if(&flat->trail, to, version == HEURISTIC_ZERO || slope->final_ways >> way & 1);
        if (!frontier_push(flat->frontier, (struct entry){base + rise, to, FIRST_WAY_MARK + way}))
            return false;
    }
    return true;
}

/* With prices, successive pops jump about the whole frontier, whose rows do not all stay in the cache. */
SPECIALISED void prefetch_around(const struct flat_search *flat, node_id node) {
    const node_id rows[] = {node - flat->grid.stride, node, node + flat->grid.stride};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        PREFETCH(flat->grid.terrain + rows[i]);
        PREFETCH(flat->grid.bits + rows[i] / 8);
        PREFETCH(flat->trail.claimed.items + rows[i] / 8);
    }
    PREFETCH(flat->trail.marks.items + node / 2);
    PREFETCH(flat->trail.visited.items + node / 8);
}

/* Tells the observer of the cells that these ways lead to. */
SPECIALISED void report_queued(const struct solver_run *run, const struct space *space, node_id node,
                               uint32_t ways) {
    for (; ways && !run->observer.skips_frontier; ways &= ways - 1)
        report_event(run, space, SHAPE_FLAT, MAZE_EVENT_FRONTIER, node + space->offsets[lowest_bit(ways)], 0);
}

/* Expands cells until the frontier is empty, the budget is spent, or a goal is reached. In the last case it
 * stores that goal in *reached. */
SPECIALISED bool run_flat_version(struct flat_search *flat, const struct problem *problem,
                                  const struct solver_run *run, enum heuristic version, bool is_canonical,
                                  node_id *reached, uint64_t *expanded) {
    const struct space *space = flat->space;
    const struct node_set goals = problem->goals;
    const struct node_range goal_range = range_of(goals);
    const bool is_watched = run->observer.function != NULL;
    const uint64_t most_expanded = run->budget.expansions ? run->budget.expansions : UINT64_MAX;
    while (*expanded <= most_expanded) {
        struct entry entry;
        const enum pop pop = frontier_pop(flat->frontier, &entry);
        if (RARELY(pop != POP_DONE))
            return pop == POP_EMPTY;
        const node_id node = entry.node;
        if (flat->grid.terrain)
            prefetch_around(flat, frontier_peek(flat->frontier, PREFETCH_POPS, node));
        if (trail_has(&flat->trail, node))
            continue;
        const unsigned around = bits_around(flat->grid.bits, flat->grid.stride, node);
        uint32_t ways = is_canonical && entry.way != START_MARK
                            ? space->canonical[entry.way - FIRST_WAY_MARK][around]
                            : space->legal[around];
        ways &= ~(uint32_t)space->neighbours[bits_around(flat->trail.claimed.items, flat->grid.stride, node)];
        trail_set(&flat->trail, SHAPE_FLAT, node, entry.way);
        trail_claim_if(&flat->trail, node, true);
        ++*expanded;

        const bool has_slope = version != HEURISTIC_ZERO && version != HEURISTIC_AUTO;
        const struct slope *slope = has_slope ? slope_at(flat, version, node) : NULL;
        const double base = version == HEURISTIC_AUTO ? cost_of(flat, entry) : entry.key;
        if (RARELY(is_watched))
            report_event(run, space, SHAPE_FLAT, MAZE_EVENT_EXPLORED, node, cost_of(flat, entry));
        if (range_has(goal_range, node) && node_set_has(goals, node)) {
            *reached = node;
            return true;
        }
        if (!offer(flat, version, node, base, ways & STRAIGHT_WAYS, true, slope) ||
            (version != HEURISTIC_MANHATTAN &&
             !offer(flat, version, node, base, ways & ~(uint32_t)STRAIGHT_WAYS, false, slope)))
            return false;
        if (RARELY(is_watched))
            report_queued(run, space, node, ways);
    }
    return true;
}

/* The starts must be queued. If `is_canonical`, only the moves of canonical paths are tried. */
static bool run_flat_loop(struct best_first *search, const struct estimate *estimate,
                          const struct problem *problem, const struct solver_run *run, bool is_canonical,
                          struct result *result) {
    if (!trail_begin_claims(&search->trail, run->pool))
        return false;
    struct slope slopes[SECTORS];
    struct flat_search flat = {.grid = problem->space->grid,
                               .trail = search->trail,
                               .space = problem->space,
                               .frontier = &search->frontier,
                               .estimate = estimate,
                               .goal = estimate->boxes[0].low,
                               .scale = estimate->scale,
                               .slopes = slopes};
    node_id reached = NO_NODE;
    uint64_t expanded = 0;
    bool succeeded = false;
    const enum heuristic version = version_for(problem->space, estimate);
    if (version == HEURISTIC_ZERO)
        succeeded = run_flat_version(&flat, problem, run, HEURISTIC_ZERO, is_canonical, &reached, &expanded);
    else if (version == HEURISTIC_OCTILE)
        succeeded =
            run_flat_version(&flat, problem, run, HEURISTIC_OCTILE, is_canonical, &reached, &expanded);
    else if (version == HEURISTIC_MANHATTAN)
        succeeded = run_flat_version(&flat, problem, run, HEURISTIC_MANHATTAN, false, &reached, &expanded);
    else
        succeeded = run_flat_version(&flat, problem, run, HEURISTIC_AUTO, is_canonical, &reached, &expanded);
    search->trail = flat.trail;
    result->expanded += expanded;
    if (reached == NO_NODE && exceeds(expanded, run->budget.expansions))
        result->outcome = MAZE_UNSOLVED;
    return succeeded && (reached == NO_NODE || trail_finish(&search->trail, reached, result));
}

/* ---- The solvers ---- */

SPECIALISED double estimate_by_heuristic(const void *estimate, const struct space *space, enum shape shape,
                                         node_id node) {
    return estimate_from(estimate, space, shape, node);
}

static bool solve(const struct problem *problem, const struct solver_run *run, enum heuristic heuristic,
                  bool is_greedy, struct result *result) {
    const struct space *space = problem->space;
    struct best_first *search = run->scratch;
    struct estimate estimate;
    estimate_set_up(&estimate, space, heuristic, problem->goals);
    const struct best_first_order order = {
        .estimate = estimate_by_heuristic, .context = &estimate, .ignores_cost = is_greedy};
    /* Greedy keys do not rise steadily, so their frontier is a plain heap. */
    const struct key_steps steps =
        is_greedy ? (struct key_steps){0, 0} : key_steps_in(space, estimate.heuristic != HEURISTIC_ZERO);
    if (!best_first_begin(search, problem, run->pool, order, steps))
        return false;
    if (!is_greedy && space_promises(space, IS_FLAT)) {
        const bool is_canonical = may_take(run, CUT_CANONICAL) && space_has_canonical_paths(space) &&
                                  heuristic_is_admissible(space, heuristic);
        result->short_cuts |= is_canonical ? CUT_CANONICAL : 0;
        return run_flat_loop(search, &estimate, problem, run, is_canonical, result);
    }
    return shape_of(space) == SHAPE_FLAT ? best_first_run(search, problem, run, order, SHAPE_FLAT, result)
                                         : best_first_run(search, problem, run, order, SHAPE_ANY, result);
}

static bool solve_by_dijkstra(const struct problem *problem, const struct solver_run *run,
                              struct result *result) {
    return solve(problem, run, HEURISTIC_ZERO, false, result);
}

static bool solve_by_astar(const struct problem *problem, const struct solver_run *run,
                           struct result *result) {
    return solve(problem, run, run->heuristic, false, result);
}

static bool solve_greedily(const struct problem *problem, const struct solver_run *run,
                           struct result *result) {
    return solve(problem, run, run->heuristic, true, result);
}

const struct solver dijkstra_solver = {
    .choice = {"dijkstra", .summary = "cheapest first"},
    .exactness = ALWAYS_EXACT,
    .scratch_size = sizeof(struct best_first),
    .solve = solve_by_dijkstra,
    .work_per_expansion = WORK_PER_DIJKSTRA_NODE,
    .short_cut_names = short_cut_names,
};

const struct solver astar_solver = {
    .choice = {"astar", .summary = "A*: cheapest first, drawn toward the goal", .alias = "a*",
               .traits = TRAIT(HEURISTIC)},
    .exactness = ALWAYS_EXACT,
    .scratch_size = sizeof(struct best_first),
    .solve = solve_by_astar,
    .work_per_expansion = WORK_PER_ASTAR_NODE,
    .short_cut_names = short_cut_names,
};

const struct solver greedy_solver = {
    .choice = {"greedy", .summary = "nearest to the goal first: some path", .traits = TRAIT(HEURISTIC)},
    .exactness = NEVER_EXACT,
    .scratch_size = sizeof(struct best_first),
    .solve = solve_greedily,
    .work_per_expansion = WORK_PER_ASTAR_NODE,
};
