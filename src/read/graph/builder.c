#include "read/graph/builder.h"

#include "read/graph/coordinates.h"
#include "read/notes.h"

#include <math.h>

bool graph_begin(struct reading *reading) {
    maze *m = reading->maze;
    m->graph = pool_zeroed(&m->pool, 1, sizeof *m->graph);
    if (!m->graph)
        return false;
    m->graph->is_directed = reading->options->is_directed;
    return true;
}

bool graph_add_edge(struct reading *reading, edge_list *edges, struct edge edge) {
    const uint64_t most = MIN(reading->options->max_cells, MOST_EDGES);
    if (edges->count == most)
        return FAIL(reading->error, MAZE_OVER_LIMIT, "the graph is over the limit of %zu edges%s",
                    edges->count, most < MOST_EDGES ? ", which --max-cells sets" : "");
    return LIST_PUSH(&reading->scratch, edges, edge);
}

bool check_edge_cost(const struct reading *reading, struct place place, double cost) {
    return (cost >= 0 && (cost <= MOST_COST || isinf(cost))) ||
           FAIL_AT(reading->error, place,
                   cost < 0 ? "a cost cannot be negative, but this is %g" : "a cost of %g is over the limit",
                   cost);
}

bool check_name(const struct reading *reading, struct field name) {
    if (name.text.size > MOST_NAME_BYTES)
        message_set(reading->error, MAZE_OVER_LIMIT, name.place, "this name is over the limit of %d bytes",
                    MOST_NAME_BYTES);
    return name.text.size <= MOST_NAME_BYTES;
}

/* The options overrule any ends that the file gave. */
static bool find_ends(struct reading *reading) {
    const maze_reader *options = reading->options;
    maze *m = reading->maze;
    if (options->start.text && !locate_text(m, "start", options->start.text, &m->start, reading->error))
        return false;
    if (options->goals.count)
        m->goals.count = 0;
    for (size_t i = 0; i < options->goals.count; i++) {
        node_id goal = NO_NODE;
        if (!locate_text(m, "goal", options->goals.items[i].text, &goal, reading->error) ||
            !LIST_PUSH(&m->pool, &m->goals, goal))
            return false;
    }
    if (m->start == NO_NODE || !m->goals.count)
        message_set(&m->no_ends, MAZE_BAD_INPUT, NOWHERE, "a graph needs --start=NAME and --goal=NAME");
    return true;
}

bool graph_finish(struct reading *reading, const edge_list *edges) {
    maze *m = reading->maze;
    if (m->graph->count == 0)
        return FAIL_AT(reading->error, NOWHERE, "the graph has no nodes");
    return graph_connect(m->graph, &m->pool, edges) &&
           explain(reading, "size: %zu nodes and %zu edges, which run %s", (size_t)m->graph->count,
                   edges->count, m->graph->is_directed ? "one way" : "both ways") &&
           (!reading->options->coordinates || read_coordinates(reading)) && find_ends(reading);
}
