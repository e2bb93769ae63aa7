/* A query on a contraction hierarchy. From each end it "climbs", which is an upward search as far as the
 * core. It crosses the core by A*, and then unpacks the bypasses of the path into bends. */
#include "engine/guide/hierarchy.h"

#include <math.h>

#define NO_SUBGOAL UINT32_MAX

struct subgoal_label {
    double length, estimate;
    subgoal_id parent;
    uint32_t bypass;
    uint64_t serial; /* of the query that set the label; a label of an earlier query is stale */
};

/* A link of the path, which may stand for a bypass. */
struct packed_link {
    subgoal_id from, to;
    uint32_t bypass;
};

struct hierarchy_query {
    struct pool *pool;
    struct result *result;
    struct rough_queue queue;
    const struct hierarchy *hierarchy;
    uint64_t serial;
    LIST(struct subgoal_label) labels[2];
    LIST(subgoal_id) entries[2]; /* where each climb came to the core */
    link_list near;
    LIST(struct packed_link) legs; /* a stack, with the next on top */
    maze_point goal;
    struct landmark_distances goal_distances;
    double best;
    subgoal_id meeting;
};

static inline double length_at(const struct hierarchy_query *query, enum side side, subgoal_id id) {
    const struct subgoal_label *label = &query->labels[side].items[id];
    return label->serial == query->serial ? label->length : (double)INFINITY;
}

static inline void note_meeting(struct hierarchy_query *query, subgoal_id id, double length) {
    length += length_at(query, GOAL_SIDE, id);
    if (length < query->best) {
        query->best = length;
        query->meeting = id;
    }
}

static bool climb_to(struct hierarchy_query *query, enum side side, subgoal_id from, struct link link,
                     double length) {
    const double known = length_at(query, side, link.to);
    if (length >= known)
        return true;
    query->labels[side].items[link.to] = (struct subgoal_label){length, 0, from, link.bypass, query->serial};
    if (side == START_SIDE)
        note_meeting(query, link.to, length);
    if (query->hierarchy->subgoals[link.to].core_index != NOT_IN_CORE)
        return isfinite(known) || LIST_PUSH(query->pool, &query->entries[side], link.to);
    rough_push(&query->queue, length, link.to);
    return true;
}

static bool climb(struct hierarchy_query *query, enum side side, node_id end) {
    const struct hierarchy *hierarchy = query->hierarchy;
    query->entries[side].count = 0;
    rough_reset(&query->queue, 0);
    if (!LIST_RESERVE_ZEROED(query->pool, &query->labels[side], hierarchy->ranks->count) ||
        !subgoals_near(hierarchy, end, query->pool, &query->near, &query->result->work) ||
        !rough_reserve(&query->queue, query->pool, query->near.count))
        return false;
    for (size_t i = 0; i < query->near.count; i++)
        if (!climb_to(query, side, NO_SUBGOAL, query->near.items[i], query->near.items[i].length))
            return false;
    for (ticket number = 0; (number = rough_pop(&query->queue, query->best));) {
        const struct rough_entry entry = query->queue.entries.items[number];
        const struct link *links = links_of(hierarchy, entry.vertex);
        const uint32_t count = hierarchy->subgoals[entry.vertex].count;
        if (!rough_reserve(&query->queue, query->pool, count))
            return false;
        /* Stall on demand: a subgoal that can be reached more cheaply through a higher one is on no shortest
         * upward path, so it is not expanded. */
        bool is_beaten = entry.key > length_at(query, side, entry.vertex);
        for (uint32_t i = 0; i < count && !is_beaten; i++)
            is_beaten = length_at(query, side, links[i].to) + links[i].length < entry.key;
        query->result->expanded += !is_beaten;
        query->result->work += WORK_PER_CLIMBED_SUBGOAL + (uint64_t)WORK_PER_CORE_LINK * count;
        for (uint32_t i = 0; i < count && !is_beaten; i++)
            if (!climb_to(query, side, entry.vertex, links[i], entry.key + links[i].length))
                return false;
    }
    return true;
}

static inline double estimate_to_goal(const struct hierarchy_query *query, subgoal_id id) {
    const struct subgoal *subgoal = &query->hierarchy->subgoals[id];
    const double bend = bend_length(subgoal->x - query->goal.x, subgoal->y - query->goal.y,
                                    query->hierarchy->space->diagonals);
    const double bound =
        landmark_bound(&query->hierarchy->landmarks, (uint32_t)subgoal->core_index, &query->goal_distances);
    return MAX(bend, bound);
}

static void measure_goal_from_landmarks(struct hierarchy_query *query) {
    const struct hierarchy *hierarchy = query->hierarchy;
    query->goal_distances = beyond_landmarks();
    for (size_t i = 0; i < query->entries[GOAL_SIDE].count; i++) {
        const subgoal_id entry = query->entries[GOAL_SIDE].items[i];
        landmarks_approach(&hierarchy->landmarks, &query->goal_distances,
                           (uint32_t)hierarchy->subgoals[entry].core_index,
                           units_of(length_at(query, GOAL_SIDE, entry)));
    }
}

static bool queue_entries_of_core(struct hierarchy_query *query) {
    struct subgoal_label *labels = query->labels[START_SIDE].items;
    const subgoal_id *entries = query->entries[START_SIDE].items;
    const size_t count = query->entries[START_SIDE].count;
    double least = (double)INFINITY;
    for (size_t i = 0; i < count; i++) {
        struct subgoal_label *label = &labels[entries[i]];
        label->estimate = estimate_to_goal(query, entries[i]);
        least = MIN(least, label->length + label->estimate);
    }
    rough_reset(&query->queue, least);
    if (!rough_reserve(&query->queue, query->pool, count))
        return false;
    for (size_t i = 0; i < count; i++)
        rough_push(&query->queue, labels[entries[i]].length + labels[entries[i]].estimate, entries[i]);
    return true;
}

static bool expand_in_core(struct hierarchy_query *query, subgoal_id id) {
    struct subgoal_label *labels = query->labels[START_SIDE].items;
    const double length = labels[id].length;
    const uint32_t count = query->hierarchy->subgoals[id].count;
    const struct link *link = links_of(query->hierarchy, id);
    if (!rough_reserve(&query->queue, query->pool, count))
        return false;
    query->result->expanded++;
    query->result->work += WORK_PER_EXPANDED_CORNER + (uint64_t)WORK_PER_CORE_LINK * count;
    note_meeting(query, id, length);
    for (const struct link *end = link + count; link < end; link++) {
        struct subgoal_label *label = &labels[link->to];
        const bool is_known = label->serial == query->serial;
        if (is_known && label->length <= length + link->length)
            continue;
        *label = (struct subgoal_label){length + link->length,
                                        is_known ? label->estimate : estimate_to_goal(query, link->to), id,
                                        link->bypass, query->serial};
        rough_push(&query->queue, label->length + label->estimate, link->to);
    }
    return true;
}

static bool cross_core(struct hierarchy_query *query) {
    measure_goal_from_landmarks(query);
    if (!queue_entries_of_core(query))
        return false;
    for (ticket number = 0; (number = rough_pop(&query->queue, query->best));) {
        const struct rough_entry entry = query->queue.entries.items[number];
        const struct subgoal_label *label = &query->labels[START_SIDE].items[entry.vertex];
        const bool is_stale = entry.key > label->length + label->estimate;
        if (!is_stale && entry.key < query->best && !expand_in_core(query, entry.vertex))
            return false;
    }
    query->result->work += WORK_PER_QUEUED_CORNER * query->queue.entries.count;
    return true;
}

static bool bend_to(struct hierarchy_query *query, maze_point *at, int32_t x, int32_t y) {
    const maze_point from = *at;
    *at = (maze_point){x, y, 0};
    query->result->work += WORK_PER_UNPACKED_BEND;
    return path_push_bend(&query->result->path, x - from.x, y - from.y, query->hierarchy->space->diagonals);
}

/* Appends the legs on the stack to the path, opening out each bypass. */
static bool follow_legs(struct hierarchy_query *query, maze_point *at) {
    const struct hierarchy *hierarchy = query->hierarchy;
    while (query->legs.count) {
        struct packed_link leg = query->legs.items[--query->legs.count];
        while (leg.bypass) {
            const struct bypass *bypass = &hierarchy->bypasses.items[leg.bypass];
            const bool is_reversed = bypass->first != leg.from;
            if (!LIST_PUSH(query->pool, &query->legs,
                           ((struct packed_link){bypass->middle, leg.to, bypass->halves[!is_reversed]})))
                return false;
            leg = (struct packed_link){leg.from, bypass->middle, bypass->halves[is_reversed]};
        }
        if (!bend_to(query, at, hierarchy->subgoals[leg.to].x, hierarchy->subgoals[leg.to].y))
            return false;
    }
    return true;
}

static bool write_path(struct hierarchy_query *query, maze_point at) {
    struct pool *pool = query->pool;
    query->legs.count = 0;
    for (subgoal_id id = query->meeting; id != NO_SUBGOAL; id = query->labels[START_SIDE].items[id].parent) {
        const struct subgoal_label *label = &query->labels[START_SIDE].items[id];
        if (!LIST_PUSH(pool, &query->legs, ((struct packed_link){label->parent, id, label->bypass})))
            return false;
    }
    for (subgoal_id id = query->meeting;; id = query->labels[GOAL_SIDE].items[id].parent) {
        if (!follow_legs(query, &at))
            return false;
        const struct subgoal_label *label = &query->labels[GOAL_SIDE].items[id];
        if (label->parent == NO_SUBGOAL)
            return bend_to(query, &at, query->goal.x, query->goal.y);
        if (!LIST_PUSH(pool, &query->legs, ((struct packed_link){id, label->parent, label->bypass})))
            return false;
    }
}

static bool solve(const struct problem *problem, const struct solver_run *run, struct result *result) {
    assert(problem->starts.count == 1 && problem->goals.count == 1);
    struct hierarchy_query *query = run->scratch;
    const struct hierarchy *hierarchy = run->prepared;
    maze_point start = grid_point(&hierarchy->space->grid, problem->starts.items[0]);
    query->hierarchy = hierarchy;
    query->pool = run->pool;
    query->result = result;
    query->serial++;
    query->goal = grid_point(&hierarchy->space->grid, problem->goals.items[0]);
    query->best = (double)INFINITY;
    result->outcome = MAZE_SOLVED;
    /* A shortest path that passes no subgoal would be missed by the graph. But then the direct bend is open,
     * so that is tried first. */
    if (!hierarchy->every_cell && is_bend_open(&hierarchy->map, start, query->goal))
        return bend_to(query, &start, query->goal.x, query->goal.y);
    const uint64_t work_before = result->work;
    if (!climb(query, GOAL_SIDE, problem->goals.items[0]) ||
        !climb(query, START_SIDE, problem->starts.items[0]))
        return false;
    if (query->entries[START_SIDE].count && query->entries[GOAL_SIDE].count && !cross_core(query))
        return false;
    assert(isfinite(query->best));
    result->work =
        work_before + (uint64_t)((double)(result->work - work_before) * slowdown_of(hierarchy->ranks));
    return write_path(query, start);
}

static bool suits(const struct survey *survey) {
    return space_promises(&survey->space, IS_PLANAR | HAS_ONE_PRICE);
}

const struct index_type hierarchy_index = {
    .solver = {.choice = {.name = "auto"},
               .exactness = ALWAYS_EXACT,
               .scratch_size = sizeof(struct hierarchy_query),
               .solve = solve},
    .suits = suits,
    .least_work = hierarchy_least_work,
    .quote = hierarchy_quote,
    .build = hierarchy_build,
};
