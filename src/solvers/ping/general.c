/* Ping in any space: with diagonals, costs or several goals.
 *
 * Each wave takes its nodes in order of detour: cost so far plus a potential, which is half the estimate to
 * the far end less half the estimate to the near one. The two potentials cancel, so the waves agree on what
 * every arc wastes, and once their detours add up to the cheapest meeting seen, no cheaper one is left. The
 * path is split at that meeting, and each half solved afresh. A node stores its cost, and never a parent. */
#include "solvers/ping/ping.h"

#include <float.h>

/* A small search is read back from its costs, which is the stripes short cut in this form. Splitting also
 * stops at a depth that balanced halves could never reach. */
enum { MOST_TRACED_NODES = 16384, EAGER_TRACED_NODES = 8, MOST_DEPTH = 48 };

struct ends {
    const node_id *nodes;
    size_t count;
};

struct waves {
    maze_search *search;
    struct estimate to_end[2]; /* to the start side's ends, and to the goal side's */
    double best;               /* the cheapest meeting: an arc from `before` to `after` */
    node_id before, after;
    uint64_t expanded;
};

/* Costs are stored negated, so that even 0 differs from the blank of a node not reached. */
static inline double cost_at(const maze_search *search, enum side side, node_id node) {
    const double stored = *(const double *)node_map_find(&search->maps[side], node, sizeof stored);
    return signbit(stored) ? -stored : (double)INFINITY;
}

/* Costs must rise along a path, even over a free arc, or reading it back could go round in circles. */
static inline double add_cost(double cost, double more) {
    const double sum = cost + more;
    return RARELY(sum == cost) ? nextafter(cost, DBL_MAX) : sum;
}

SPECIALISED double key_at(const struct waves *waves, enum shape shape, enum side side, node_id node,
                          double cost) {
    const struct space *space = &waves->search->space;
    const double key = cost + (estimate_from(&waves->to_end[other_side(side)], space, shape, node) -
                               estimate_from(&waves->to_end[side], space, shape, node)) /
                                  2;
    return key;
}

SPECIALISED bool reach(struct waves *waves, enum shape shape, enum side side, node_id node, double cost) {
    double *stored = node_map_claim(&waves->search->maps[side], node, sizeof *stored);
    if (!stored)
        return false;
    *stored = -cost;
    return frontier_push(&waves->search->frontiers[side],
                         (struct entry){key_at(waves, shape, side, node, cost), node, 0});
}

SPECIALISED bool expand(struct waves *waves, enum shape shape, enum side side, struct entry entry,
                        bool reporting) {
    const maze_search *search = waves->search;
    const double cost = cost_at(search, side, entry.node);
    if (entry.key > key_at(waves, shape, side, entry.node, cost))
        return true; /* it has been reached more cheaply since */
    waves->expanded++;
    if (reporting)
        search_report(search, shape, side == START_SIDE ? MAZE_EVENT_EXPLORED : MAZE_EVENT_EXPLORED_FROM_GOAL,
                      entry.node, cost);
    struct arcs arcs = arcs_of(&search->space, shape, entry.node, side == START_SIDE ? FORWARD : BACKWARD);
    for (struct arc arc; arcs_next(&arcs, &arc);) {
        const double onward = add_cost(cost, arc.cost);
        if (onward >= cost_at(search, side, arc.to))
            continue;
        const double through = onward + cost_at(search, other_side(side), arc.to);
        if (through < waves->best) {
            waves->best = through;
            waves->before = side == START_SIDE ? entry.node : arc.to;
            waves->after = side == START_SIDE ? arc.to : entry.node;
        }
        if (!reach(waves, shape, side, arc.to, onward))
            return false;
        if (reporting)
            search_report(search, shape, MAZE_EVENT_FRONTIER, arc.to, 0);
    }
    return true;
}

/* Leaves the best meeting in `waves`; it stays infinite if there is none. */
SPECIALISED bool meet(struct waves *waves, enum shape shape, const struct ends ends[2], bool reporting) {
    maze_search *search = waves->search;
    double keys[2] = {0, 0}; /* the last that each wave took: nothing in its frontier is less */
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++) {
        if (!node_map_reset(&search->maps[side], &search->pool, search->space.nodes, sizeof(double)))
            return false;
        keys[side] = (double)INFINITY;
        for (size_t i = 0; i < ends[side].count; i++)
            keys[side] = fmin(keys[side], key_at(waves, shape, side, ends[side].nodes[i], 0));
        frontier_reset(&search->frontiers[side], &search->pool, keys[side], 2 * search->space.dearest);
        for (size_t i = 0; i < ends[side].count; i++)
            if (!reach(waves, shape, side, ends[side].nodes[i], 0))
                return false;
    }

    const double head_start = keys[START_SIDE] - keys[GOAL_SIDE];
    for (enum side side = START_SIDE;;) {
        struct entry entry;
        const enum pop pop = frontier_pop(&search->frontiers[side], &entry);
        if (pop != POP_DONE)
            return pop == POP_EMPTY;
        keys[side] = entry.key;
        if (keys[START_SIDE] + keys[GOAL_SIDE] >= waves->best)
            return true;
        if (!expand(waves, shape, side, entry, reporting))
            return false;
        /* The wave with the smaller detour goes next, so that they meet half way. */
        const double lead = keys[START_SIDE] - keys[GOAL_SIDE] - head_start;
        side = lead == 0 ? other_side(side) : lead < 0 ? START_SIDE : GOAL_SIDE;
    }
}

static bool push_step(maze_search *search, node_id from, node_id to) {
    struct arc cheapest = {NO_NODE, 0, (double)INFINITY};
    struct arcs arcs = arcs_of(&search->space, SHAPE_ANY, from, FORWARD);
    for (struct arc arc; arcs_next(&arcs, &arc);)
        if (arc.to == to && arc.cost < cheapest.cost)
            cheapest = arc;
    return path_push(&search->path, cheapest.way);
}

/* Appends the path between a node and its wave's origin, by going downhill in cost. */
static bool trace(maze_search *search, enum side side, node_id node) {
    const size_t first = path_steps(&search->path);
    for (double cost = 0; (cost = cost_at(search, side, node)) > 0;) {
        node_id next = NO_NODE;
        double least = (double)INFINITY;
        struct arcs arcs = arcs_of(&search->space, SHAPE_ANY, node, side == START_SIDE ? BACKWARD : FORWARD);
        for (struct arc arc; arcs_next(&arcs, &arc);) {
            const double there = cost_at(search, side, arc.to);
            if (there < cost && there + arc.cost < least) {
                least = there + arc.cost;
                next = arc.to;
            }
        }
        if (!(side == START_SIDE ? push_step(search, next, node) : push_step(search, node, next)))
            return false;
        node = next;
    }
    if (side == START_SIDE) {
        path_reverse_from(&search->path, first);
        if (first == 0)
            search->path.start = node;
    }
    return true;
}

static bool is_worth_splitting(const struct waves *waves, const struct ends ends[2], unsigned depth) {
    const maze_search *search = waves->search;
    const double direct =
        estimate_from(&waves->to_end[GOAL_SIDE], &search->space, SHAPE_ANY, ends[START_SIDE].nodes[0]);
    /* Halves solved apart could share a loop of free arcs. */
    if (waves->best <= direct || depth == MOST_DEPTH || search->space.cheapest == 0)
        return false;
    if (search->observer || !(search->short_cuts & CUT_STRIPES))
        return true;
    return waves->expanded > (search->short_cuts & CUT_EAGERLY ? EAGER_TRACED_NODES : MOST_TRACED_NODES);
}

static bool shares_a_node(const struct ends ends[2], node_id *shared) {
    for (size_t i = 0; i < ends[START_SIDE].count; i++)
        for (size_t j = 0; j < ends[GOAL_SIDE].count; j++)
            if (ends[START_SIDE].nodes[i] == ends[GOAL_SIDE].nodes[j]) {
                *shared = ends[START_SIDE].nodes[i];
                return true;
            }
    return false;
}

/* NOLINTNEXTLINE(misc-no-recursion): at most MOST_DEPTH deep */
static bool solve_between(maze_search *search, struct ends from, struct ends to, unsigned depth) {
    const struct ends ends[2] = {from, to};
    node_id shared = NO_NODE;
    if (shares_a_node(ends, &shared)) {
        if (path_steps(&search->path) == 0)
            search->path.start = shared;
        search->outcome = MAZE_SOLVED;
        return true;
    }

    struct waves waves = {.search = search, .best = (double)INFINITY};
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++)
        estimate_set_up(&waves.to_end[side], &search->space, HEURISTIC_AUTO, ends[side].nodes,
                        ends[side].count);
    if (!(search_is_flat(search) ? meet(&waves, SHAPE_FLAT, ends, false)
                                 : meet(&waves, SHAPE_ANY, ends, depth == 0)))
        return false;
    search->expanded += waves.expanded;
    if (waves.before == NO_NODE)
        return true;
    search->outcome = MAZE_SOLVED;

    if (!is_worth_splitting(&waves, ends, depth))
        return trace(search, START_SIDE, waves.before) && push_step(search, waves.before, waves.after) &&
               trace(search, GOAL_SIDE, waves.after);
    const bool at_start = cost_at(search, START_SIDE, waves.before) == 0;
    if (!at_start || cost_at(search, GOAL_SIDE, waves.after) > 0)
        search_report(search, SHAPE_ANY, MAZE_EVENT_MIDPOINT, at_start ? waves.after : waves.before, depth);
    return solve_between(search, from, (struct ends){&waves.before, 1}, depth + 1) &&
           push_step(search, waves.before, waves.after) &&
           solve_between(search, (struct ends){&waves.after, 1}, to, depth + 1);
}

bool solve_by_general_ping(maze_search *search) {
    return solve_between(search, (struct ends){search->starts.items, search->starts.count},
                         (struct ends){search->goals.items, search->goals.count}, 0);
}
