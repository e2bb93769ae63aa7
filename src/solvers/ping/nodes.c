/* The node form of ping, for any space: a bidirectional A* in which each wave takes one node at a time.
 *
 * A node's key is its cost so far plus a potential, which is half the estimate to the far ends less half
 * the estimate to the near ones. The potentials of the two waves cancel, so the waves agree on how much of
 * a detour each arc is. When one wave is about to take a node that the other holds, some cheapest path
 * steps straight from the one wave to the other, and that step is waiting in both frontiers. So no node
 * needs to store a cost. */
#include "model/frontier.h"
#include "solvers/ping/ping.h"
#include "solvers/trail.h"
#include <stdlib.h>

struct node_wave {
    struct frontier frontier;
    struct trail trail;
    struct estimate to_ends; /* to this wave's own ends */
    double most_estimate;    /* the cap on that estimate */
    double key;              /* of the last node expanded; no key in the frontier is less */
};

struct node_search {
    struct node_wave sides[2];
};

/* This bounds the recursion when splits are lopsided. Even splits would never go so deep. */
enum { MOST_DEPTH = 48 };

/* Costs that differ by less than this share of themselves may differ only by rounding. */
static const double ROUNDING_SHARE = 0x1p-40;

/* What stays the same through all the splits of one solve. */
struct node_task {
    struct node_search *waves;
    const struct space *space;
    const struct solver_run *run;
    enum heuristic heuristic;
    bool is_canonical;      /* the start's wave tries only canonical moves; the goal's must try all */
    uint64_t most_expanded; /* the waves give up when the result's count passes this */
    struct result *result;
};

/* The cheapest step from a node of the start's wave to one of the goal's. */
struct junction {
    double cost; /* of the whole path */
    node_id before, after;
    way_id way;
};

SPECIALISED double potential(const struct node_task *task, enum shape shape, enum side side, node_id node) {
    if (task->heuristic == HEURISTIC_ZERO)
        return 0;
    const struct node_wave *near = &task->waves->sides[side];
    const struct node_wave *far = &task->waves->sides[other_side(side)];
    const maze_point at = space_position(task->space, shape, node);
    const double ahead = estimate_by(&far->to_ends, far->to_ends.heuristic, shape, at);
    const double behind = estimate_by(&near->to_ends, near->to_ends.heuristic, shape, at);
    return (MIN(ahead, far->most_estimate) - MIN(behind, near->most_estimate)) / 2;
}

/* Visits the node of an entry, and queues its neighbours. */
SPECIALISED bool expand(const struct node_task *task, enum shape shape, enum side side, struct entry entry,
                        unsigned depth) {
    struct node_wave *wave = &task->waves->sides[side];
    trail_set(&wave->trail, shape, entry.node, entry.way);
    const double cost = entry.key - potential(task, shape, side, entry.node);
    if (RARELY(wants_waves(task->run, depth)))
        report_event(task->run, task->space, shape, wave_event(side, depth), entry.node, cost);
    const bool is_pruned =
        shape == SHAPE_FLAT && side == START_SIDE && task->is_canonical && entry.way != START_MARK;
    struct arcs arcs =
        is_pruned ? (struct arcs){task->space, shape, FORWARD, entry.node,
                                  flat_ways_after(task->space, entry.node, entry.way - FIRST_WAY_MARK)}
                  : trail_onward(&wave->trail, shape, entry.node, side == START_SIDE ? FORWARD : BACKWARD);
    for (struct arc arc; trail_next(&wave->trail, &arcs, &arc);) {
        if (is_pruned && trail_has(&wave->trail, arc.to))
            continue;
        const double key = cost + arc.cost + potential(task, shape, side, arc.to);
        if (!frontier_push(&wave->frontier, (struct entry){key, arc.to, FIRST_WAY_MARK + arc.way}))
            return false;
        if (depth == 0)
            report_event(task->run, task->space, shape, MAZE_EVENT_FRONTIER, arc.to, 0);
    }
    return true;
}

/* All the ends of a wave must begin with the same key. So where a wave has several ends, the estimate
 * toward the opposite ends is capped at its least value among them. */
static void set_up_estimates(const struct node_task *task, const struct node_set ends[2]) {
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++) {
        struct node_wave *wave = &task->waves->sides[side];
        const struct node_set far_ends = ends[other_side(side)];
        estimate_set_up(&wave->to_ends, task->space, task->heuristic, ends[side]);
        wave->most_estimate = (double)INFINITY;
        for (size_t i = 0; i < far_ends.count && far_ends.count > 1; i++)
            wave->most_estimate = fmin(wave->most_estimate, estimate_from(&wave->to_ends, task->space,
                                                                          SHAPE_ANY, far_ends.items[i]));
    }
}

/* Starts both waves afresh, and expands their ends. */
SPECIALISED bool begin(const struct node_task *task, enum shape shape, const struct node_set ends[2],
                       unsigned depth) {
    set_up_estimates(task, ends);
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++) {
        struct node_wave *wave = &task->waves->sides[side];
        if (!trail_reset(&wave->trail, task->run->pool, task->space))
            return false;
        wave->key = potential(task, shape, side, ends[side].items[0]);
        frontier_reset(&wave->frontier, task->run->pool, wave->key,
                       key_steps_in(task->space, task->heuristic != HEURISTIC_ZERO));
        wave->frontier.closed = wave->trail.visited.items;
        for (size_t i = 0; i < ends[side].count; i++)
            if (!expand(task, shape, side, (struct entry){wave->key, ends[side].items[i], START_MARK}, depth))
                return false;
        task->result->expanded += ends[side].count;
    }
    return true;
}

enum wave_progress { FAILED, EXHAUSTED, TOUCHING, GOING, GAVE_UP, FRONTIERS_TOO_LARGE };

/* Expands `count` nodes, unless the wave runs out of nodes or is about to take one that the
 * other wave holds. */
SPECIALISED enum wave_progress advance(const struct node_task *task, enum shape shape, enum side side,
                                       unsigned count, unsigned depth) {
    struct node_wave *wave = &task->waves->sides[side];
    const struct trail *other = &task->waves->sides[other_side(side)].trail;
    while (count) {
        struct entry entry;
        const enum pop pop = frontier_pop(&wave->frontier, &entry);
        if (pop != POP_DONE)
            return pop == POP_EMPTY ? EXHAUSTED : FAILED;
        if (trail_has(&wave->trail, entry.node))
            continue;
        if (RARELY(trail_has(other, entry.node)))
            return frontier_push(&wave->frontier, entry) ? TOUCHING : FAILED;
        wave->key = entry.key;
        task->result->expanded++;
        count--;
        if (!expand(task, shape, side, entry, depth))
            return FAILED;
    }
    return GOING;
}

/* How many nodes a wave takes in its next turn. A path that will be split needs turns of one node, to
 * split evenly. Otherwise long turns suit the processor's caches, and a wave that tries only canonical
 * moves, being the quicker, does most of the work. */
static unsigned next_turn(const struct node_task *task, enum side side, uint64_t turns) {
    enum { LONG_TURN = 128, QUICKER_SHARE = 8 };
    if (!may_take(task->run, CUT_TRAILS))
        return 1;
    return (unsigned)MIN(turns, LONG_TURN) * (side == START_SIDE && task->is_canonical ? QUICKER_SHARE : 1);
}

/* Lets the waves take turns until they touch. If the path will be split, the wave whose key has risen less
 * goes next, which makes the halves even. */
SPECIALISED enum wave_progress advance_until_touching(const struct node_task *task, enum shape shape,
                                                      const struct node_set ends[2], unsigned depth) {
    const struct node_wave *sides = task->waves->sides;
    if (!begin(task, shape, ends, depth))
        return FAILED;
    const bool will_split = !may_take(task->run, CUT_TRAILS);
    const double head_start = sides[START_SIDE].key - sides[GOAL_SIDE].key;
    enum side side = START_SIDE;
    for (uint64_t turns = 1;; turns++) {
        const unsigned turn = next_turn(task, side, turns);
        const enum wave_progress progress = side == START_SIDE ? advance(task, shape, START_SIDE, turn, depth)
                                                               : advance(task, shape, GOAL_SIDE, turn, depth);
        if (progress != GOING)
            return progress;
        if (task->result->expanded > task->most_expanded)
            return GAVE_UP;
        const size_t waiting =
            frontier_size(&sides[START_SIDE].frontier) + frontier_size(&sides[GOAL_SIDE].frontier);
        if (!will_split && exceeds(waiting, task->run->budget.waiting))
            return FRONTIERS_TOO_LARGE;
        const double lead = sides[START_SIDE].key - sides[GOAL_SIDE].key - head_start;
        side = !will_split || lead == 0 ? other_side(side) : lead < 0 ? START_SIDE : GOAL_SIDE;
    }
}

static int compare_arcs(const void *a, const void *b) {
    const struct entry *x = a;
    const struct entry *y = b;
    if (x->node != y->node)
        return x->node < y->node ? -1 : 1;
    return (x->way > y->way) - (x->way < y->way);
}

/* Leaves on a wave's stack only the entries that lead into the other wave. */
static bool list_contacts(struct node_search *waves, enum side side) {
    entry_list *entries = &waves->sides[side].frontier.stack;
    if (!frontier_drain(&waves->sides[side].frontier))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < entries->count; i++)
        if (trail_has(&waves->sides[other_side(side)].trail, entries->items[i].node))
            entries->items[kept++] = entries->items[i];
    assert(kept > 0);
    entries->count = kept;
    return true;
}

/* Finds the cheapest step between the waves. Such a step has an entry in each frontier. The two entries
 * give the costs from the start and from the goal, and both include the step itself, so it
 * is subtracted once. */
static bool find_junction(const struct node_task *task, struct junction *junction) {
    const struct space *space = task->space;
    if (!list_contacts(task->waves, START_SIDE) || !list_contacts(task->waves, GOAL_SIDE))
        return false;
    const entry_list *forward = &task->waves->sides[START_SIDE].frontier.stack;
    const entry_list *backward = &task->waves->sides[GOAL_SIDE].frontier.stack;
    qsort(backward->items, backward->count, sizeof *backward->items, compare_arcs);
    for (const struct entry *entry = forward->items; entry < forward->items + forward->count; entry++) {
        const way_id way = entry->way - FIRST_WAY_MARK;
        const node_id before = space_retrace(space, SHAPE_ANY, entry->node, way);
        const struct entry *twin = bsearch(&(struct entry){0, before, entry->way}, backward->items,
                                           backward->count, sizeof *twin, compare_arcs);
        assert(twin);
        const double cost = entry->key - potential(task, SHAPE_ANY, START_SIDE, entry->node) -
                            space->topology->arc(space, before, way, FORWARD).cost +
                            (twin->key - potential(task, SHAPE_ANY, GOAL_SIDE, before));
        if (cost < junction->cost)
            *junction = (struct junction){cost, before, entry->node, way};
    }
    assert(isfinite(junction->cost));
    return true;
}

/* Runs a pair of waves and finds their junction. */
static enum ping_verdict meet(const struct node_task *task, const struct node_set ends[2], unsigned depth,
                              struct junction *junction) {
    *junction = (struct junction){.cost = (double)INFINITY};
    switch (shape_of(task->space) == SHAPE_FLAT ? advance_until_touching(task, SHAPE_FLAT, ends, depth)
                                                : advance_until_touching(task, SHAPE_ANY, ends, depth)) {
    case TOUCHING:
        return joined_if(find_junction(task, junction));
    case EXHAUSTED:
        return APART;
    case GAVE_UP:
        return TOO_NARROW;
    case FRONTIERS_TOO_LARGE:
        return OVER_BUDGET;
    default:
        return OUT_OF_MEMORY;
    }
}

/* A path as cheap as its estimate has no detour, and so no midpoint worth showing. Nor is a path split if
 * an arc could be lost in the rounding of its cost, because halves that were solved apart could then share
 * a loop. */
static bool is_worth_splitting(const struct node_task *task, node_id start, double cost, unsigned depth) {
    const double direct =
        estimate_from(&task->waves->sides[GOAL_SIDE].to_ends, task->space, SHAPE_ANY, start);
    const bool has_detour = cost > direct * (1 + ROUNDING_SHARE);
    const bool every_arc_counts = task->space->cheapest > cost * ROUNDING_SHARE;
    return has_detour && every_arc_counts && depth < MOST_DEPTH && wants_midpoint(task->run, depth);
}

/* Appends a cheapest path between two sets, from the waves' trails or by splitting at their junction. */
/* NOLINTNEXTLINE(misc-no-recursion): at most MOST_DEPTH deep */
static enum ping_verdict solve_between(const struct node_task *task, struct node_set from, struct node_set to,
                                       unsigned depth) {
    struct result *result = task->result;
    const struct node_wave *sides = task->waves->sides;
    const node_id shared = node_set_shared(from, to);
    if (shared != NO_NODE) {
        if (path_steps(&result->path) == 0)
            result->path.start = shared;
        return JOINED;
    }
    struct junction junction;
    const enum ping_verdict verdict = meet(task, (const struct node_set[]){from, to}, depth, &junction);
    if (verdict != JOINED)
        return verdict;

    result->short_cuts |= task->run->tuning.short_cuts & CUT_TRAILS;
    if (may_take(task->run, CUT_TRAILS) || !is_worth_splitting(task, from.items[0], junction.cost, depth))
        return joined_if(trail_append(&sides[START_SIDE].trail, junction.before, FORWARD, &result->path) &&
                         path_push(&result->path, junction.way) &&
                         trail_append(&sides[GOAL_SIDE].trail, junction.after, BACKWARD, &result->path));
    const bool is_at_start = node_set_has(from, junction.before);
    if (!is_at_start || !node_set_has(to, junction.after)) {
        result->splits++;
        report_event(task->run, task->space, SHAPE_ANY, MAZE_EVENT_MIDPOINT,
                     is_at_start ? junction.after : junction.before, depth);
    }
    return joined_if(solve_between(task, from, (struct node_set){&junction.before, 1}, depth + 1) == JOINED &&
                     path_push(&result->path, junction.way) &&
                     solve_between(task, (struct node_set){&junction.after, 1}, to, depth + 1) == JOINED);
}

enum ping_verdict nodes_solve(const struct problem *problem, const struct solver_run *run,
                              enum heuristic heuristic, uint64_t most_nodes, struct result *result) {
    assert(!most_nodes || may_take(run, CUT_TRAILS));
    struct ping *ping = run->scratch;
    if (!ping->nodes)
        ping->nodes = pool_zeroed(run->pool, 1, sizeof *ping->nodes);
    if (!ping->nodes)
        return OUT_OF_MEMORY;
    const uint64_t expanded_before = result->expanded;
    if (!space_promises(problem->space, HAS_POSITIONS))
        heuristic = HEURISTIC_ZERO;
    const bool is_canonical = may_take(run, CUT_TRAILS) && space_has_canonical_paths(problem->space);
    const uint64_t most_expanded = most_nodes ? expanded_before + most_nodes : UINT64_MAX;
    const struct node_task task = {ping->nodes,  problem->space, run,   heuristic,
                                   is_canonical, most_expanded,  result};
    const enum ping_verdict verdict = solve_between(&task, problem->starts, problem->goals, 0);
    result->work +=
        work_of_node(problem->space, shape_of(problem->space) == SHAPE_FLAT ? WORK_PER_PING_NODE
                                                                            : WORK_PER_GENERAL_PING_NODE) *
        (result->expanded - expanded_before);
    return verdict;
}
