/* Builds the key graph, by exploring from each vertex in turn. The vertices are discovered in the same way,
 * outward from the starts. */
#include "engine/objectives/objectives.h"

#include "base/limits.h"

static bool fail_for_size(const struct key_graph *graph) {
    return FAIL(graph->pool->error, MAZE_OVER_LIMIT,
                "the puzzle has too many keys, doors, items and vias: the limit is %d places, and %d paths "
                "between them",
                MOST_KEY_GRAPH_VERTICES, MOST_KEY_GRAPH_EDGES);
}

bool key_graph_add_edge(struct key_graph *graph, struct key_edge edge, node_id node) {
    if (edge.cost > graph->rules.limit)
        return true;
    const node_id cell = heading_space_cell(&graph->headings, node);
    const struct progress pickups = pickups_on(graph->puzzle, cell);
    const key_set layer = graph->vertices.items[edge.from].layer;
    uint32_t *bucket = &graph->buckets[node * HASH_MULTIPLIER >> (64 - VERTEX_BUCKET_BITS)];
    const struct key_vertex vertex = {node,
                                      cell,
                                      .layer = layer | (pickups.keys & graph->common),
                                      .is_only_via = !edge.keys && !pickups.keys && !pickups.items,
                                      .next_in_bucket = *bucket,
                                      .pickups = pickups,
                                      .finish = (double)INFINITY,
                                      .finish_sum = NO_SUM};
    edge.keys |= layer;
    for (edge.to = *bucket; edge.to != SOURCE_VERTEX;
         edge.to = graph->vertices.items[edge.to].next_in_bucket) {
        const struct key_vertex *other = &graph->vertices.items[edge.to];
        if (other->node == node && other->layer == vertex.layer && other->is_only_via == vertex.is_only_via)
            break;
    }
    if (edge.to == SOURCE_VERTEX) {
        edge.to = *bucket = (uint32_t)graph->vertices.count;
        if (!LIST_PUSH(graph->pool, &graph->vertices, vertex))
            return false;
    }
    if (edge.to > MOST_KEY_GRAPH_VERTICES || graph->edges.count == MOST_KEY_GRAPH_EDGES)
        return fail_for_size(graph);
    return LIST_PUSH(graph->pool, &graph->edges, edge);
}

/* Each common key may double the vertices, and saves one for each of its doors. Keys become common, those
 * with most doors first, only if that should halve the graph, since gates keep floods small. */
static key_set choose_common_keys(const struct puzzle *puzzle) {
    size_t doors_of[MOST_KEYS] = {0};
    for (size_t i = 0; i < puzzle->doors.count; i++)
        doors_of[lowest_bit(lock_on(puzzle, puzzle->doors.items[i]))]++;
    /* This counts halves, since a common key's own cells are vertices in only half the layers. */
    uint64_t halves =
        2 * ((uint64_t)puzzle->keys.count + puzzle->items.count + puzzle->vias.count + puzzle->doors.count);
    uint64_t least = halves / 2;
    key_set best = 0;
    key_set taken = 0;
    for (unsigned count = 1; count <= MOST_KEYS; count++) {
        unsigned most = 0;
        for (unsigned key = 1; key < MOST_KEYS; key++)
            most = doors_of[key] > doors_of[most] ? key : most;
        if (doors_of[most] == 0)
            break;
        halves -= 2 * (uint64_t)doors_of[most];
        for (size_t i = 0; i < puzzle->keys.count; i++)
            halves -= key_on(puzzle, puzzle->keys.items[i]) >> most & 1;
        doors_of[most] = 0;
        taken |= 1U << most;
        if (halves << count < least) {
            least = halves << count;
            best = taken;
        }
    }
    return best;
}

static bool find_gates(struct key_graph *graph) {
    if (graph->puzzle->doors.count == 0)
        return true;
    graph->common = choose_common_keys(graph->puzzle);
    return doors_set_up(&graph->doors, graph->pool, graph->puzzle, graph->problem->space) &&
           doors_find_gates(&graph->doors, graph->pool, graph->common, &graph->gates);
}

static bool list_cells(struct key_graph *graph) {
    const struct puzzle *puzzle = graph->puzzle;
    const struct node_set starts = graph->problem->starts;
    struct pool *pool = graph->pool;
    node_list pickups = {0};
    node_list pivots = {0};
    if (!node_list_append(pool, &pickups, puzzle->keys.items, puzzle->keys.count) ||
        !node_list_append(pool, &pickups, puzzle->items.items, puzzle->items.count) ||
        !node_list_append(pool, &pivots, pickups.items, pickups.count) ||
        !node_list_append(pool, &pivots, puzzle->vias.items, puzzle->vias.count))
        return false;
    if (node_set_make(&pivots).count > MOST_KEY_GRAPH_VERTICES)
        return fail_for_size(graph);
    for (const struct gate *gate = graph->gates.items; gate != LIST_END(&graph->gates); gate++)
        if (!LIST_PUSH(pool, &pivots, gate->from))
            return false;
    if (!node_list_append(pool, &pivots, starts.items, starts.count))
        return false;
    graph->pickups = node_set_make(&pickups);
    graph->pivots = node_set_make(&pivots);
    return true;
}

/* The places that one exploration finds nearly always reach each other too. So a graph that will have too
 * many edges is refused at once, and not after hundreds of floods. A via has few edges, and does not count.
 */
static bool check_growth(const struct key_graph *graph, const struct key_vertex *from, size_t first_new) {
    uint64_t edges = 0;
    uint64_t vertices = 0;
    for (uint32_t i = from->first_edge; i < from->end_edge; i++)
        edges += !graph->vertices.items[graph->edges.items[i].to].is_only_via;
    for (size_t i = first_new; i < graph->vertices.count; i++)
        vertices += !graph->vertices.items[i].is_only_via;
    return graph->edges.count + vertices * edges <= MOST_KEY_GRAPH_EDGES || fail_for_size(graph);
}

bool key_graph_build(struct key_graph *graph, struct pool *pool, maze_search *search,
                     const struct puzzle *puzzle, const struct problem *problem, struct route_rules rules) {
    /* The quick field does not stop at keys and items, so it gives the planner more edges to try. */
    enum { LEAST_QUICK_NODES = 1 << 15 };
    graph->pool = pool;
    graph->search = search;
    graph->memory = search->graph_memory;
    graph->puzzle = puzzle;
    graph->problem = problem;
    graph->rules = rules;
    graph->tries_quick_field =
        !rules.wants_ties && (problem->space->nodes >= LEAST_QUICK_NODES || search->options.tuning.is_eager);
    node_list starts = {0};
    if (!find_gates(graph) || !list_cells(graph) ||
        !heading_space_set_up(&graph->headings, puzzle->doors.count ? &graph->doors.space : problem->space,
                              graph->pivots, rules.turn_cost, pool->error) ||
        !heading_space_nodes(&graph->headings, problem->starts, rules.facing, pool, &starts,
                             &graph->starts) ||
        !LIST_PUSH(pool, &graph->vertices,
                   ((struct key_vertex){.finish = (double)INFINITY, .finish_sum = NO_SUM})))
        return false;
    graph->has_sums = rules.wants_ties && needs_sums(graph->headings.space, rules.limit);
    /* Each exploration may add vertices, which this loop then comes to in turn. */
    for (uint32_t from = SOURCE_VERTEX; from < graph->vertices.count; from++) {
        const size_t first_new = graph->vertices.count;
        graph->vertices.items[from].first_edge = (uint32_t)graph->edges.count;
        if (!explore_from(graph, from))
            return false;
        struct key_vertex *vertex = &graph->vertices.items[from];
        vertex->end_edge = (uint32_t)graph->edges.count;
        if (problem->goals.count == 0) {
            vertex->finish = 0;
            vertex->finish_sum = sum_of(0);
        }
        if (!check_growth(graph, vertex, first_new))
            return false;
    }
    return true;
}
