/* Besides being lean, it queues a cell less often. Later offers to a cell come from nodes with greater keys,
 * and no move into it raises a key by less than its price less the cheapest. A straight move that lowers the
 * estimate by a whole step raises it by just that, so its offer is final, and the cell is claimed at once. */
#include "solvers/best_first/flat.h"

/* The loop has a version for no estimate, and for the tightest one to a single cell. HEURISTIC_AUTO stands
 * for any other. */
static enum heuristic version_for(const struct space *space, const struct estimate *estimate) {
    const struct box *box = &estimate->boxes[0];
    if (estimate->heuristic == HEURISTIC_ZERO)
        return HEURISTIC_ZERO;
    const bool is_tightest =
        estimate->heuristic == (space->diagonals ? HEURISTIC_OCTILE : HEURISTIC_MANHATTAN);
    const bool is_one_cell =
        estimate->box_count == 1 && box->low.x == box->high.x && box->low.y == box->high.y;
    return is_tightest && is_one_cell ? estimate->heuristic : HEURISTIC_AUTO;
}

/* Copies of what the loop reads, which the compiler knows that no store to a bitmap can change. */
struct locals {
    struct grid grid;
    struct trail trail;
    const struct space *space;
    struct frontier *frontier;
    const struct estimate *estimate;
    maze_point goal;
    double scale;
    double dx[FIRST_CLIMB], dy[FIRST_CLIMB]; /* of each move */
};

/* The estimate for a node that is dx,dy from the goal, in lengths. Doubles need no branch here, and no
 * conversion. */
SPECIALISED double distance_in(enum heuristic version, double dx, double dy) {
    const double across = fabs(dx);
    const double down = fabs(dy);
    if (version == HEURISTIC_OCTILE)
        return (across + down) * (SEARCH_ROOT_2 / 2) + fabs(across - down) * (1 - SEARCH_ROOT_2 / 2);
    return version == HEURISTIC_MANHATTAN ? across + down : 0;
}

SPECIALISED double estimate_in(const struct locals *in, enum heuristic version, node_id node,
                               double distance) {
    return version == HEURISTIC_AUTO ? estimate_from(in->estimate, in->space, SHAPE_FLAT, node)
                                     : distance * in->scale;
}

/* Queues the cells that these ways lead to. */
SPECIALISED bool offer(struct locals *in, enum heuristic version, node_id node, double cost, uint32_t ways,
                       bool are_straight, double dx, double dy) {
    const double distance = distance_in(version, dx, dy);
    for (; ways; ways &= ways - 1) {
        const way_id way = lowest_bit(ways);
        const node_id to = node + in->space->offsets[way];
        const double price =
            in->grid.terrain ? in->grid.prices[in->grid.terrain[to]] : grid_price(&in->grid, to);
        const double onward = distance_in(version, dx + in->dx[way], dy + in->dy[way]);
        double key = cost + (are_straight ? price : SEARCH_ROOT_2 * price);
        if (version != HEURISTIC_ZERO)
            key += estimate_in(in, version, to, onward);
        if (are_straight && version != HEURISTIC_AUTO)
            trail_claim_if(&in->trail, to, version == HEURISTIC_ZERO || onward <= distance - 1);
        if (!frontier_push(in->frontier, (struct entry){key, to, FIRST_WAY_MARK + way}))
            return false;
    }
    return true;
}

/* With prices, the order of keys jumps about the whole front, whose rows do not all stay in the cache. */
SPECIALISED void prefetch_around(const struct locals *in, node_id node) {
    PREFETCH(in->grid.terrain + node - in->grid.stride);
    PREFETCH(in->grid.terrain + node);
    PREFETCH(in->grid.terrain + node + in->grid.stride);
    PREFETCH(in->trail.marks.items + node / 2);
    PREFETCH(in->grid.bits + node / 8);
    PREFETCH(in->trail.claimed.items + node / 8);
}

SPECIALISED bool run_loop(struct locals *in, const struct problem *problem, const struct run *run,
                          enum heuristic version, bool is_canonical, node_id *reached, uint64_t *expanded) {
    enum { STRAIGHT_WAYS = 15 };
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

        const maze_point at = version == HEURISTIC_ZERO ? in->goal : grid_point(&in->grid, node);
        const double dx = at.x - in->goal.x;
        const double dy = at.y - in->goal.y;
        const double cost = version == HEURISTIC_ZERO
                                ? entry.key
                                : entry.key - estimate_in(in, version, node, distance_in(version, dx, dy));
        if (RARELY(is_watched))
            report_event(run, space, SHAPE_FLAT, MAZE_EVENT_EXPLORED, node, cost);
        if (node - first_goal <= goal_spread && node_set_has(goals, node)) {
            *reached = node;
            return true;
        }
        if (!offer(in, version, node, cost, ways & STRAIGHT_WAYS, true, dx, dy) ||
            (version != HEURISTIC_MANHATTAN &&
             !offer(in, version, node, cost, ways & ~(uint32_t)STRAIGHT_WAYS, false, dx, dy)))
            return false;
        for (; RARELY(is_watched) && !run->observer.skips_frontier && ways; ways &= ways - 1)
            report_event(run, space, SHAPE_FLAT, MAZE_EVENT_FRONTIER, node + space->offsets[lowest_bit(ways)],
                         0);
    }
}

bool run_flat_loop(struct best_first *search, const struct problem *problem, const struct run *run,
                   bool is_canonical, struct result *result) {
    const struct estimate *estimate = &search->estimate;
    if (!trail_begin_claims(&search->trail, run->pool))
        return false;
    struct locals in = {.grid = problem->space->grid,
                        .trail = search->trail,
                        .space = problem->space,
                        .frontier = &search->frontier,
                        .estimate = estimate,
                        .goal = estimate->boxes[0].low,
                        .scale = estimate->scale};
    for (way_id way = NORTH; way < FIRST_CLIMB; way++) {
        in.dx[way] = MOVES[way].dx;
        in.dy[way] = MOVES[way].dy;
    }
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
