/* Each wave takes its nodes in order of detour: cost so far plus a potential, which is half the estimate to
 * the far end less half the estimate to the near one. The two potentials cancel, so the waves agree on what
 * every arc wastes, and once their detours add up to the cheapest meeting seen, no cheaper one is left. The
 * path is split at that meeting, and each half solved afresh. A node stores its cost, and never a parent. */
#include "solvers/ping/general.h"

#include "solvers/ping/short_cuts.h"

#include <float.h>

/* A small search is read back from its costs, which is the stripes short cut in this form. Splitting also
 * stops at a depth that balanced halves could never reach. */
enum { MOST_TRACED_NODES = 16384, EAGER_TRACED_NODES = 8, MOST_DEPTH = 48 };

struct waves {
    struct general *general;
    const struct run *run;
    const struct space *space;
    struct result *result;
    struct estimate to_end[2]; /* to the start side's ends, and to the goal side's */
    double best;               /* the cheapest meeting: an arc from `before` to `after` */
    node_id before, after;
    uint64_t expanded;
};

/* Costs are stored negated, so that even 0 differs from the blank of a node not reached. */
static inline double cost_at(const struct waves *waves, enum side side, node_id node) {
    const double stored = *(const double *)node_map_find(&waves->general->costs[side], node, sizeof stored);
    return signbit(stored) ? -stored : (double)INFINITY;
}

/* Costs must rise along a path, even over a free arc, or reading it back could go round in circles. */
static inline double add_cost(double cost, double more) {
    const double sum = cost + more;
    return RARELY(sum == cost) ? nextafter(cost, DBL_MAX) : sum;
}

SPECIALISED double key_at(const struct waves *waves, enum shape shape, enum side side, node_id node,
                          double cost) {
    const struct space *space = waves->space;
    const double key = cost + (estimate_from(&waves->to_end[other_side(side)], space, shape, node) -
                               estimate_from(&waves->to_end[side], space, shape, node)) /
                                  2;
    return key;
}

SPECIALISED bool reach(struct waves *waves, enum shape shape, enum side side, node_id node, double cost) {
    double *stored = node_map_claim(&waves->general->costs[side], node, sizeof *stored);
    if (!stored)
        return false;
    *stored = -cost;
    return frontier_push(&waves->general->frontiers[side],
                         (struct entry){key_at(waves, shape, side, node, cost), node, 0});
}

SPECIALISED bool expand(struct waves *waves, enum shape shape, enum side side, struct entry entry,
                        bool reporting) {
    const double cost = cost_at(waves, side, entry.node);
    if (entry.key > key_at(waves, shape, side, entry.node, cost))
        return true; /* it has been reached more cheaply since */
    waves->expanded++;
    if (reporting)
        report_event(waves->run, waves->space, shape, side == START_SIDE ? MAZE_EVENT_EXPLORED : MAZE_EVENT_EXPLORED_FROM_GOAL,
                      entry.node, cost);
    struct arcs arcs = arcs_of(waves->space, shape, entry.node, side == START_SIDE ? FORWARD : BACKWARD);
    for (struct arc arc; arcs_next(&arcs, &arc);) {
        const double onward = add_cost(cost, arc.cost);
        if (onward >= cost_at(waves, side, arc.to))
            continue;
        const double through = onward + cost_at(waves, other_side(side), arc.to);
        if (through < waves->best) {
            waves->best = through;
            waves->before = side == START_SIDE ? entry.node : arc.to;
            waves->after = side == START_SIDE ? arc.to : entry.node;
        }
        if (!reach(waves, shape, side, arc.to, onward))
            return false;
        if (reporting)
            report_event(waves->run, waves->space, shape, MAZE_EVENT_FRONTIER, arc.to, 0);
    }
    return true;
}

/* Leaves the best meeting in `waves`; it stays infinite if there is none. */
SPECIALISED bool meet(struct waves *waves, enum shape shape, const struct node_set ends[2], bool reporting) {
    double keys[2] = {0, 0}; /* the last that each wave took: nothing in its frontier is less */
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++) {
        if (!node_map_reset(&waves->general->costs[side], waves->run->pool, waves->space->nodes, sizeof(double)))
            return false;
        keys[side] = (double)INFINITY;
        for (size_t i = 0; i < ends[side].count; i++)
            keys[side] = fmin(keys[side], key_at(waves, shape, side, ends[side].items[i], 0));
        frontier_reset(&waves->general->frontiers[side], waves->run->pool, keys[side], 2 * waves->space->dearest);
        for (size_t i = 0; i < ends[side].count; i++)
            if (!reach(waves, shape, side, ends[side].items[i], 0))
                return false;
    }

    const double head_start = keys[START_SIDE] - keys[GOAL_SIDE];
    for (enum side side = START_SIDE;;) {
        struct entry entry;
        const enum pop pop = frontier_pop(&waves->general->frontiers[side], &entry);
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

static bool push_step(const struct waves *waves, node_id from, node_id to) {
    return path_push(&waves->result->path, space_arc_between(waves->space, from, to).way);
}

/* Appends the path between a node and its wave's origin, by going downhill in cost. */
static bool trace(const struct waves *waves, enum side side, node_id node) {
    const size_t first = path_steps(&waves->result->path);
    for (double cost = cost_at(waves, side, node); cost > 0; cost = cost_at(waves, side, node)) {
        node_id next = NO_NODE;
        double least = (double)INFINITY;
        struct arcs arcs = arcs_of(waves->space, SHAPE_ANY, node, side == START_SIDE ? BACKWARD : FORWARD);
        for (struct arc arc; arcs_next(&arcs, &arc);) {
            const double there = cost_at(waves, side, arc.to);
            if (there < cost && there + arc.cost < least) {
                least = there + arc.cost;
                next = arc.to;
            }
        }
        assert(next != NO_NODE);
        if (!(side == START_SIDE ? push_step(waves, next, node) : push_step(waves, node, next)))
            return false;
        node = next;
    }
    if (side == START_SIDE) {
        path_reverse_from(&waves->result->path, first);
        if (first == 0)
            waves->result->path.start = node;
    }
    return true;
}

static bool is_worth_splitting(const struct waves *waves, const struct node_set ends[2], unsigned depth) {
    const double direct =
        estimate_from(&waves->to_end[GOAL_SIDE], waves->space, SHAPE_ANY, ends[START_SIDE].items[0]);
    /* Halves solved apart could share a loop of free arcs. */
    if (waves->best <= direct || depth == MOST_DEPTH || waves->space->cheapest == 0)
        return false;
    if (!may_take(waves->run, CUT_STRIPES))
        return true;
    return waves->expanded > (waves->run->tuning.is_eager ? EAGER_TRACED_NODES : MOST_TRACED_NODES);
}

/* NO_NODE if there is none. */
static node_id shared_node(struct node_set one, struct node_set other) {
    for (size_t i = 0; i < one.count; i++)
        if (node_set_has(other, one.items[i]))
            return one.items[i];
    return NO_NODE;
}

/* NOLINTNEXTLINE(misc-no-recursion): at most MOST_DEPTH deep */
static bool solve_between(struct waves waves, struct node_set from, struct node_set to, unsigned depth) {
    const struct node_set ends[2] = {from, to};
    struct result *result = waves.result;
    if (shared_node(from, to) != NO_NODE) {
        if (path_steps(&result->path) == 0)
            result->path.start = shared_node(from, to);
        result->outcome = MAZE_SOLVED;
        return true;
    }

    waves.best = (double)INFINITY;
    waves.before = waves.after = NO_NODE;
    waves.expanded = 0;
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++)
        estimate_set_up(&waves.to_end[side], waves.space, HEURISTIC_AUTO, ends[side]);
    if (!(shape_for(waves.space, waves.run) == SHAPE_FLAT ? meet(&waves, SHAPE_FLAT, ends, false)
                                                          : meet(&waves, SHAPE_ANY, ends, depth == 0)))
        return false;
    result->expanded += waves.expanded;
    if (waves.before == NO_NODE)
        return true;
    result->outcome = MAZE_SOLVED;

    if (!is_worth_splitting(&waves, ends, depth)) {
        result->short_cuts |= waves.run->tuning.short_cuts & CUT_STRIPES;
        return trace(&waves, START_SIDE, waves.before) && push_step(&waves, waves.before, waves.after) &&
               trace(&waves, GOAL_SIDE, waves.after);
    }
    const bool at_start = cost_at(&waves, START_SIDE, waves.before) == 0;
    if (!at_start || cost_at(&waves, GOAL_SIDE, waves.after) > 0) {
        result->splits++;
        report_event(waves.run, waves.space, SHAPE_ANY, MAZE_EVENT_MIDPOINT,
                     at_start ? waves.after : waves.before, depth);
    }
    return solve_between(waves, from, (struct node_set){&waves.before, 1}, depth + 1) &&
           push_step(&waves, waves.before, waves.after) &&
           solve_between(waves, (struct node_set){&waves.after, 1}, to, depth + 1);
}

bool general_solve(struct general *general, const struct problem *problem, const struct run *run,
                   struct result *result) {
    const struct waves waves = {.general = general, .run = run, .space = problem->space, .result = result};
    return solve_between(waves, problem->starts, problem->goals, 0);
}
