/* Besides being lean, it queues a cell less often. Later offers to a cell come from nodes with greater keys,
 * and no move into it raises a key by less than its price less the cheapest. A straight move that lowers the
 * estimate by a whole step raises it by just that, so its offer is final, and the cell is claimed at once. */
#include "solvers/best_first/flat.h"

#include <stdlib.h>

/* The loop has a version for no estimate, and for the tightest one to a single cell. HEURISTIC_AUTO stands
 * for any other. */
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

/* How each move changes the estimate. That is the same all over a sector around the goal. */
struct slope {
    double rises[FIRST_CLIMB];
    uint32_t final_ways; /* the moves whose offers no later one can beat */
};

enum { SECTORS = 3 * 3 * 5, STRAIGHT_WAYS = 15 };

/* Copies of what the loop reads, which the compiler knows that no store to a bitmap can change. */
struct locals {
    struct grid grid;
    struct trail trail;
    const struct space *space;
    struct frontier *frontier;
    const struct estimate *estimate;
    maze_point goal;
    double scale;
    struct slope *slopes; /* of each sector */
    uint64_t known_slopes;
};

/* `at` is measured from the goal. */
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

/* A sector is told by the side of each axis that it is on, and by whether a move could cross a diagonal. */
SPECIALISED const struct slope *slope_at(struct locals *in, enum heuristic version, node_id node) {
    const maze_point place = grid_point(&in->grid, node);
    const maze_point at = {place.x - in->goal.x, place.y - in->goal.y, 0};
    const int32_t lean = version == HEURISTIC_OCTILE ? clamp(abs(at.x) - abs(at.y), 2) : 0;
    const int32_t sector = SECTORS / 2 + 9 * lean + 3 * clamp(at.y, 1) + clamp(at.x, 1);
    if (RARELY(!(in->known_slopes >> sector & 1))) {
        measure_slope(&in->slopes[sector], version, in->scale, at);
        in->known_slopes |= (uint64_t)1 << sector;
    }
    return &in->slopes[sector];
}

static inline double cost_of(const struct locals *in, struct entry entry) {
    return entry.key - estimate_from(in->estimate, in->space, SHAPE_FLAT, entry.node);
}

/* Queues the cells that these ways lead to. With a slope, `base` is the node's key, and otherwise its cost.
 */
SPECIALISED bool offer(struct locals *in, enum heuristic version, node_id node, double base, uint32_t ways,
                       bool are_straight, const struct slope *slope) {
    for (; ways; ways &= ways - 1) {
        const way_id way = lowest_bit(ways);
        const node_id to = node + in->space->offsets[way];
        const double price =
            in->grid.terrain ? in->grid.prices[in->grid.terrain[to]] : grid_price(&in->grid, to);
        double rise = are_straight ? price : SEARCH_ROOT_2 * price;
        if (version == HEURISTIC_AUTO)
            rise += estimate_from(in->estimate, in->space, SHAPE_FLAT, to);
        else if (version != HEURISTIC_ZERO)
            rise += slope->rises[way];
        if (are_straight && version != HEURISTIC_AUTO)
            trail_claim_if(&in->trail, to, version == HEURISTIC_ZERO || slope->final_ways >> way & 1);
        if (!frontier_push(in->frontier, (struct entry){base + rise, to, FIRST_WAY_MARK + way}))
            return false;
    }
    return true;
}

/* With prices, the order of keys jumps about the whole front, whose rows do not all stay in the cache. */
SPECIALISED void prefetch_around(const struct locals *in, node_id node) {
    const node_id rows[] = {node - in->grid.stride, node, node + in->grid.stride};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        PREFETCH(in->grid.terrain + rows[i]);
        PREFETCH(in->grid.bits + rows[i] / 8);
        PREFETCH(in->trail.claimed.items + rows[i] / 8);
    }
    PREFETCH(in->trail.marks.items + node / 2);
    PREFETCH(in->trail.visited.items + node / 8);
}

SPECIALISED bool run_loop(struct locals *in, const struct problem *problem, const struct solver_run *run,
                          enum heuristic version, bool is_canonical, node_id *reached, uint64_t *expanded) {
    const struct space *space = in->space;
    const struct node_set goals = problem->goals;
    const node_id first_goal = goals.count ? goals.items[0] : NO_NODE;
    const node_id goal_spread = goals.count ? goals.items[goals.count - 1] - first_goal : 0;
    const bool is_watched = run->observer.function != NULL;
    for (;;) {
        struct entry entry;
        const enum pop pop = frontier_pop(in->frontier, &entry);
        if (RARELY(pop != POP_DONE))
            return pop == POP_EMPTY;
        const node_id node = entry.node;
        if (in->grid.terrain)
            prefetch_around(in, frontier_peek(in->frontier, 3, node));
        if (trail_has(&in->trail, node))
            continue;
        const unsigned around = bits_around(in->grid.bits, in->grid.stride, node);
        uint32_t ways = is_canonical && entry.way != START_MARK
                            ? space->canonical[entry.way - FIRST_WAY_MARK][around]
                            : space->legal[around];
        ways &= ~(uint32_t)space->neighbours[bits_around(in->trail.claimed.items, in->grid.stride, node)];
        trail_set(&in->trail, SHAPE_FLAT, node, entry.way);
        trail_claim_if(&in->trail, node, true);
        ++*expanded;

        const bool has_slope = version != HEURISTIC_ZERO && version != HEURISTIC_AUTO;
        const struct slope *slope = has_slope ? slope_at(in, version, node) : NULL;
        const double base = version == HEURISTIC_AUTO ? cost_of(in, entry) : entry.key;
        if (RARELY(is_watched))
            report_event(run, space, SHAPE_FLAT, MAZE_EVENT_EXPLORED, node, cost_of(in, entry));
        if (node - first_goal <= goal_spread && node_set_has(goals, node)) {
            *reached = node;
            return true;
        }
        if (!offer(in, version, node, base, ways & STRAIGHT_WAYS, true, slope) ||
            (version != HEURISTIC_MANHATTAN &&
             !offer(in, version, node, base, ways & ~(uint32_t)STRAIGHT_WAYS, false, slope)))
            return false;
        for (; RARELY(is_watched) && !run->observer.skips_frontier && ways; ways &= ways - 1)
            report_event(run, space, SHAPE_FLAT, MAZE_EVENT_FRONTIER, node + space->offsets[lowest_bit(ways)],
                         0);
    }
}

bool run_flat_loop(struct best_first *search, const struct problem *problem, const struct solver_run *run,
                   bool is_canonical, struct result *result) {
    const struct estimate *estimate = &search->estimate;
    if (!trail_begin_claims(&search->trail, run->pool))
        return false;
    struct slope slopes[SECTORS];
    struct locals in = {.grid = problem->space->grid,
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
        succeeded = run_loop(&in, problem, run, HEURISTIC_ZERO, is_canonical, &reached, &expanded);
    else if (version == HEURISTIC_OCTILE)
        succeeded = run_loop(&in, problem, run, HEURISTIC_OCTILE, is_canonical, &reached, &expanded);
    else if (version == HEURISTIC_MANHATTAN)
        succeeded = run_loop(&in, problem, run, HEURISTIC_MANHATTAN, false, &reached, &expanded);
    else
        succeeded = run_loop(&in, problem, run, HEURISTIC_AUTO, is_canonical, &reached, &expanded);
    search->trail = in.trail;
    result->expanded += expanded;
    return succeeded && (reached == NO_NODE || trail_finish(&search->trail, reached, result));
}
