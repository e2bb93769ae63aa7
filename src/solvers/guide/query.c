/* A query on a prepared maze. It climbs from each end as far as the core, and crosses that by A*. */
#include "solvers/guide/guide.h"

#define NO_SUBGOAL UINT32_MAX

struct label {
    double length, estimate;
    subgoal_id parent;
    uint32_t bypass;
    uint64_t query; /* the rest is stale unless this is the current one */
};

struct leg {
    subgoal_id from, to;
    uint32_t bypass;
};

struct route {
    maze_search *search;
    const maze_guide *guide;
    uint64_t query;
    LIST(struct label) labels[2];
    LIST(subgoal_id) gates[2]; /* where each climb came to the core */
    link_list near;
    LIST(struct leg) legs; /* a stack, with the next on top */
    maze_point goal;
    struct bearings goal_bearings;
    double best;
    subgoal_id meeting;
};

/* Whether the way that goes diagonally first is open. If any path needs no subgoal, it is. */
static bool is_plain_bend(const maze_guide *guide, maze_point from, maze_point to) {
    const int dx = to.x > from.x ? 1 : -1;
    const int dy = to.y > from.y ? 1 : -1;
    struct crossed_node at = crossed_node_at(&guide->map, from);
    for (; from.x != to.x && from.y != to.y; from.x += dx, from.y += dy)
        if (!crossed_slant(&guide->map, &guide->map.rows, &at, dx, dy))
            return false;
    const uint32_t rest = (uint32_t)(dx * (to.x - from.x) + dy * (to.y - from.y));
    return (from.y == to.y ? distance_to_clear(guide->map.rows.bits, at.in_rows, dx, rest)
                           : distance_to_clear(guide->map.columns.bits, at.in_columns, dy, rest)) > rest;
}

static inline double length_at(const struct route *route, enum side side, subgoal_id id) {
    const struct label *label = &route->labels[side].items[id];
    return label->query == route->query ? label->length : (double)INFINITY;
}

static inline void note_meeting(struct route *route, subgoal_id id, double length) {
    length += length_at(route, GOAL_SIDE, id);
    if (length < route->best) {
        route->best = length;
        route->meeting = id;
    }
}

static bool climb_to(struct route *route, enum side side, subgoal_id from, struct link link, double length) {
    maze_search *search = route->search;
    const double known = length_at(route, side, link.to);
    if (length >= known)
        return true;
    route->labels[side].items[link.to] = (struct label){length, 0, from, link.bypass, route->query};
    if (side == START_SIDE)
        note_meeting(route, link.to, length);
    if (route->guide->subgoals[link.to].core_index != NOT_IN_CORE)
        return isfinite(known) || LIST_PUSH(&search->pool, &route->gates[side], link.to);
    return frontier_push_to_heap(&search->frontiers[0], (struct entry){length, link.to, 0});
}

static bool climb(struct route *route, enum side side, node_id end) {
    maze_search *search = route->search;
    const maze_guide *guide = route->guide;
    route->gates[side].count = 0;
    frontier_reset(&search->frontiers[0], &search->pool, 0, 0);
    if (!LIST_RESERVE_ZEROED(&search->pool, &route->labels[side], guide->ranks.count) ||
        !subgoals_near(guide, end, &search->pool, &route->near))
        return false;
    for (size_t i = 0; i < route->near.count; i++)
        if (!climb_to(route, side, NO_SUBGOAL, route->near.items[i], route->near.items[i].length))
            return false;
    for (struct entry entry;
         frontier_pop(&search->frontiers[0], &entry) == POP_DONE && entry.key < route->best;) {
        const struct link *links = links_of(guide, entry.node);
        const uint32_t count = guide->subgoals[entry.node].count;
        /* A subgoal that is nearer by way of a higher one is on no shortest climb. */
        bool is_beaten = entry.key > length_at(route, side, entry.node);
        for (uint32_t i = 0; i < count && !is_beaten; i++)
            is_beaten = length_at(route, side, links[i].to) + links[i].length < entry.key;
        search->expanded += !is_beaten;
        for (uint32_t i = 0; i < count && !is_beaten; i++)
            if (!climb_to(route, side, entry.node, links[i], entry.key + links[i].length))
                return false;
    }
    return true;
}

static inline double estimate_to_goal(const struct route *route, subgoal_id id) {
    const struct subgoal *subgoal = &route->guide->subgoals[id];
    const struct bearings *bearings = &route->guide->bearings[subgoal->core_index];
    double most = bend_length(route->guide, subgoal->x - route->goal.x, subgoal->y - route->goal.y);
    for (size_t i = 0; i < LANDMARKS; i++) {
        const double bound = fabs(bearings->from[i] - route->goal_bearings.from[i]);
        most = MAX(most, bound);
    }
    return most;
}

static void take_goal_bearings(struct route *route) {
    for (size_t landmark = 0; landmark < LANDMARKS; landmark++) {
        double least = (double)INFINITY;
        for (size_t i = 0; i < route->gates[GOAL_SIDE].count; i++) {
            const subgoal_id gate = route->gates[GOAL_SIDE].items[i];
            const double length =
                length_at(route, GOAL_SIDE, gate) +
                route->guide->bearings[route->guide->subgoals[gate].core_index].from[landmark];
            least = MIN(least, length);
        }
        route->goal_bearings.from[landmark] = least;
    }
}

static bool cross_core(struct route *route) {
    enum { USUAL_DETOUR = 32 };
    maze_search *search = route->search;
    struct frontier *frontier = &search->frontiers[0];
    struct label *labels = route->labels[START_SIDE].items;
    const subgoal_id *gates = route->gates[START_SIDE].items;
    take_goal_bearings(route);
    double least = (double)INFINITY;
    for (size_t i = 0; i < route->gates[START_SIDE].count; i++) {
        labels[gates[i]].estimate = estimate_to_goal(route, gates[i]);
        least = fmin(least, labels[gates[i]].length + labels[gates[i]].estimate);
    }
    frontier_reset(frontier, &search->pool, least, USUAL_DETOUR);
    for (size_t i = 0; i < route->gates[START_SIDE].count; i++)
        if (!frontier_push(frontier,
                           (struct entry){labels[gates[i]].length + labels[gates[i]].estimate, gates[i], 0}))
            return false;

    struct entry entry;
    enum pop pop = POP_EMPTY;
    while ((pop = frontier_pop(frontier, &entry)) == POP_DONE && entry.key < route->best) {
        const double length = labels[entry.node].length;
        if (entry.key > length + labels[entry.node].estimate)
            continue;
        search->expanded++;
        note_meeting(route, entry.node, length);
        const struct link *link = links_of(route->guide, entry.node);
        for (const struct link *end = link + route->guide->subgoals[entry.node].count; link < end; link++) {
            struct label *label = &labels[link->to];
            const bool is_known = label->query == route->query;
            if (is_known && label->length <= length + link->length)
                continue;
            *label = (struct label){length + link->length,
                                    is_known ? label->estimate : estimate_to_goal(route, link->to),
                                    entry.node, link->bypass, route->query};
            if (!frontier_push(frontier, (struct entry){label->length + label->estimate, link->to, 0}))
                return false;
        }
    }
    return pop != POP_FAILED;
}

static bool bend_to(struct route *route, maze_point *at, int32_t x, int32_t y) {
    const maze_point from = *at;
    *at = (maze_point){x, y, 0};
    return path_push_bend(&route->search->path, x - from.x, y - from.y, route->guide->space.diagonals);
}

/* Appends the legs on the stack to the path, opening out each bypass. */
static bool follow_legs(struct route *route, maze_point *at) {
    const maze_guide *guide = route->guide;
    while (route->legs.count) {
        struct leg leg = route->legs.items[--route->legs.count];
        while (leg.bypass) {
            const struct bypass *bypass = &guide->bypasses.items[leg.bypass];
            const bool is_reversed = bypass->first != leg.from;
            if (!LIST_PUSH(&route->search->pool, &route->legs,
                           ((struct leg){bypass->middle, leg.to, bypass->halves[!is_reversed]})))
                return false;
            leg = (struct leg){leg.from, bypass->middle, bypass->halves[is_reversed]};
        }
        if (!bend_to(route, at, guide->subgoals[leg.to].x, guide->subgoals[leg.to].y))
            return false;
    }
    return true;
}

static bool write_route(struct route *route, maze_point at) {
    struct pool *pool = &route->search->pool;
    route->legs.count = 0;
    for (subgoal_id id = route->meeting; id != NO_SUBGOAL; id = route->labels[START_SIDE].items[id].parent) {
        const struct label *label = &route->labels[START_SIDE].items[id];
        if (!LIST_PUSH(pool, &route->legs, ((struct leg){label->parent, id, label->bypass})))
            return false;
    }
    for (subgoal_id id = route->meeting; follow_legs(route, &at);
         id = route->labels[GOAL_SIDE].items[id].parent) {
        const struct label *label = &route->labels[GOAL_SIDE].items[id];
        if (label->parent == NO_SUBGOAL)
            return bend_to(route, &at, route->goal.x, route->goal.y);
        if (!LIST_PUSH(pool, &route->legs, ((struct leg){id, label->parent, label->bypass})))
            return false;
    }
    return false;
}

bool solve_by_guide(maze_search *search) {
    if (!search->route)
        search->route = pool_zeroed(&search->pool, 1, sizeof *search->route);
    struct route *route = search->route;
    if (!route)
        return false;
    const maze_guide *guide = route->guide = search->guide;
    maze_point start = grid_point(&guide->space.grid, search->starts.items[0]);
    route->search = search;
    route->query++;
    route->goal = grid_point(&guide->space.grid, search->goals.items[0]);
    route->best = (double)INFINITY;
    /* The ends are in one region, or this would not have been called. */
    search->outcome = MAZE_SOLVED;
    if (!guide->every_cell && is_plain_bend(guide, start, route->goal))
        return bend_to(route, &start, route->goal.x, route->goal.y);
    return climb(route, GOAL_SIDE, search->goals.items[0]) &&
           climb(route, START_SIDE, search->starts.items[0]) &&
           (!route->gates[START_SIDE].count || !route->gates[GOAL_SIDE].count || cross_core(route)) &&
           write_route(route, start);
}
