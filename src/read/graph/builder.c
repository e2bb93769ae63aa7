#include "read/graph/builder.h"

#include "read/cells/symbols.h"
#include "read/graph/coordinates.h"
#include "read/reading.h"

#include <math.h>
#include <stdio.h>

/* A graph has no symbols, so the options that name them can only say what 0 and missing weights mean. */
static bool check_symbol_option(const struct reading *reading, const char *option, const char *list,
                                bool takes_zero) {
    for (const char *item = list; item; item = strchr(item, ',') ? strchr(item, ',') + 1 : NULL) {
        const struct slice text = {item, strcspn(item, ",")};
        if (!is_missing(text) && !(takes_zero && slice_is(text, "0")))
            return FAIL(reading->error, MAZE_BAD_OPTION, "--%s makes no sense for a graph, except with %s",
                        option, takes_zero ? "nan or 0" : "nan");
    }
    return true;
}

bool given_cost_of_missing(const maze_reader *options, double *cost) {
    if (options->costs.count)
        *cost = options->costs.items[options->costs.count - 1].cost;
    else if (missing_value_in(options->walls).size)
        *cost = (double)INFINITY;
    else if (missing_value_in(options->open).size)
        *cost = 1;
    else
        return false;
    return true;
}

bool graph_begin(struct reading *reading) {
    const maze_reader *options = reading->options;
    maze *m = reading->maze;
    for (size_t i = 0; i < options->costs.count; i++)
        if (!check_symbol_option(reading, "cost", options->costs.items[i].symbol, false))
            return false;
    if (!check_symbol_option(reading, "walls", options->walls, true) ||
        !check_symbol_option(reading, "open", options->open, true))
        return false;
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

struct digits {
    char text[20];
};

/* The plain digits of a name that is a whole number, or else "". A leading zero or plus belongs to a name, as
 * in 007.
 */
static struct digits whole_number_in(const char *name) {
    const double most_exact = 1e15;
    struct digits digits = {""};
    double number = 0;
    const bool is_number = parse_finite((struct slice){name, strlen(name)}, &number) &&
                           (!strpbrk(name, "eE") || strpbrk(name, ".+")) && name[0] != '+' &&
                           !(name[0] == '0' && is_digit((uint8_t)name[1]));
    if (is_number && number == floor(number) && fabs(number) < most_exact)
        snprintf(digits.text, sizeof digits.text, "%.0f", number + 0.0); /* adding 0 turns -0 into 0 */
    return digits;
}

/* NumPy, pandas and R may write the node 100000 as 100000.0 or 1e+05, and not the same way in each column. If
 * every name is a whole number, this renames the nodes by their digits, which joins those spellings. */
static bool respell_numbered_nodes(struct reading *reading, edge_list *edges) {
    maze *m = reading->maze;
    struct graph old = *m->graph;
    bool has_other_spelling = false;
    for (node_id node = 1; node <= old.count && !has_other_spelling; node++)
        has_other_spelling = strpbrk(graph_name(&old, node), ".e") != NULL;
    for (node_id node = 1; node <= old.count && has_other_spelling; node++)
        has_other_spelling = whole_number_in(graph_name(&old, node)).text[0] != '\0';
    if (!has_other_spelling)
        return true;
    node_id *renamed = pool_zeroed(&reading->scratch, (size_t)old.count + 1, sizeof *renamed);
    *m->graph = (struct graph){.is_directed = old.is_directed};
    for (node_id node = 1; renamed && node <= old.count; node++) {
        const struct digits name = whole_number_in(graph_name(&old, node));
        if (!graph_add(m->graph, &m->pool, &(struct slice){name.text, strlen(name.text)}, 1, &renamed[node]))
            return false;
    }
    if (!renamed)
        return false;
    for (struct edge *edge = edges->items; edge != LIST_END(edges); edge++)
        *edge = (struct edge){renamed[edge->from], renamed[edge->to], edge->cost};
    m->start = renamed[m->start];
    for (size_t i = 0; i < m->goals.count; i++)
        m->goals.items[i] = renamed[m->goals.items[i]];
    pool_release(&m->pool, old.text.items);
    pool_release(&m->pool, old.names.items);
    pool_release(&m->pool, old.slots.items);
    return true;
}

static bool locate_node(const struct reading *reading, const char *which, const char *name, node_id *node) {
    const struct digits digits = whole_number_in(name);
    const bool is_respelt =
        *digits.text && graph_find(reading->maze->graph, (struct slice){name, strlen(name)}) == NO_NODE;
    return locate_text(reading->maze, which, is_respelt ? digits.text : name, node, reading->error);
}

/* The options overrule any ends that the file gave. */
static bool find_ends(struct reading *reading) {
    const maze_reader *options = reading->options;
    maze *m = reading->maze;
    if (options->start.text && !locate_node(reading, "start", options->start.text, &m->start))
        return false;
    if (options->goals.count)
        m->goals.count = 0;
    for (size_t i = 0; i < options->goals.count; i++) {
        node_id goal = NO_NODE;
        if (!locate_node(reading, "goal", options->goals.items[i].text, &goal) ||
            !LIST_PUSH(&m->pool, &m->goals, goal))
            return false;
    }
    if (m->start == NO_NODE || !m->goals.count)
        message_set(&m->no_ends, MAZE_BAD_INPUT, NOWHERE, "a graph needs --start=NAME and --goal=NAME");
    return true;
}

bool graph_finish(struct reading *reading, edge_list *edges) {
    maze *m = reading->maze;
    if (m->graph->count == 0)
        return FAIL_AT(reading->error, NOWHERE, "the graph has no nodes");
    return respell_numbered_nodes(reading, edges) && graph_connect(m->graph, &m->pool, edges) &&
           explain(reading, "size: %zu nodes and %zu edges, which run %s", (size_t)m->graph->count,
                   edges->count, m->graph->is_directed ? "one way" : "both ways") &&
           (!reading->options->coordinates || read_coordinates(reading)) && find_ends(reading);
}
