/* Builds the key graph, by spreading the distance field from each vertex in turn until it meets the next
 * stops and gates. The vertices are discovered in the same way, outward from the starts.
 *
 * The graph keeps no paths. For --all-paths, the cells of an edge are recovered by exploring from its vertex
 * again and following the cheapest arcs backward. */
#include "engine/objectives/objectives.h"

#include "base/algorithms.h"
#include "base/limits.h"

/* Exploring from one vertex. */

/* The gates that leave one cell. */
struct gate_range {
    const struct gate *first, *end;
};

static struct gate_range gates_from(const struct key_graph *graph, node_id cell) {
    const size_t low = lower_bound(graph->gates.items, graph->gates.count, sizeof(struct gate),
                                   offsetof(struct gate, from), cell);
    if (low == graph->gates.count)
        return (struct gate_range){NULL, NULL};
    struct gate_range gates = {graph->gates.items + low, graph->gates.items + low};
    while (gates.end != LIST_END(&graph->gates) && gates.end->from == cell)
        gates.end++;
    return gates;
}

static bool is_gated(struct gate_range gates, way_id way) {
    for (const struct gate *gate = gates.first; gate != gates.end; gate++)
        if (gate->way == way)
            return true;
    return false;
}

static bool fail_for_size(const struct key_graph *graph) {
    return FAIL(graph->pool->error, MAZE_OVER_LIMIT,
                "the puzzle has too many keys, doors, items and vias: the limit is %d places, and %d paths "
                "between them",
                MOST_KEY_GRAPH_VERTICES, MOST_KEY_GRAPH_EDGES);
}

/* Adds an edge that ends at a node, and also a vertex for that node if it has none. */
static bool add_edge(struct key_graph *graph, struct key_edge edge, node_id node) {
    if (edge.cost > graph->rules.limit)
        return true;
    edge.to = SOURCE_VERTEX + 1;
    while (edge.to < graph->vertices.count && graph->vertices.items[edge.to].node != node)
        edge.to++;
    if (edge.to > MOST_KEY_GRAPH_VERTICES || graph->edges.count == MOST_KEY_GRAPH_EDGES)
        return fail_for_size(graph);
    const node_id cell = heading_space_cell(&graph->headings, node);
    const struct key_vertex vertex = {node, cell, pickups_on(graph->puzzle, cell), .finish = (double)INFINITY,
                                      .finish_sum = NO_SUM};
    return (edge.to < graph->vertices.count || LIST_PUSH(graph->pool, &graph->vertices, vertex)) &&
           LIST_PUSH(graph->pool, &graph->edges, edge);
}

/* Whether an edge from a vertex ends at this cell. It ends at any stop but the vertex's own. */
static bool ends_edge(const struct key_graph *graph, uint32_t from, node_id cell) {
    return cell != graph->vertices.items[from].cell && node_set_has(graph->stops, cell);
}

/* Whether the last exploration has found the cost of a node. */
static inline bool has_sum(const struct key_graph *graph, node_id node) {
    return graph->sums ? bit_at(graph->is_summed, node) : field_has(&graph->field, node);
}

/* Whether the last exploration, from the vertex `from`, could have entered a node by this BACKWARD arc. */
SPECIALISED bool may_arrive_by(const struct key_graph *graph, uint32_t from, struct arc arc) {
    const node_id cell = heading_space_cell(&graph->headings, arc.to);
    return has_sum(graph, arc.to) &&
           !(RARELY(bit_at(graph->is_special, cell)) &&
             (ends_edge(graph, from, cell) || is_gated(gates_from(graph, cell), arc.way)));
}

/* A grid with a price for each cell, instead of a table of them, is not examined. */
static bool has_whole_prices(const struct grid *grid) {
    for (size_t i = 0; grid->terrain && i < grid->price_count; i++)
        if (!is_whole_cost(grid->prices[i]))
            return false;
    return grid->terrain != NULL;
}

/* Exact sums double the time and triple the memory, and three kinds of space can do without them. Where all
 * arcs cost the same, a cost shows how many arcs there were. Where all cells cost 1, the rounded diagonals
 * add exactly. So do any whole prices, while the costs stay small. */
static bool needs_sums(const struct space *space, double limit) {
    /* A diagonal takes 36 of a double's 53 bits for its fraction. Without diagonals, the bound keeps the
     * error that sum_at allows far below one step. */
    const double most_exact = space->diagonals ? 0x1p17 : 0x1p36;
    return !space_promises(space, IS_UNIFORM) &&
           !(space_promises(space, HAS_ONE_PRICE) && space->cheapest == 1) &&
           !(space_promises(space, IS_PLANAR) && limit < most_exact && has_whole_prices(&space->grid));
}

/* The cost of a node in the last exploration, as an exact sum. */
static inline struct sum sum_at(const struct key_graph *graph, node_id node) {
    if (graph->sums)
        return graph->sums[node];
    const struct space *space = graph->headings.space;
    const double cost = field_cost(&graph->field, node);
    const bool counts_arcs = space_promises(space, IS_UNIFORM) && space->cheapest != 1;
    /* Sums of diagonals do round once they pass 2^17, so the error is given a generous bound. */
    return (struct sum){counts_arcs ? round(cost / space->cheapest) * space->cheapest : cost, 0,
                        256 * DBL_EPSILON * cost};
}

/* Works out the exact cost of a node that the field has just reached, from those of its predecessors. */
SPECIALISED void note_sum(struct key_graph *graph, enum shape shape, uint32_t from, struct entry entry) {
    struct sum least = entry.key == 0 ? sum_of(0) : NO_SUM;
    struct arcs arcs = arcs_of(graph->headings.space, shape, entry.node, BACKWARD);
    for (struct arc arc; arcs_next(&arcs, &arc);)
        if (may_arrive_by(graph, from, arc))
            least = sum_min(least, sum_add(graph->sums[arc.to], sum_of(arc.cost)));
    graph->sums[entry.node] = least;
    set_bit(graph->is_summed, entry.node);
}

/* Spreads the field until it comes to a node on a special cell. Returns false if there is none. */
static bool next_special(struct key_graph *graph, uint32_t from, struct entry *entry) {
    struct field *field = &graph->field;
    if (!graph->sums)
        return field_next_marked(field, graph->is_special, entry);
    while (field_next(field, entry)) {
        if (shape_of(graph->headings.space) == SHAPE_FLAT)
            note_sum(graph, SHAPE_FLAT, from, *entry);
        else
            note_sum(graph, SHAPE_ANY, from, *entry);
        if (bit_at(graph->is_special, heading_space_cell(&graph->headings, entry->node)))
            return true;
        field_spread(field, *entry);
    }
    return false;
}

/* Spreads from the last node of `edge`. A move through a gate completes the edge instead of being offered. */
static bool spread_at_gates(struct key_graph *graph, struct key_edge edge, bool adds_edges) {
    const struct gate_range gates = gates_from(graph, heading_space_cell(&graph->headings, edge.last));
    const double cost = edge.cost;
    const struct sum sum = edge.sum;
    struct arcs arcs = arcs_of(graph->headings.space, SHAPE_ANY, edge.last, FORWARD);
    for (struct arc arc; arcs_next(&arcs, &arc);) {
        edge.cost = cost + arc.cost;
        edge.sum = sum_add(sum, sum_of(arc.cost));
        if (!is_gated(gates, arc.way))
            field_offer(&graph->field, arc.to, edge.cost);
        for (const struct gate *gate = gates.first; gate != gates.end && adds_edges; gate++) {
            edge.keys = gate->keys;
            if (gate->way == arc.way && !add_edge(graph, edge, arc.to))
                return false;
        }
    }
    return true;
}

/* Handles a node on a special cell: a stop ends an edge, a goal gives a finish, and a gate needs keys. */
static bool visit_special(struct key_graph *graph, uint32_t from, struct entry entry, bool adds_edges) {
    const node_id cell = heading_space_cell(&graph->headings, entry.node);
    const struct key_edge edge = {.from = from,
                                  .last = entry.node,
                                  .cost = entry.key,
                                  .sum = graph->rules.wants_ties ? sum_at(graph, entry.node)
                                                                 : sum_of(entry.key)};
    if (ends_edge(graph, from, cell))
        return !adds_edges || add_edge(graph, edge, entry.node);
    if (node_set_has(graph->problem->goals, cell)) {
        struct key_vertex *vertex = &graph->vertices.items[from];
        vertex->finish = fmin(vertex->finish, entry.key);
        vertex->finish_sum = sum_min(vertex->finish_sum, edge.sum);
    }
    return spread_at_gates(graph, edge, adds_edges);
}

/* Spreads the field from one vertex as far as the next stops and gates. Unless ties are wanted, it ends early
 * once it has seen every special cell. */
static bool explore_from(struct key_graph *graph, uint32_t from, bool adds_edges) {
    struct field *field = &graph->field;
    const node_id origin = graph->vertices.items[from].node;
    const bool wants_ties = graph->rules.wants_ties;
    const struct node_set starts = from == SOURCE_VERTEX ? graph->starts : (struct node_set){&origin, 1};
    const struct field_options options = {graph->rules.limit, .keeps_costs = wants_ties && !graph->sums};
    if (!field_begin(field, graph->pool, graph->headings.space, starts, options))
        return false;
    if (graph->sums)
        memset(graph->is_summed, 0, graph->headings.space->nodes / 8 + 1);
    uint64_t unseen = wants_ties ? UINT64_MAX : graph->special_count << graph->headings.space->state_bits;
    for (struct entry entry; unseen && next_special(graph, from, &entry); unseen--)
        if (!visit_special(graph, from, entry, adds_edges))
            return false;
    graph->expanded += field->reached;
    return !field->has_failed;
}

/* Building the graph. */

/* Lists the stops, and the pivots: the cells where a route may make a U-turn. */
static bool list_cells(struct key_graph *graph) {
    const struct puzzle *puzzle = graph->puzzle;
    const struct node_set starts = graph->problem->starts;
    node_list stops = {0};
    node_list pivots = {0};
    const node_list *const lists[] = {&puzzle->keys, &puzzle->items, &puzzle->vias};
    for (size_t i = 0; i < sizeof lists / sizeof(const node_list *); i++)
        if (!node_list_append(graph->pool, &stops, lists[i]->items, lists[i]->count))
            return false;
    if (!node_list_append(graph->pool, &pivots, stops.items, stops.count) ||
        !node_list_append(graph->pool, &pivots, starts.items, starts.count))
        return false;
    graph->stops = node_set_make(&stops);
    graph->pivots = node_set_make(&pivots);
    return graph->stops.count <= MOST_KEY_GRAPH_VERTICES || fail_for_size(graph);
}

static bool find_gates(struct key_graph *graph) {
    if (graph->puzzle->doors.count == 0)
        return true;
    struct doors *doors = pool_alloc(graph->pool, 1, sizeof *doors);
    return doors && doors_set_up(doors, graph->pool, graph->puzzle, graph->problem->space) &&
           doors_find_gates(doors, graph->pool, &graph->gates);
}

static void mark_special(struct key_graph *graph, node_id cell) {
    graph->special_count += !bit_at(graph->is_special, cell);
    set_bit(graph->is_special, cell);
}

static bool mark_special_cells(struct key_graph *graph) {
    const struct node_set goals = graph->problem->goals;
    graph->is_special = pool_zeroed(graph->pool, graph->problem->space->nodes / 8 + 1, 1);
    if (!graph->is_special)
        return false;
    for (size_t i = 0; i < graph->stops.count; i++)
        mark_special(graph, graph->stops.items[i]);
    for (size_t i = 0; i < goals.count; i++)
        mark_special(graph, goals.items[i]);
    for (size_t i = 0; i < graph->gates.count; i++)
        mark_special(graph, graph->gates.items[i].from);
    return true;
}

static bool make_room_for_sums(struct key_graph *graph) {
    const struct space *space = graph->headings.space;
    if (!needs_sums(space, graph->rules.limit))
        return true;
    graph->is_summed = pool_alloc(graph->pool, space->nodes / 8 + 1, 1);
    graph->sums = pool_alloc(graph->pool, space->nodes, sizeof *graph->sums);
    return graph->is_summed && graph->sums;
}

bool key_graph_build(struct key_graph *graph, struct pool *pool, const struct puzzle *puzzle,
                     const struct problem *problem, struct route_rules rules) {
    graph->pool = pool;
    graph->puzzle = puzzle;
    graph->problem = problem;
    graph->rules = rules;
    node_list starts = {0};
    if (!list_cells(graph) || !find_gates(graph) || !mark_special_cells(graph) ||
        !heading_space_set_up(&graph->headings, problem->space, graph->pivots, rules.turn_cost,
                              pool->error) ||
        !heading_space_nodes(&graph->headings, problem->starts, rules.facing, pool, &starts,
                             &graph->starts) ||
        !LIST_PUSH(pool, &graph->vertices,
                   ((struct key_vertex){.finish = (double)INFINITY, .finish_sum = NO_SUM})))
        return false;
    if (rules.wants_ties && !make_room_for_sums(graph))
        return false;
    /* Each exploration may add vertices, which this loop then comes to in turn. */
    for (uint32_t from = SOURCE_VERTEX; from < graph->vertices.count; from++) {
        graph->vertices.items[from].first_edge = (uint32_t)graph->edges.count;
        if (!explore_from(graph, from, true))
            return false;
        graph->vertices.items[from].end_edge = (uint32_t)graph->edges.count;
        if (problem->goals.count == 0) {
            graph->vertices.items[from].finish = 0;
            graph->vertices.items[from].finish_sum = sum_of(0);
        }
    }
    return true;
}

/* Marking the cells of the used edges. */

/* The state of working backward from the ends of the used edges that leave one vertex. The field must just
 * have explored from that vertex. */
struct tracing {
    struct key_graph *graph;
    uint32_t from;
    uint8_t *is_traced, *cells; /* a bit for each node of the heading space, and for each cell */
    node_list nodes;            /* the traced nodes, which is also the queue of work */
};

static inline bool trace(struct tracing *tracing, node_id node) {
    if (bit_at(tracing->is_traced, node))
        return true;
    set_bit(tracing->is_traced, node);
    set_bit(tracing->cells, heading_space_cell(&tracing->graph->headings, node));
    return LIST_PUSH(tracing->graph->pool, &tracing->nodes, node);
}

/* Whether a BACKWARD arc reaches a node at that node's least cost. */
SPECIALISED bool is_cheapest_arrival(const struct key_graph *graph, struct arc arc, struct sum least) {
    const struct sum before = sum_at(graph, arc.to);
    if (graph->sums)
        return sum_ties(sum_add(before, sum_of(arc.cost)), least);
    return before.rounded + arc.cost - least.rounded <= 2 * least.error;
}

/* Traces each predecessor through which the node is reached at its least cost. */
SPECIALISED bool trace_arcs_into(struct tracing *tracing, enum shape shape, node_id node) {
    const struct key_graph *graph = tracing->graph;
    const struct sum least = sum_at(graph, node);
    struct arcs arcs = arcs_of(graph->headings.space, shape, node, BACKWARD);
    for (struct arc arc; arcs_next(&arcs, &arc);) {
        if (!check_step_is_not_lost(least, arc.cost, graph->pool->error))
            return false;
        if (may_arrive_by(graph, tracing->from, arc) && is_cheapest_arrival(graph, arc, least) &&
            !trace(tracing, arc.to))
            return false;
    }
    return true;
}

/* Traces each goal, with each heading, that ties for the cheapest finish. */
static bool trace_finishes(struct tracing *tracing) {
    const struct key_graph *graph = tracing->graph;
    const struct node_set goals = graph->problem->goals;
    const struct sum least = graph->vertices.items[tracing->from].finish_sum;
    const unsigned state_bits = graph->headings.space->state_bits;
    for (size_t i = 0; i < goals.count << state_bits; i++) {
        const node_id cell = goals.items[i >> state_bits];
        const node_id node = wrapped_node(graph->headings.space, cell, (unsigned)(i & low_bits(state_bits)));
        if (has_sum(graph, node) && sum_ties(sum_at(graph, node), least) &&
            !ends_edge(graph, tracing->from, cell) && !trace(tracing, node))
            return false;
    }
    return true;
}

static bool trace_edges(struct tracing *tracing) {
    const struct key_graph *graph = tracing->graph;
    const struct key_vertex *vertex = &graph->vertices.items[tracing->from];
    if (vertex->is_finish_used && !trace_finishes(tracing))
        return false;
    for (uint32_t i = vertex->first_edge; i < vertex->end_edge; i++) {
        const struct key_edge *edge = &graph->edges.items[i];
        if (edge->is_used)
            set_bit(tracing->cells, graph->vertices.items[edge->to].cell);
        if (edge->is_used && !trace(tracing, edge->last))
            return false;
    }
    const bool is_flat = shape_of(graph->headings.space) == SHAPE_FLAT;
    for (size_t i = 0; i < tracing->nodes.count; i++) {
        const node_id node = tracing->nodes.items[i];
        if (!(is_flat ? trace_arcs_into(tracing, SHAPE_FLAT, node)
                      : trace_arcs_into(tracing, SHAPE_ANY, node)))
            return false;
    }
    while (tracing->nodes.count)
        clear_bit(tracing->is_traced, tracing->nodes.items[--tracing->nodes.count]);
    return true;
}

static bool has_used_exit(const struct key_graph *graph, const struct key_vertex *vertex) {
    bool is_used = vertex->is_finish_used;
    for (uint32_t i = vertex->first_edge; i < vertex->end_edge; i++)
        is_used |= graph->edges.items[i].is_used;
    return is_used;
}

bool key_graph_mark_cells(struct key_graph *graph, uint8_t *cells) {
    struct tracing tracing = {
        graph, SOURCE_VERTEX, pool_zeroed(graph->pool, graph->headings.space->nodes / 8 + 1, 1), cells, {0}};
    assert(graph->rules.wants_ties);
    /* With no objectives there is only one vertex, and the field still holds its exploration. */
    const bool is_explored = graph->vertices.count == 1;
    for (; tracing.is_traced && tracing.from < graph->vertices.count; tracing.from++) {
        if (!has_used_exit(graph, &graph->vertices.items[tracing.from]))
            continue;
        if ((!is_explored && !explore_from(graph, tracing.from, false)) || !trace_edges(&tracing))
            return false;
    }
    return tracing.is_traced != NULL;
}
