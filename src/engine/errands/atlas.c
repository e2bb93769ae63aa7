#include "engine/errands/atlas.h"

#include "base/algorithms.h"
#include "base/limits.h"
#include "engine/rules.h"

/* The gates of one cell. */
struct gates {
    const struct gate *first, *end;
};

static struct gates gates_from(const struct atlas *atlas, node_id cell) {
    const size_t low = lower_bound(atlas->gates.items, atlas->gates.count, sizeof(struct gate),
                                   offsetof(struct gate, from), cell);
    if (low == atlas->gates.count)
        return (struct gates){NULL, NULL};
    struct gates gates = {atlas->gates.items + low, atlas->gates.items + low};
    while (gates.end != LIST_END(&atlas->gates) && gates.end->from == cell)
        gates.end++;
    return gates;
}

static bool is_gated(struct gates gates, way_id way) {
    for (const struct gate *gate = gates.first; gate != gates.end; gate++)
        if (gate->way == way)
            return true;
    return false;
}

static bool fail_for_size(const struct atlas *atlas) {
    return FAIL(atlas->pool->error, MAZE_OVER_LIMIT,
                "the puzzle has too many keys, doors, items and vias: the limit is %d places, and %d roads "
                "between them",
                MOST_KEY_GRAPH_VERTICES, MOST_KEY_GRAPH_EDGES);
}

/* Adds the place at a node, if it is new, and a road to it. */
static bool add_road(struct atlas *atlas, struct road road, node_id node) {
    if (road.cost > atlas->terms.limit)
        return true;
    road.to = DEPARTURE + 1;
    while (road.to < atlas->places.count && atlas->places.items[road.to].node != node)
        road.to++;
    if (road.to > MOST_KEY_GRAPH_VERTICES || atlas->roads.count == MOST_KEY_GRAPH_EDGES)
        return fail_for_size(atlas);
    const node_id cell = heading_space_cell(&atlas->headings, node);
    const struct landing place = {node, cell, things_on(atlas->puzzle, cell), .finish = (double)INFINITY,
                                  .finish_sum = NO_SUM};
    return (road.to < atlas->places.count || LIST_PUSH(atlas->pool, &atlas->places, place)) &&
           LIST_PUSH(atlas->pool, &atlas->roads, road);
}

/* Whether a flood from a place goes no further than this cell. */
static bool ends_road(const struct atlas *atlas, uint32_t from, node_id cell) {
    return cell != atlas->places.items[from].cell && node_set_has(atlas->stops, cell);
}

/* Whether the last flood could have come into a node by this BACKWARD arc. */
static bool may_arrive_by(const struct atlas *atlas, uint32_t from, struct arc arc) {
    const node_id cell = heading_space_cell(&atlas->headings, arc.to);
    return bit_at(atlas->is_summed, arc.to) &&
           !(bit_at(atlas->is_notable, cell) &&
             (ends_road(atlas, from, cell) || is_gated(gates_from(atlas, cell), arc.way)));
}

/* Keeping sums triples the time and the memory, and at one price the flood's own costs will do. Diagonals of
 * cost 1 add exactly, and where all arcs are alike a cost shows how many there were. */
static bool needs_sums(const struct space *space) {
    return !space_promises(space, IS_UNIFORM) &&
           !(space_promises(space, HAS_ONE_PRICE) && space->cheapest == 1);
}

static struct sum sum_at(const struct atlas *atlas, node_id node) {
    if (atlas->sums)
        return atlas->sums[node];
    const struct space *space = atlas->headings.space;
    const double cost = flood_cost(&atlas->flood, node);
    /* Past 2^17 even those diagonals round, and the doubt allows for it. */
    return (struct sum){space->cheapest == 1 ? cost : round(cost / space->cheapest) * space->cheapest, 0,
                        256 * DBL_EPSILON * cost};
}

static void add_up(struct atlas *atlas, uint32_t from, struct entry entry) {
    if (atlas->sums) {
        struct sum least = entry.key == 0 ? sum_of(0) : NO_SUM;
        struct arcs arcs = arcs_of(atlas->headings.space, SHAPE_ANY, entry.node, BACKWARD);
        for (struct arc arc; arcs_next(&arcs, &arc);)
            if (may_arrive_by(atlas, from, arc))
                least = sum_min(least, sum_add(atlas->sums[arc.to], sum_of(arc.cost)));
        atlas->sums[entry.node] = least;
    }
    set_bit(atlas->is_summed, entry.node);
}

/* A move through a gate ends a road, and any other carries the flood on. */
static bool spread_at_gates(struct atlas *atlas, struct road road, bool adds_roads) {
    const struct gates gates = gates_from(atlas, heading_space_cell(&atlas->headings, road.last));
    const double cost = road.cost;
    const struct sum sum = road.sum;
    struct arcs arcs = arcs_of(atlas->headings.space, SHAPE_ANY, road.last, FORWARD);
    for (struct arc arc; arcs_next(&arcs, &arc);) {
        road.cost = cost + arc.cost;
        road.sum = sum_add(sum, sum_of(arc.cost));
        if (!is_gated(gates, arc.way))
            flood_offer(&atlas->flood, arc.to, road.cost);
        for (const struct gate *gate = gates.first; gate != gates.end && adds_roads; gate++) {
            road.keys = gate->keys;
            if (gate->way == arc.way && !add_road(atlas, road, arc.to))
                return false;
        }
    }
    return true;
}

static bool visit_notable(struct atlas *atlas, uint32_t from, struct entry entry, bool adds_roads) {
    const node_id cell = heading_space_cell(&atlas->headings, entry.node);
    const struct road road = {.from = from,
                              .last = entry.node,
                              .cost = entry.key,
                              .sum = atlas->terms.wants_ties ? sum_at(atlas, entry.node) : sum_of(entry.key)};
    if (ends_road(atlas, from, cell))
        return !adds_roads || add_road(atlas, road, entry.node);
    if (node_set_has(atlas->problem->goals, cell)) {
        struct landing *place = &atlas->places.items[from];
        place->finish = fmin(place->finish, entry.key);
        place->finish_sum = sum_min(place->finish_sum, road.sum);
    }
    return spread_at_gates(atlas, road, adds_roads);
}

static bool flood_from(struct atlas *atlas, uint32_t from, bool adds_roads) {
    struct flood *flood = &atlas->flood;
    const node_id origin = atlas->places.items[from].node;
    if (!flood_begin(flood, atlas->pool, atlas->headings.space,
                     from == DEPARTURE ? atlas->starts : (struct node_set){&origin, 1}, atlas->terms.limit))
        return false;
    const bool wants_ties = atlas->terms.wants_ties;
    if (wants_ties)
        memset(atlas->is_summed, 0, atlas->headings.space->nodes / 8 + 1);
    uint64_t unseen = wants_ties ? UINT64_MAX : atlas->notable_count << atlas->headings.space->state_bits;
    for (struct entry entry; unseen && flood_next(flood, &entry);) {
        if (wants_ties)
            add_up(atlas, from, entry);
        if (!RARELY(bit_at(atlas->is_notable, heading_space_cell(&atlas->headings, entry.node)))) {
            flood_spread(flood, entry);
            continue;
        }
        unseen--;
        if (!visit_notable(atlas, from, entry, adds_roads))
            return false;
    }
    atlas->expanded += flood->reached;
    return !flood->has_failed;
}

static bool list_cells(struct atlas *atlas) {
    const struct puzzle *puzzle = atlas->puzzle;
    const struct node_set starts = atlas->problem->starts;
    node_list stops = {0};
    node_list pivots = {0};
    const node_list *const lists[] = {&puzzle->keys, &puzzle->items, &puzzle->vias};
    for (size_t i = 0; i < sizeof lists / sizeof(const node_list *); i++)
        if (!node_list_append(atlas->pool, &stops, lists[i]->items, lists[i]->count))
            return false;
    if (!node_list_append(atlas->pool, &pivots, stops.items, stops.count) ||
        !node_list_append(atlas->pool, &pivots, starts.items, starts.count))
        return false;
    atlas->stops = node_set_make(&stops);
    atlas->pivots = node_set_make(&pivots);
    return atlas->stops.count <= MOST_KEY_GRAPH_VERTICES || fail_for_size(atlas);
}

static bool find_gates(struct atlas *atlas) {
    if (atlas->puzzle->doors.count == 0)
        return true;
    struct doors *doors = pool_alloc(atlas->pool, 1, sizeof *doors);
    return doors && doors_set_up(doors, atlas->pool, atlas->puzzle, atlas->problem->space) &&
           doors_find_gates(doors, atlas->pool, &atlas->gates);
}

static void mark_notable(struct atlas *atlas, node_id cell) {
    atlas->notable_count += !bit_at(atlas->is_notable, cell);
    set_bit(atlas->is_notable, cell);
}

static bool mark_notable_cells(struct atlas *atlas) {
    const struct node_set goals = atlas->problem->goals;
    atlas->is_notable = pool_zeroed(atlas->pool, atlas->problem->space->nodes / 8 + 1, 1);
    if (!atlas->is_notable)
        return false;
    for (size_t i = 0; i < atlas->stops.count; i++)
        mark_notable(atlas, atlas->stops.items[i]);
    for (size_t i = 0; i < goals.count; i++)
        mark_notable(atlas, goals.items[i]);
    for (size_t i = 0; i < atlas->gates.count; i++)
        mark_notable(atlas, atlas->gates.items[i].from);
    return true;
}

static bool make_room_for_sums(struct atlas *atlas) {
    const struct space *space = atlas->headings.space;
    atlas->flood.keeps_costs = !needs_sums(space);
    atlas->is_summed = pool_alloc(atlas->pool, space->nodes / 8 + 1, 1);
    if (!atlas->flood.keeps_costs)
        atlas->sums = pool_alloc(atlas->pool, space->nodes, sizeof *atlas->sums);
    return atlas->is_summed && (atlas->flood.keeps_costs || atlas->sums);
}

bool atlas_make(struct atlas *atlas, struct pool *pool, const struct puzzle *puzzle,
                const struct problem *problem, struct terms terms) {
    atlas->pool = pool;
    atlas->puzzle = puzzle;
    atlas->problem = problem;
    atlas->terms = terms;
    node_list starts = {0};
    if (!list_cells(atlas) || !find_gates(atlas) || !mark_notable_cells(atlas) ||
        !heading_space_set_up(&atlas->headings, problem->space, atlas->pivots, terms.turn_cost,
                              pool->error) ||
        !heading_space_nodes(&atlas->headings, problem->starts, terms.facing, pool, &starts,
                             &atlas->starts) ||
        !LIST_PUSH(pool, &atlas->places,
                   ((struct landing){.finish = (double)INFINITY, .finish_sum = NO_SUM})))
        return false;
    if (terms.wants_ties && !make_room_for_sums(atlas))
        return false;
    for (uint32_t from = DEPARTURE; from < atlas->places.count; from++) {
        atlas->places.items[from].first_road = (uint32_t)atlas->roads.count;
        if (!flood_from(atlas, from, true))
            return false;
        atlas->places.items[from].end_road = (uint32_t)atlas->roads.count;
        if (problem->goals.count == 0) {
            atlas->places.items[from].finish = 0;
            atlas->places.items[from].finish_sum = sum_of(0);
        }
    }
    return true;
}

/* Working back from the ends of the used roads that leave one place, which has just been flooded. */
struct tracing {
    struct atlas *atlas;
    uint32_t from;
    uint8_t *is_traced, *cells; /* a bit for each node of the course, and for each cell */
    node_list nodes;            /* that have been traced */
};

static bool trace(struct tracing *tracing, node_id node) {
    if (bit_at(tracing->is_traced, node))
        return true;
    set_bit(tracing->is_traced, node);
    set_bit(tracing->cells, heading_space_cell(&tracing->atlas->headings, node));
    return LIST_PUSH(tracing->atlas->pool, &tracing->nodes, node);
}

static bool trace_arcs_into(struct tracing *tracing, node_id node) {
    const struct atlas *atlas = tracing->atlas;
    const struct sum least = sum_at(atlas, node);
    struct arcs arcs = arcs_of(atlas->headings.space, SHAPE_ANY, node, BACKWARD);
    for (struct arc arc; arcs_next(&arcs, &arc);) {
        if (!check_step_shows(least, arc.cost, atlas->pool->error))
            return false;
        if (may_arrive_by(atlas, tracing->from, arc) &&
            sum_ties(sum_add(sum_at(atlas, arc.to), sum_of(arc.cost)), least) && !trace(tracing, arc.to))
            return false;
    }
    return true;
}

static bool trace_finishes(struct tracing *tracing) {
    const struct atlas *atlas = tracing->atlas;
    const struct node_set goals = atlas->problem->goals;
    const struct sum least = atlas->places.items[tracing->from].finish_sum;
    const unsigned state_bits = atlas->headings.space->state_bits;
    for (size_t i = 0; i < goals.count << state_bits; i++) {
        const node_id cell = goals.items[i >> state_bits];
        const node_id node = wrapped_node(atlas->headings.space, cell, (unsigned)(i & low_bits(state_bits)));
        if (bit_at(atlas->is_summed, node) && sum_ties(sum_at(atlas, node), least) &&
            !ends_road(atlas, tracing->from, cell) && !trace(tracing, node))
            return false;
    }
    return true;
}

static bool trace_roads(struct tracing *tracing) {
    const struct atlas *atlas = tracing->atlas;
    const struct landing *place = &atlas->places.items[tracing->from];
    if (place->is_finish_used && !trace_finishes(tracing))
        return false;
    for (uint32_t i = place->first_road; i < place->end_road; i++) {
        const struct road *road = &atlas->roads.items[i];
        if (road->is_used)
            set_bit(tracing->cells, atlas->places.items[road->to].cell);
        if (road->is_used && !trace(tracing, road->last))
            return false;
    }
    for (size_t i = 0; i < tracing->nodes.count; i++)
        if (!trace_arcs_into(tracing, tracing->nodes.items[i]))
            return false;
    while (tracing->nodes.count)
        clear_bit(tracing->is_traced, tracing->nodes.items[--tracing->nodes.count]);
    return true;
}

static bool is_left(const struct atlas *atlas, const struct landing *place) {
    bool is_left = place->is_finish_used;
    for (uint32_t i = place->first_road; i < place->end_road; i++)
        is_left |= atlas->roads.items[i].is_used;
    return is_left;
}

bool atlas_mark_roads(struct atlas *atlas, uint8_t *cells) {
    struct tracing tracing = {
        atlas, DEPARTURE, pool_zeroed(atlas->pool, atlas->headings.space->nodes / 8 + 1, 1), cells, {0}};
    assert(atlas->terms.wants_ties);
    /* With nothing to plan there is one place, and its flood is still there. */
    const bool is_flooded = atlas->places.count == 1;
    for (; tracing.is_traced && tracing.from < atlas->places.count; tracing.from++)
        if (is_left(atlas, &atlas->places.items[tracing.from]) &&
            !((is_flooded || flood_from(atlas, tracing.from, false)) && trace_roads(&tracing)))
            return false;
    return tracing.is_traced != NULL;
}
