/* Finds the edges that leave a vertex of the key graph. A field spreads from the vertex, with the doors of
 * its layer open, until it has come to every target: the keys and items, the gates, the vias that may come
 * next, and the nearest goal. */
#include "engine/objectives/objectives.h"

#include "base/algorithms.h"
#include "base/kernels/block.h"

struct exploration {
    struct key_graph *graph;
    uint32_t from;
    node_id origin;
    struct node_set starts;
    struct node_marks *targets; /* its list has the goals last, unless they are also something else */
    size_t other_targets;       /* how many come before those goals */
    struct node_set vias;
    node_list via_list;
    bool wants_goal;
};

static bool add_targets(struct exploration *exploration, struct node_set cells) {
    for (size_t i = 0; i < cells.count; i++)
        if (!marks_add(exploration->targets, &exploration->graph->search->pool, cells.items[i]))
            return false;
    return true;
}

/* Lists the vias that a route may want next, and says whether it may have passed them all. */
static bool list_next_vias(struct exploration *exploration) {
    const struct key_graph *graph = exploration->graph;
    const struct key_vertex *vertex = &graph->vertices.items[exploration->from];
    const node_list *vias = &graph->puzzle->vias;
    const bool knows_next = exploration->from == SOURCE_VERTEX || vertex->is_only_via;
    for (size_t next = 0; next <= vias->count; next++) {
        if (knows_next && vertex->cell != (next ? vias->items[next - 1] : NO_NODE))
            continue;
        if (next == vias->count)
            exploration->wants_goal = graph->problem->goals.count > 0;
        else if (vias->items[next] != vertex->cell &&
                 !LIST_PUSH(graph->pool, &exploration->via_list, vias->items[next]))
            return false;
    }
    exploration->vias = node_set_make(&exploration->via_list);
    return true;
}

static bool begin(struct exploration *exploration, struct key_graph *graph, uint32_t from) {
    const struct key_vertex *vertex = &graph->vertices.items[from];
    struct pool *pool = &graph->search->pool;
    struct node_marks *targets = &graph->memory->targets;
    *exploration = (struct exploration){graph, from, vertex->node, .targets = targets};
    exploration->starts = from == SOURCE_VERTEX ? graph->starts : (struct node_set){&exploration->origin, 1};
    if (graph->puzzle->doors.count)
        doors_unlock(&graph->doors, vertex->layer);
    if (lock_on(graph->puzzle, vertex->cell))
        doors_set(&graph->doors, vertex->cell, true);

    if (!marks_reset(targets, pool, graph->problem->space) || !list_next_vias(exploration) ||
        !add_targets(exploration, exploration->vias))
        return false;
    for (size_t i = 0; i < graph->pickups.count; i++)
        if (ends_edge(graph, from, graph->pickups.items[i]) &&
            !marks_add(targets, pool, graph->pickups.items[i]))
            return false;
    for (const struct gate *gate = graph->gates.items; gate != LIST_END(&graph->gates); gate++)
        if (!marks_add(targets, pool, gate->from))
            return false;
    exploration->other_targets = targets->nodes.count;
    return !exploration->wants_goal || add_targets(exploration, graph->problem->goals);
}

/* What a target gives. */

static size_t first_gate_from(const struct key_graph *graph, node_id cell) {
    return lower_bound(graph->gates.items, graph->gates.count, sizeof(struct gate),
                       offsetof(struct gate, from), cell);
}

static bool is_gate_from(const struct key_graph *graph, size_t index, node_id cell) {
    return index < graph->gates.count && graph->gates.items[index].from == cell;
}

/* Completes an edge through each gate that lies ahead of its last node. */
static bool pass_gates(struct key_graph *graph, struct key_edge before, node_id cell) {
    const struct space *space = graph->headings.space;
    const struct space *open = graph->problem->space;
    const unsigned heading = state_of(space, before.last);
    const key_set lacking = graph->common & ~graph->vertices.items[before.from].layer;
    for (size_t i = first_gate_from(graph, cell); is_gate_from(graph, i, cell); i++) {
        const struct gate gate = graph->gates.items[i];
        if (gate.keys & lacking || (space->inner && gate.way != way_ahead(space, heading)))
            continue;
        const struct arc arc = open->topology->arc(open, cell, gate.way, FORWARD);
        struct key_edge edge = before;
        edge.keys = gate.keys;
        edge.cost += arc.cost;
        edge.sum = sum_add(edge.sum, sum_of(arc.cost));
        if (!key_graph_add_edge(graph, edge, wrapped_node(space, arc.to, heading)))
            return false;
    }
    return true;
}

/* Adds the edges and the finish that end at a node of a target. A stop needs no edge for a heading that is
 * best reached by turning there, since the next edge can begin with that turn. */
static bool arrive(const struct exploration *exploration, struct entry entry, bool has_turned) {
    struct key_graph *graph = exploration->graph;
    const node_id cell = heading_space_cell(&graph->headings, entry.node);
    const struct key_edge edge = {.from = exploration->from,
                                  .last = entry.node,
                                  .cost = entry.key,
                                  .sum = graph->rules.wants_ties ? exact_cost(graph, entry.node)
                                                                 : sum_of(entry.key)};
    const bool is_pickup = ends_edge(graph, edge.from, cell);
    if ((is_pickup || node_set_has(exploration->vias, cell)) && !has_turned &&
        !key_graph_add_edge(graph, edge, entry.node))
        return false;
    if (is_pickup)
        return true;
    if (exploration->wants_goal && node_set_has(graph->problem->goals, cell)) {
        struct key_vertex *vertex = &graph->vertices.items[edge.from];
        vertex->finish = fmin(vertex->finish, entry.key);
        vertex->finish_sum = sum_min(vertex->finish_sum, edge.sum);
    }
    return pass_gates(graph, edge, cell);
}

/* By the quick field. */

static bool arrive_in_each_heading(const struct exploration *exploration, node_id cell, const double *costs,
                                   double limit) {
    const struct heading_space *headings = &exploration->graph->headings;
    const unsigned count = heading_count(headings->space);
    for (unsigned heading = 0; heading < count; heading++) {
        const struct entry entry = {costs[heading], wrapped_node(headings->space, cell, heading), 0};
        const double beside = fmin(costs[(heading + 1) % count], costs[(heading + count - 1) % count]);
        const bool has_turned = beside < entry.key && beside + headings->turn_cost <= entry.key;
        if (isfinite(entry.key) && entry.key <= limit && !arrive(exploration, entry, has_turned))
            return false;
    }
    return true;
}

/* If the quick field gives up, this takes back its edges and does not try it again. */
static bool explore_quickly(const struct exploration *exploration) {
    struct key_graph *graph = exploration->graph;
    maze_search *search = graph->search;
    struct quick_field *field = &search->quick_field;
    const struct problem problem = {graph->headings.space, .starts = exploration->starts};
    const node_list cells = exploration->targets->nodes;
    if (!quick_field_flood(field, &search->pool, search->options.tuning, &problem, 0))
        return false;
    for (size_t i = 0; i < cells.count && field->is_ready; i++) {
        const double finish = graph->vertices.items[exploration->from].finish;
        const double limit =
            fmin(graph->rules.limit, i < exploration->other_targets ? (double)INFINITY : finish);
        double costs[MOST_PLANES];
        if (space_has_node(innermost_space(problem.space), cells.items[i]) &&
            (!quick_field_flood_to(field, cells.items[i], limit, costs) ||
             (field->is_ready && !arrive_in_each_heading(exploration, cells.items[i], costs, limit))))
            return false;
    }
    graph->tries_quick_field = field->is_ready;
    if (field->is_ready)
        graph->expanded += blocks_reached(field->blocks);
    else
        graph->edges.count = graph->vertices.items[exploration->from].first_edge;
    return true;
}

/* A node at a time. */

/* Spreads the field until it comes to a node on a target. Returns false if there is none. */
static bool next_target(const struct exploration *exploration, struct entry *entry) {
    const struct key_graph *graph = exploration->graph;
    struct field *field = &graph->search->field;
    if (!graph->has_sums)
        return field_next_marked(field, exploration->targets->bits.items, entry);
    while (field_next(field, entry)) {
        if (!note_sum(graph, exploration->from, *entry))
            field->has_failed = true;
        else if (marks_has(exploration->targets, heading_space_cell(&graph->headings, entry->node)))
            return true;
        else
            field_spread(field, *entry);
    }
    return false;
}

/* Whether no move, but only a turn, leads to a node. */
static bool is_reached_only_by_turning(const struct space *space, struct entry entry) {
    return space->inner && entry.key > 0 &&
           !(arcs_of(space, SHAPE_ANY, entry.node, BACKWARD).ways.mask & low_bits(space->inner->way_count));
}

static bool explore_by_nodes(const struct exploration *exploration, double limit, bool adds_edges) {
    struct key_graph *graph = exploration->graph;
    struct pool *pool = &graph->search->pool;
    struct field *field = &graph->search->field;
    struct graph_memory *memory = graph->memory;
    const struct space *space = graph->headings.space;
    const struct field_options options = {limit, .keeps_costs = graph->rules.wants_ties && !graph->has_sums};
    if (!field_begin(field, pool, space, exploration->starts, options) ||
        (graph->has_sums && !(marks_reset(&memory->summed, pool, space) &&
                              LIST_RESERVE_ZEROED(pool, &memory->sums, space->nodes))))
        return false;
    uint64_t unseen = (uint64_t)exploration->other_targets << space->state_bits;
    bool lacks_goal = exploration->wants_goal;
    for (struct entry entry; next_target(exploration, &entry) && entry.key <= field->options.limit;) {
        const node_id cell = heading_space_cell(&graph->headings, entry.node);
        const bool is_pickup = ends_edge(graph, exploration->from, cell);
        if (adds_edges && !arrive(exploration, entry, is_reached_only_by_turning(space, entry)))
            return false;
        unseen -= is_pickup || node_set_has(exploration->vias, cell) ||
                  is_gate_from(graph, first_gate_from(graph, cell), cell);
        lacks_goal &= is_pickup || !node_set_has(graph->problem->goals, cell);
        /* Once all is found, only ties remain. */
        if (!unseen && !lacks_goal && !graph->rules.wants_ties)
            break;
        if (!unseen && !lacks_goal)
            field->options.limit = fmin(field->options.limit, with_slack(entry.key));
        if (!is_pickup)
            field_spread(field, entry);
    }
    graph->expanded += field->reached;
    return !field->has_failed;
}

bool explore_from(struct key_graph *graph, uint32_t from) {
    struct exploration exploration;
    const bool succeeded =
        begin(&exploration, graph, from) && (!graph->tries_quick_field || explore_quickly(&exploration)) &&
        (graph->tries_quick_field || explore_by_nodes(&exploration, graph->rules.limit, true));
    pool_release(graph->pool, exploration.via_list.items);
    return succeeded;
}

bool explore_again(struct key_graph *graph, uint32_t from, double limit) {
    struct exploration exploration;
    const bool succeeded = begin(&exploration, graph, from) && explore_by_nodes(&exploration, limit, false);
    pool_release(graph->pool, exploration.via_list.items);
    return succeeded;
}
