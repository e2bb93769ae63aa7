/* Each wave takes its nodes in order of key: cost so far plus a potential, which is half the estimate to the
 * far ends less half the estimate to the near ones. The two potentials cancel, so the waves agree on what
 * every arc wastes. When one wave is about to take a node that the other holds, some cheapest path steps
 * straight from the one to the other, and that step is waiting in both frontiers. So no node needs to store a
 * cost. */
#include "solvers/ping/nodes.h"

#include "solvers/ping/short_cuts.h"

#include <stdlib.h>

/* Splitting stops at a depth that balanced halves could never reach. */
enum { MOST_DEPTH = 48 };

struct task {
    struct node_waves *waves;
    const struct space *space;
    const struct solver_run *run;
    enum heuristic heuristic;
    bool is_canonical; /* the start's wave tries only the moves of canonical paths; the goal's must try all */
    uint64_t most_expanded; /* by the result's count, before it gives up */
    struct result *result;
};

/* The cheapest step from a node of the start's wave to one of the goal's. */
struct junction {
    double cost; /* of the whole path */
    node_id before, after;
    way_id way;
};

SPECIALISED double potential(const struct task *task, enum shape shape, enum side side, node_id node) {
    if (task->heuristic == HEURISTIC_ZERO)
        return 0;
    const struct node_wave *near = &task->waves->sides[side];
    const struct node_wave *far = &task->waves->sides[other_side(side)];
    const maze_point at = space_position(task->space, shape, node);
    const double ahead = estimate_by(&far->to_ends, far->to_ends.heuristic, shape, at);
    const double behind = estimate_by(&near->to_ends, near->to_ends.heuristic, shape, at);
    return (MIN(ahead, far->most_estimate) - MIN(behind, near->most_estimate)) / 2;
}

SPECIALISED bool expand(const struct task *task, enum shape shape, enum side side, struct entry entry,
                        bool is_reported) {
    struct node_wave *wave = &task->waves->sides[side];
    trail_set(&wave->trail, shape, entry.node, entry.way);
    const double cost = entry.key - potential(task, shape, side, entry.node);
    if (is_reported)
        report_event(task->run, task->space, shape,
                     side == START_SIDE ? MAZE_EVENT_EXPLORED : MAZE_EVENT_EXPLORED_FROM_GOAL, entry.node,
                     cost);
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
        if (is_reported)
            report_event(task->run, task->space, shape, MAZE_EVENT_FRONTIER, arc.to, 0);
    }
    return true;
}

/* Several ends must all have the least key, so the estimate from them is capped at the least of theirs. */
static void set_up_estimates(const struct task *task, const struct node_set ends[2]) {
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

SPECIALISED bool begin(const struct task *task, enum shape shape, const struct node_set ends[2],
                       bool is_reported) {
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
            if (!expand(task, shape, side, (struct entry){wave->key, ends[side].items[i], START_MARK},
                        is_reported))
                return false;
        task->result->expanded += ends[side].count;
    }
    return true;
}

enum progress { FAILED, EXHAUSTED, TOUCHING, GOING, GAVE_UP, OVERGROWN };

/* Expands that many nodes, unless the wave runs out or is about to take a node of the other's. */
SPECIALISED enum progress advance(const struct task *task, enum shape shape, enum side side, unsigned count,
                                  bool is_reported) {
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
        if (!expand(task, shape, side, entry, is_reported))
            return FAILED;
    }
    return GOING;
}

/* How many nodes a wave takes in its next turn. Long turns suit the processor's caches. A wave that tries
 * fewer moves is the quicker, and does most of the work. */
static unsigned next_turn(const struct task *task, enum side side, uint64_t turns) {
    enum { LONG_TURN = 128, QUICKER_SHARE = 8 };
    if (!may_take(task->run, CUT_TRAILS))
        return 1;
    return (unsigned)MIN(turns, LONG_TURN) * (side == START_SIDE && task->is_canonical ? QUICKER_SHARE : 1);
}

/* To split evenly, the wave whose key has risen less goes next. */
SPECIALISED enum progress advance_until_touching(const struct task *task, enum shape shape,
                                                 const struct node_set ends[2], bool is_reported) {
    const struct node_wave *sides = task->waves->sides;
    if (!begin(task, shape, ends, is_reported))
        return FAILED;
    const bool will_split = !may_take(task->run, CUT_TRAILS);
    const double head_start = sides[START_SIDE].key - sides[GOAL_SIDE].key;
    enum side side = START_SIDE;
    for (uint64_t turns = 1;; turns++) {
        const unsigned turn = next_turn(task, side, turns);
        const enum progress progress = side == START_SIDE
                                           ? advance(task, shape, START_SIDE, turn, is_reported)
                                           : advance(task, shape, GOAL_SIDE, turn, is_reported);
        if (progress != GOING)
            return progress;
        if (task->result->expanded > task->most_expanded)
            return GAVE_UP;
        if (!will_split && is_over_budget(task->run, frontier_size(&sides[START_SIDE].frontier) +
                                                         frontier_size(&sides[GOAL_SIDE].frontier)))
            return OVERGROWN;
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
static bool list_contacts(struct node_waves *waves, enum side side) {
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

/* The two entries for a step between the waves give the costs of the path on both sides of it, and each
 * counts the step too. */
static bool find_junction(const struct task *task, struct junction *junction) {
    const struct space *space = task->space;
    if (!list_contacts(task->waves, START_SIDE) || !list_contacts(task->waves, GOAL_SIDE))
        return false;
    const entry_list *forth = &task->waves->sides[START_SIDE].frontier.stack;
    const entry_list *back = &task->waves->sides[GOAL_SIDE].frontier.stack;
    qsort(back->items, back->count, sizeof *back->items, compare_arcs);
    for (const struct entry *entry = forth->items; entry < forth->items + forth->count; entry++) {
        const way_id way = entry->way - FIRST_WAY_MARK;
        const node_id before = space_retrace(space, SHAPE_ANY, entry->node, way);
        const struct entry *twin = bsearch(&(struct entry){0, before, entry->way}, back->items, back->count,
                                           sizeof *twin, compare_arcs);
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

/* Only the first waves are reported, as the later ones cover the same ground again. */
static enum verdict meet(const struct task *task, const struct node_set ends[2], bool is_first,
                         struct junction *junction) {
    *junction = (struct junction){.cost = (double)INFINITY};
    switch (shape_of(task->space) == SHAPE_FLAT ? advance_until_touching(task, SHAPE_FLAT, ends, is_first)
                                                : advance_until_touching(task, SHAPE_ANY, ends, is_first)) {
    case TOUCHING:
        return joined_if(find_junction(task, junction));
    case EXHAUSTED:
        return APART;
    case GAVE_UP:
        return TOO_NARROW;
    case OVERGROWN:
        return OVER_BUDGET;
    default:
        return OUT_OF_MEMORY;
    }
}

/* A path as cheap as its estimate has no detour to find. Where an arc may cost nothing beside the whole,
 * halves that were solved apart could share a loop. */
static bool is_worth_splitting(const struct task *task, node_id start, double cost, unsigned depth) {
    const double direct =
        estimate_from(&task->waves->sides[GOAL_SIDE].to_ends, task->space, SHAPE_ANY, start);
    return cost > direct * (1 + 0x1p-40) && depth < MOST_DEPTH && wants_midpoint(task->run, depth) &&
           task->space->cheapest > cost * 0x1p-40;
}

/* NOLINTNEXTLINE(misc-no-recursion): at most MOST_DEPTH deep */
static enum verdict solve_between(const struct task *task, struct node_set from, struct node_set to,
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
    const enum verdict verdict = meet(task, (const struct node_set[]){from, to}, depth == 0, &junction);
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

enum verdict nodes_solve(struct node_waves *waves, const struct problem *problem,
                         const struct solver_run *run, enum heuristic heuristic, uint64_t patience,
                         struct result *result) {
    assert(!patience || may_take(run, CUT_TRAILS));
    const uint64_t expanded_before = result->expanded;
    if (!space_promises(problem->space, HAS_POSITIONS))
        heuristic = HEURISTIC_ZERO;
    const bool is_canonical = may_take(run, CUT_TRAILS) && space_has_canonical_paths(problem->space);
    const struct task task = {waves,     problem->space, run,
                              heuristic, is_canonical,   patience ? expanded_before + patience : UINT64_MAX,
                              result};
    const enum verdict verdict = solve_between(&task, problem->starts, problem->goals, 0);
    result->work += WORK_PER_PING_NODE * (result->expanded - expanded_before);
    return verdict;
}
