/* The cells of the key graph's edges, for --all-paths. The graph keeps no paths, so the cells of an edge are
 * recovered by exploring from its vertex again and following the cheapest arcs backward. */
#include "engine/objectives/objectives.h"

/* Exact costs. */

/* Whether the last exploration has found the cost of a node. */
static inline bool has_sum(const struct key_graph *graph, node_id node) {
    return graph->has_sums ? marks_has(&graph->memory->summed, node) : field_has(&graph->search->field, node);
}

/* Whether the last exploration, from the vertex `from`, could have entered a node by this BACKWARD arc. */
SPECIALISED bool may_arrive_by(const struct key_graph *graph, uint32_t from, struct arc arc) {
    const node_id cell = heading_space_cell(&graph->headings, arc.to);
    return has_sum(graph, arc.to) &&
           !(RARELY(marks_has(&graph->memory->targets, cell)) && ends_edge(graph, from, cell));
}

/* Exact sums double the time and triple the memory, and three kinds of space can do without them. Where all
 * arcs cost the same, a cost shows how many arcs there were. Where all cells cost 1, the rounded diagonals
 * add exactly. So do any whole prices, while the costs stay small. */
bool needs_sums(const struct space *space, double limit) {
    /* A diagonal takes 36 of a double's 53 bits for its fraction. Without diagonals, the bound keeps the
     * error that sum_at allows far below one step. */
    const double most_exact = space->diagonals ? 0x1p17 : 0x1p36;
    return !space_promises(space, IS_UNIFORM) &&
           !(space_promises(space, HAS_ONE_PRICE) && space->cheapest == 1) &&
           !(space_promises(space, IS_PLANAR) && limit < most_exact && grid_has_whole_prices(&space->grid));
}

static inline struct sum sum_at(const struct key_graph *graph, node_id node) {
    if (graph->has_sums)
        return graph->memory->sums.items[node];
    const struct space *space = graph->headings.space;
    const double cost = field_cost(&graph->search->field, node);
    const bool counts_arcs = space_promises(space, IS_UNIFORM) && space->cheapest != 1;
    /* Sums of diagonals do round once they pass 2^17, so the error is given a generous bound. */
    return (struct sum){counts_arcs ? round(cost / space->cheapest) * space->cheapest : cost, 0,
                        256 * DBL_EPSILON * cost};
}

struct sum exact_cost(const struct key_graph *graph, node_id node) {
    return sum_at(graph, node);
}

SPECIALISED struct sum least_arrival(const struct key_graph *graph, enum shape shape, uint32_t from,
                                     struct entry entry) {
    const struct sum *sums = graph->memory->sums.items;
    struct sum least = entry.key == 0 ? sum_of(0) : NO_SUM;
    struct arcs arcs = arcs_of(graph->headings.space, shape, entry.node, BACKWARD);
    for (struct arc arc; arcs_next(&arcs, &arc);)
        if (may_arrive_by(graph, from, arc))
            least = sum_min(least, sum_add(sums[arc.to], sum_of(arc.cost)));
    return least;
}

bool note_sum(const struct key_graph *graph, uint32_t from, struct entry entry) {
    struct graph_memory *memory = graph->memory;
    memory->sums.items[entry.node] = shape_of(graph->headings.space) == SHAPE_FLAT
                                         ? least_arrival(graph, SHAPE_FLAT, from, entry)
                                         : least_arrival(graph, SHAPE_ANY, from, entry);
    return marks_add(&memory->summed, &graph->search->pool, entry.node);
}

/* Working backward from the ends of the used edges that leave one vertex. The field must just have explored
 * from that vertex. */

/* The list of traced nodes is also the queue of work. */
static inline bool trace(const struct key_graph *graph, node_id node) {
    return marks_add(&graph->memory->traced, &graph->search->pool, node);
}

/* Whether a BACKWARD arc reaches a node at that node's least cost. */
SPECIALISED bool is_cheapest_arrival(const struct key_graph *graph, struct arc arc, struct sum least) {
    const struct sum before = sum_at(graph, arc.to);
    if (graph->has_sums)
        return sum_ties(sum_add(before, sum_of(arc.cost)), least);
    return before.rounded + arc.cost - least.rounded <= 2 * least.error;
}

/* Traces each predecessor through which the node is reached at its least cost. */
SPECIALISED bool trace_arcs_into(const struct key_graph *graph, uint32_t from, enum shape shape,
                                 node_id node) {
    const struct sum least = sum_at(graph, node);
    struct arcs arcs = arcs_of(graph->headings.space, shape, node, BACKWARD);
    for (struct arc arc; arcs_next(&arcs, &arc);) {
        if (!check_step_is_not_lost(least, arc.cost, graph->pool->error))
            return false;
        if (may_arrive_by(graph, from, arc) && is_cheapest_arrival(graph, arc, least) &&
            !trace(graph, arc.to))
            return false;
    }
    return true;
}

/* Traces each goal, with each heading, that ties for the cheapest finish. */
static bool trace_finishes(const struct key_graph *graph, uint32_t from) {
    const struct node_set goals = graph->problem->goals;
    const struct sum least = graph->vertices.items[from].finish_sum;
    const unsigned state_bits = graph->headings.space->state_bits;
    for (size_t i = 0; i < goals.count << state_bits; i++) {
        const node_id cell = goals.items[i >> state_bits];
        const node_id node = wrapped_node(graph->headings.space, cell, (unsigned)(i & low_bits(state_bits)));
        if (has_sum(graph, node) && sum_ties(sum_at(graph, node), least) && !ends_edge(graph, from, cell) &&
            !trace(graph, node))
            return false;
    }
    return true;
}

static bool trace_edges(const struct key_graph *graph, uint32_t from) {
    const struct key_vertex *vertex = &graph->vertices.items[from];
    struct graph_memory *memory = graph->memory;
    struct pool *pool = &graph->search->pool;
    if (!marks_reset(&memory->traced, pool, graph->headings.space) ||
        (vertex->is_finish_used && !trace_finishes(graph, from)))
        return false;
    for (uint32_t i = vertex->first_edge; i < vertex->end_edge; i++) {
        const struct key_edge *edge = &graph->edges.items[i];
        if (edge->is_used && !(marks_add(&memory->cheapest, pool, graph->vertices.items[edge->to].cell) &&
                               trace(graph, edge->last)))
            return false;
    }
    const bool is_flat = shape_of(graph->headings.space) == SHAPE_FLAT;
    for (size_t i = 0; i < memory->traced.nodes.count; i++) {
        const node_id node = memory->traced.nodes.items[i];
        if (!marks_add(&memory->cheapest, pool, heading_space_cell(&graph->headings, node)) ||
            !(is_flat ? trace_arcs_into(graph, from, SHAPE_FLAT, node)
                      : trace_arcs_into(graph, from, SHAPE_ANY, node)))
            return false;
    }
    return true;
}

/* The cost of the dearest used edge or finish that leaves a vertex. It is negative if there is none. */
static double dearest_used_exit(const struct key_graph *graph, const struct key_vertex *vertex) {
    double dearest = vertex->is_finish_used ? vertex->finish : -1;
    for (uint32_t i = vertex->first_edge; i < vertex->end_edge; i++)
        dearest = graph->edges.items[i].is_used ? fmax(dearest, graph->edges.items[i].cost) : dearest;
    return dearest;
}

bool key_graph_mark_cells(struct key_graph *graph) {
    assert(graph->rules.wants_ties);
    /* With no objectives there is only one vertex, and the field still holds its exploration. */
    const bool is_explored = graph->vertices.count == 1;
    for (uint32_t from = SOURCE_VERTEX; from < graph->vertices.count; from++) {
        const double dearest = dearest_used_exit(graph, &graph->vertices.items[from]);
        if (dearest >= 0 &&
            !((is_explored || explore_again(graph, from, with_slack(dearest))) && trace_edges(graph, from)))
            return false;
    }
    return true;
}
