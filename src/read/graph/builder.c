/* The steps that every dialect of graphs takes: check the options, add edges, join the spellings of a
 * node's number, read any coordinates, and find the ends. */
#include "read/cells/symbols.h"
#include "read/graph/graph.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>

/* A graph has no symbols, so the options that name them can only say what 0 and missing weights mean. */
static bool check_symbol_option(const struct reading *reading, const char *option, const char *list,
                                bool takes_zero) {
    while (list) {
        const struct slice text = take_listed(&list);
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

bool check_name(const struct reading *reading, struct table_field name) {
    if (name.text.size > MOST_NAME_BYTES)
        message_set(reading->error, MAZE_OVER_LIMIT, name.place, "this name is over the limit of %d bytes",
                    MOST_NAME_BYTES);
    return name.text.size <= MOST_NAME_BYTES;
}

/* Nodes that are named by numbers */

struct node_number {
    char text[20];
};

/* The plain digits of a name that is a whole number, or else "". Names such as 007, +44 and 1E5 are more
 * likely codes than numbers, so they are left as they are. */
static struct node_number whole_number_in(const char *name) {
    struct node_number digits = {""};
    double number = 0;
    const bool has_bare_exponent = strpbrk(name, "eE") && !strpbrk(name, ".+");
    const bool has_leading_zero = name[0] == '0' && is_digit((uint8_t)name[1]);
    if (!has_bare_exponent && !has_leading_zero && name[0] != '+' && parse_finite(slice_of(name), &number))
        spell_whole_number(number, digits.text, sizeof digits.text);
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
        const struct node_number digits = whole_number_in(graph_name(&old, node));
        const struct slice name = slice_of(digits.text);
        if (!graph_add(m->graph, &m->pool, &name, 1, &renamed[node]))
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

/* Coordinates for A*'s heuristic, from a second file with NAME X Y on each line */

/* Only the first line may be a header. If it has four fields and the first is empty, the first column is a
 * data frame's index. A name that the graph lacks is ignored, by storing its position in the unused entry
 * for NO_NODE. */
static bool take_positions(struct reading *file, const struct graph *graph, struct position *positions) {
    struct tokens tokens = tokens_of_graph(file, 0);
    tokens.pool = &file->scratch;
    size_t name = 0; /* the column of the names */
    for (bool is_first = true; tokens_next_record(&tokens); is_first = false) {
        struct table_field fields[5] = {0};
        struct position position = {0, 0};
        const size_t count = tokens_take_fields(&tokens, fields, COUNT_OF(fields));
        if (is_first && count == 4 && !fields[0].text.size) {
            name = 1;
            continue;
        }
        const node_id node = count > name ? graph_find(graph, fields[name].text) : NO_NODE;
        const bool is_sound = count == name + 3 && tokens_number(&tokens, fields[name + 1], &position.x) &&
                              tokens_number(&tokens, fields[name + 2], &position.y);
        const struct place place = fields[count ? count - 1 : 0].place;
        if (!is_sound && (!is_first || node != NO_NODE))
            return FAIL_AT(file->error, place, "a line of coordinates is: NAME X Y");
        if (is_sound && fmax(fabs(position.x), fabs(position.y)) > MOST_COST)
            return FAIL_AT(file->error, place, "a coordinate must be from %g to %g", -MOST_COST, MOST_COST);
        positions[node] = position;
    }
    return tokens_finish(&tokens);
}

/* Rounds the positions to whole units, and finds the least that an edge costs for a unit of length.
 * Lengths are measured between the rounded positions, so rounding cannot make the heuristic overestimate. */
static bool store_positions(struct reading *reading, const struct position *positions) {
    const double most_units = 1 << 28; /* so that the difference of two positions fits an int32_t */
    struct graph *graph = reading->maze->graph;
    double extent = 1 / MOST_COST;
    for (node_id node = 1; node <= graph->count; node++) {
        if (isnan(positions[node].x))
            return FAIL_AT(reading->error, NOWHERE, "the node '%.100s' has none", graph_name(graph, node));
        extent = fmax(
            extent, fmax(fabs(positions[node].x - positions[1].x), fabs(positions[node].y - positions[1].y)));
    }
    graph->positions = pool_zeroed(&reading->maze->pool, (size_t)graph->count + 1, sizeof *graph->positions);
    if (!graph->positions)
        return false;
    for (node_id node = 1; node <= graph->count; node++)
        graph->positions[node] =
            (maze_point){(int32_t)round((positions[node].x - positions[1].x) / extent * most_units),
                         (int32_t)round((positions[node].y - positions[1].y) / extent * most_units), 0};
    double least = (double)INFINITY;
    for (const struct edge *arc = graph->arcs; arc < graph->arcs + graph->first[0][graph->count + 1]; arc++) {
        const double length = hypot(graph->positions[arc->to].x - graph->positions[arc->from].x,
                                    graph->positions[arc->to].y - graph->positions[arc->from].y);
        least = length > 0 ? fmin(least, arc->cost / length) : least;
    }
    graph->cost_per_distance = isfinite(least) ? least : 0;
    return explain(reading, "heuristic: %g for each unit of distance, the least that an edge costs",
                   graph->cost_per_distance * most_units / extent);
}

/* The second file gets a reading of its own, which goes only as far as lines. */
static bool load_positions(struct reading *reading, FILE *stream) {
    const struct graph *graph = reading->maze->graph;
    struct position *positions = pool_alloc(&reading->scratch, (size_t)graph->count + 1, sizeof *positions);
    struct reading file = {
        .options = reading->options, .error = reading->error, .scratch.error = reading->error};
    file.source = (struct source){.pool = &file.scratch, .read = maze_file_source, .context = stream};
    for (node_id node = 0; positions && node <= graph->count; node++)
        positions[node].x = (double)NAN; /* not given yet */
    const bool begun = positions && source_want(&file.source, HEAD_BYTES);
    if (begun)
        source_skip_byte_order_mark(&file.source);
    const bool loaded = begun && text_load(&file, &file.scratch, true) &&
                        take_positions(&file, graph, positions) && store_positions(reading, positions);
    pool_release_all(&file.scratch);
    return loaded;
}

/* Gives every node a position. A failure is reported as one in the file of coordinates, not
 * in the graph's. */
static bool read_coordinates(struct reading *reading) {
    const char *path = reading->options->coordinates;
    FILE *stream = fopen(path, "rb");
    const bool loaded = stream ? load_positions(reading, stream)
                               : FAIL(reading->error, MAZE_IO_FAILED, "cannot open: %s", strerror(errno));
    if (stream)
        fclose(stream);
    if (!loaded) {
        const maze_message cause = *reading->error;
        char line[24] = "";
        if (cause.place.line)
            snprintf(line, sizeof line, ":%zu", cause.place.line);
        message_set(reading->error, cause.status, NOWHERE, "the coordinates in %.150s%s: %s", path, line,
                    cause.text);
    }
    return loaded;
}

/* Finishing */

/* Finds the node that an option names. A number also finds a node that has been respelled. */
static bool locate_node(const struct reading *reading, const char *which, const char *name, node_id *node) {
    const struct node_number digits = whole_number_in(name);
    const bool was_respelled = *digits.text && graph_find(reading->maze->graph, slice_of(name)) == NO_NODE;
    return locate_text(reading->maze, which, was_respelled ? digits.text : name, node, reading->error);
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
