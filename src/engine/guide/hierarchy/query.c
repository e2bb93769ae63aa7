/* A query on a prepared maze. It climbs from each end as far as the core, and crosses that by A*. */
#include "engine/guide/hierarchy/query.h"

#include "engine/guide/hierarchy/subgoals.h"
#include "model/frontier.h"

#define NO_SUBGOAL UINT32_MAX

struct label {
    double length, estimate;
    subgoal_id parent;
    uint32_t bypass;
    uint64_t serial; /* of its query; the rest is stale unless that is the current one */
};

struct leg {
    subgoal_id from, to;
    uint32_t bypass;
};

struct query {
    struct pool *pool;
    struct result *result;
    struct frontier frontier;
    const struct hierarchy *hierarchy;
    uint64_t serial;
    LIST(struct label) labels[2];
    LIST(subgoal_id) entries[2]; /* where each climb came to the core */
    link_list near;
    LIST(struct leg) legs; /* a stack, with the next on top */
    maze_point goal;
    struct landmark_distances goal_distances;
    double best;
    subgoal_id meeting;
};

static inline double length_at(const struct query *query, enum side side, subgoal_id id) {
    const struct label *label = &query->labels[side].items[id];
    return label->serial == query->serial ? label->length : (double)INFINITY;
}

static inline void note_meeting(struct query *query, subgoal_id id, double length) {
    length += length_at(query, GOAL_SIDE, id);
    if (length < query->best) {
        query->best = length;
        query->meeting = id;
    }
}

static bool climb_to(struct query *query, enum side side, subgoal_id from, struct link link, double length) {
    const double known = length_at(query, side, link.to);
    if (length >= known)
        return true;
    query->labels[side].items[link.to] = (struct label){length, 0, from, link.bypass, query->serial};
    if (side == START_SIDE)
        note_meeting(query, link.to, length);
    if (query->hierarchy->subgoals[link.to].core_index != NOT_IN_CORE)
        return isfinite(known) || LIST_PUSH(query->pool, &query->entries[side], link.to);
    return frontier_push(&query->frontier, (struct entry){length, link.to, 0});
}

static bool climb(struct query *query, enum side side, node_id end) {
    const struct hierarchy *hierarchy = query->hierarchy;
    query->entries[side].count = 0;
    frontier_reset(&query->frontier, query->pool, 0, (struct key_steps){0, 0});
    if (!LIST_RESERVE_ZEROED(query->pool, &query->labels[side], hierarchy->ranks.count) ||
        !subgoals_near(hierarchy, end, query->pool, &query->near))
        return false;
    for (size_t i = 0; i < query->near.count; i++)
        if (!climb_to(query, side, NO_SUBGOAL, query->near.items[i], query->near.items[i].length))
            return false;
    for (struct entry entry; frontier_pop(&query->frontier, &entry) == POP_DONE && entry.key < query->best;) {
        const struct link *links = links_of(hierarchy, entry.node);
        const uint32_t count = hierarchy->subgoals[entry.node].count;
        /* A subgoal that is nearer by way of a higher one is on no shortest climb. */
        bool is_beaten = entry.key > length_at(query, side, entry.node);
        for (uint32_t i = 0; i < count && !is_beaten; i++)
            is_beaten = length_at(query, side, links[i].to) + links[i].length < entry.key;
        query->result->expanded += !is_beaten;
        for (uint32_t i = 0; i < count && !is_beaten; i++)
            if (!climb_to(query, side, entry.node, links[i], entry.key + links[i].length))
                return false;
    }
    return true;
}

static inline double estimate_to_goal(const struct query *query, subgoal_id id) {
    const struct subgoal *subgoal = &query->hierarchy->subgoals[id];
    const double bend = bend_length(subgoal->x - query->goal.x, subgoal->y - query->goal.y,
                                    query->hierarchy->space->diagonals);
    const double bound =
        landmark_bound(&query->hierarchy->landmark_distances[subgoal->core_index], &query->goal_distances);
    return MAX(bend, bound);
}

static void measure_goal_from_landmarks(struct query *query) {
    for (size_t landmark = 0; landmark < LANDMARKS; landmark++) {
        double least = (double)INFINITY;
        for (size_t i = 0; i < query->entries[GOAL_SIDE].count; i++) {
            const subgoal_id entry = query->entries[GOAL_SIDE].items[i];
            const double length =
                length_at(query, GOAL_SIDE, entry) +
                query->hierarchy->landmark_distances[query->hierarchy->subgoals[entry].core_index]
                    .from[landmark];
            least = MIN(least, length);
        }
        query->goal_distances.from[landmark] = least;
    }
}

static bool cross_core(struct query *query) {
    enum { USUAL_DETOUR = 32 };
    struct frontier *frontier = &query->frontier;
    struct label *labels = query->labels[START_SIDE].items;
    const subgoal_id *entries = query->entries[START_SIDE].items;
    measure_goal_from_landmarks(query);
    double least = (double)INFINITY;
    for (size_t i = 0; i < query->entries[START_SIDE].count; i++) {
        labels[entries[i]].estimate = estimate_to_goal(query, entries[i]);
        least = fmin(least, labels[entries[i]].length + labels[entries[i]].estimate);
    }
    frontier_reset(frontier, query->pool, least, (struct key_steps){0, USUAL_DETOUR});
    for (size_t i = 0; i < query->entries[START_SIDE].count; i++)
        if (!frontier_push(frontier, (struct entry){labels[entries[i]].length + labels[entries[i]].estimate,
                                                    entries[i], 0}))
            return false;

    for (;;) {
        struct entry entry;
        const enum pop pop = frontier_pop(frontier, &entry);
        if (pop != POP_DONE || entry.key >= query->best)
            return pop != POP_FAILED;
        const double length = labels[entry.node].length;
        if (entry.key > length + labels[entry.node].estimate)
            continue;
        query->result->expanded++;
        note_meeting(query, entry.node, length);
        const struct link *link = links_of(query->hierarchy, entry.node);
        for (const struct link *end = link + query->hierarchy->subgoals[entry.node].count; link < end;
             link++) {
            struct label *label = &labels[link->to];
            const bool is_known = label->serial == query->serial;
            if (is_known && label->length <= length + link->length)
                continue;
            *label = (struct label){length + link->length,
                                    is_known ? label->estimate : estimate_to_goal(query, link->to),
                                    entry.node, link->bypass, query->serial};
            if (!frontier_push(frontier, (struct entry){label->length + label->estimate, link->to, 0}))
                return false;
        }
    }
}

static bool bend_to(struct query *query, maze_point *at, int32_t x, int32_t y) {
    const maze_point from = *at;
    *at = (maze_point){x, y, 0};
    return path_push_bend(&query->result->path, x - from.x, y - from.y, query->hierarchy->space->diagonals);
}

/* Appends the legs on the stack to the path, opening out each bypass. */
static bool follow_legs(struct query *query, maze_point *at) {
    const struct hierarchy *hierarchy = query->hierarchy;
    while (query->legs.count) {
        struct leg leg = query->legs.items[--query->legs.count];
        while (leg.bypass) {
            const struct bypass *bypass = &hierarchy->bypasses.items[leg.bypass];
            const bool is_reversed = bypass->first != leg.from;
            if (!LIST_PUSH(query->pool, &query->legs,
                           ((struct leg){bypass->middle, leg.to, bypass->halves[!is_reversed]})))
                return false;
            leg = (struct leg){leg.from, bypass->middle, bypass->halves[is_reversed]};
        }
        if (!bend_to(query, at, hierarchy->subgoals[leg.to].x, hierarchy->subgoals[leg.to].y))
            return false;
    }
    return true;
}

static bool write_path(struct query *query, maze_point at) {
    struct pool *pool = query->pool;
    query->legs.count = 0;
    for (subgoal_id id = query->meeting; id != NO_SUBGOAL; id = query->labels[START_SIDE].items[id].parent) {
        const struct label *label = &query->labels[START_SIDE].items[id];
        if (!LIST_PUSH(pool, &query->legs, ((struct leg){label->parent, id, label->bypass})))
            return false;
    }
    for (subgoal_id id = query->meeting;; id = query->labels[GOAL_SIDE].items[id].parent) {
        if (!follow_legs(query, &at))
            return false;
        const struct label *label = &query->labels[GOAL_SIDE].items[id];
        if (label->parent == NO_SUBGOAL)
            return bend_to(query, &at, query->goal.x, query->goal.y);
        if (!LIST_PUSH(pool, &query->legs, ((struct leg){id, label->parent, label->bypass})))
            return false;
    }
}

static bool solve(const struct problem *problem, const struct solver_run *run, struct result *result) {
    assert(problem->starts.count == 1 && problem->goals.count == 1);
    struct query *query = run->scratch;
    const struct hierarchy *hierarchy = run->prepared;
    maze_point start = grid_point(&hierarchy->space->grid, problem->starts.items[0]);
    query->hierarchy = hierarchy;
    query->pool = run->pool;
    query->result = result;
    query->serial++;
    query->goal = grid_point(&hierarchy->space->grid, problem->goals.items[0]);
    query->best = (double)INFINITY;
    result->outcome = MAZE_SOLVED;
    /* If a shortest path passes no subgoal, then the bend is open. */
    if (!hierarchy->every_cell && is_bend_open(&hierarchy->map, start, query->goal))
        return bend_to(query, &start, query->goal.x, query->goal.y);
    if (!climb(query, GOAL_SIDE, problem->goals.items[0]) ||
        !climb(query, START_SIDE, problem->starts.items[0]))
        return false;
    if (query->entries[START_SIDE].count && query->entries[GOAL_SIDE].count && !cross_core(query))
        return false;
    assert(isfinite(query->best));
    return write_path(query, start);
}

const struct solver hierarchy_solver = {
    .choice = {.name = "auto"},
    .exactness = ALWAYS_EXACT,
    .scratch_size = sizeof(struct query),
    .solve = solve,
};
