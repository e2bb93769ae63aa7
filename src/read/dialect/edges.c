/* A graph as a list of edges: A B, and perhaps a cost, on each line. */
#include "read/dialect.h"
#include "read/graph/builder.h"
#include "read/graph/heading.h"
#include "read/notes.h"
#include "read/symbols.h"
#include "read/text.h"

#include <math.h>

struct edge_reader {
    struct reading *reading;
    struct tokens tokens;
    struct columns columns;
    edge_list edges;
    size_t with_costs; /* how many of the edges state a cost */
    /* Names are looked up in batches, which is faster. These belong to the last edges, two to each. */
    struct line names[NAME_BATCH];
    size_t name_count;
};

/* Looks up the waiting names, and fills in the nodes of their edges. */
static bool find_nodes(struct edge_reader *reader) {
    maze *m = reader->reading->maze;
    const size_t waiting = reader->name_count / 2;
    assert(reader->name_count % 2 == 0 && waiting <= reader->edges.count);
    node_id nodes[NAME_BATCH] = {0};
    if (!graph_add(m->graph, &m->pool, reader->names, reader->name_count, nodes))
        return false;
    for (size_t i = 0; i < waiting; i++) {
        struct edge *edge = &reader->edges.items[reader->edges.count - waiting + i];
        edge->from = nodes[2 * i];
        edge->to = nodes[2 * i + 1];
    }
    reader->name_count = 0;
    return true;
}

static bool take_edge(struct edge_reader *reader, struct tokens *tokens) {
    struct reading *reading = reader->reading;
    const struct columns *columns = &reader->columns;
    struct field ends[2] = {0};
    struct field cost = {{"", 0}, NOWHERE};
    struct place last = tokens->place;
    struct field field;
    for (size_t i = 0; tokens_next_field(tokens, &field); i++) {
        last = field.place;
        if (i == columns->from || i == columns->to)
            ends[i == columns->to] = field;
        else if (i == columns->cost)
            cost = field.text.size && field.text.text[0] == '{' ? cost_in_attributes(field) : field;
        else if (i >= columns->count && field.text.size)
            return FAIL_AT(reading->error, last, "an edge is two names and a cost, and this is more");
    }
    struct edge edge = {.cost = 1};
    if (!ends[0].text.size || !ends[1].text.size)
        return FAIL_AT(reading->error, last, "an edge is two names, and perhaps a cost");
    if (cost.text.size && !tokens_number(tokens, cost, &edge.cost))
        return FAIL_AT(reading->error, cost.place, "the cost '%.*s' is not a number from 0 to 1e+100",
                       (int)MIN(cost.text.size, 60), cost.text.text);
    if (!check_name(reading, ends[0]) || !check_name(reading, ends[1]) ||
        !check_edge_cost(reading, cost.place, edge.cost))
        return false;
    assert(reader->name_count + 2 <= NAME_BATCH);
    reader->names[reader->name_count++] = ends[0].text;
    reader->names[reader->name_count++] = ends[1].text;
    reader->with_costs += cost.text.size > 0;
    if (!graph_add_edge(reading, &reader->edges, edge))
        return false;
    if (!isinf(edge.cost))
        return reader->name_count < NAME_BATCH || find_nodes(reader);
    /* An infinite cost names two nodes, but is no edge. */
    const bool found = find_nodes(reader);
    reader->edges.count--;
    return found;
}

/* Once the other lines are read, a doubtful first line can be told from an edge. */
static bool settle_first_line(struct edge_reader *reader, struct tokens line, enum line_kind kind) {
    struct reading *reading = reader->reading;
    const struct place place = {line.place.line, 1};
    struct tokens ahead = line;
    struct field names[2] = {0};
    tokens_take_fields(&ahead, names, 2);
    const int known = (graph_find(reading->maze->graph, names[0].text) != NO_NODE) +
                      (graph_find(reading->maze->graph, names[1].text) != NO_NODE);
    double stated_edges = 0;
    bool is_edge = known || !reader->edges.count;
    /* Two numbers are counts only if the edges all have three, for otherwise the match could be chance. */
    if (kind == MAYBE_COUNTS)
        is_edge = !parse_finite(names[1].text, &stated_edges) ||
                  stated_edges != (double)reader->edges.count || reader->with_costs < reader->edges.count;
    if (kind == MAYBE_NUMBERING)
        is_edge |= symbol_is_given_end(reading->options, "0") || symbol_is_given_end(reading->options, "1");
    if (!is_edge)
        return explain(reading, "heading: line %zu", place.line);
    /* An edge to a node that has no other cannot shorten a path, so that doubt does no harm. */
    if (kind == MAYBE_NUMBERING && known == 2 &&
        !warn(reading, place,
              "taking this line for an edge; if it is a header that numbers the columns, remove it, and if "
              "not, put from,to above it"))
        return false;
    line.has_decimal_comma = reader->tokens.has_decimal_comma;
    return take_edge(reader, &line) && find_nodes(reader) && tokens_finish(&line);
}

/* The edges format writes the ends and the direction in comments, so that its output can be solved as it
 * stands. This takes one such comment. */
static bool take_note(struct edge_reader *reader, struct line note) {
    maze *m = reader->reading->maze;
    if (line_is(note, "directed"))
        m->graph->is_directed = true;
    if (take_word(&note, "start ")) {
        m->start = graph_find(m->graph, note);
    } else if (take_word(&note, "goal ")) {
        const node_id goal = graph_find(m->graph, note);
        return goal == NO_NODE || LIST_PUSH(&m->pool, &m->goals, goal);
    }
    return true;
}

static bool read_edges(struct reading *reading) {
    struct edge_reader reader = {reading, tokens_of_graph(reading), .columns = {0, 1, 2, 3}};
    struct tokens *tokens = &reader.tokens;
    if (!graph_begin(reading))
        return false;
    /* `first` ends up at the first line that may be an edge. */
    struct tokens first = *tokens;
    enum line_kind kind = A_HEADER;
    for (int i = 0; kind == A_HEADER && tokens_next_record(tokens); i++) {
        first = *tokens;
        kind = i ? AN_EDGE : heading_classify(tokens, &reader.columns);
    }
    if (kind == AN_EDGE) {
        *tokens = first;
        if (!take_edge(&reader, tokens))
            return false;
    }
    while (tokens_next_record(tokens))
        if (!take_edge(&reader, tokens))
            return false;
    if (!tokens_finish(tokens) || !find_nodes(&reader) ||
        (kind > A_HEADER && !settle_first_line(&reader, first, kind)))
        return false;
    /* The notes come first in the file, but can be taken only now that the nodes have their names. */
    for (size_t i = 0; i < first.place.line; i++) {
        struct line note = text_line(reading, i);
        if (take_word(&note, EDGES_NOTE) && !take_note(&reader, note))
            return false;
    }
    return (!tokens->doubtful_remark.line ||
            warn(reading, tokens->doubtful_remark,
                 "taking the # here for a comment; if it is part of a name, put the name in quotes")) &&
           graph_finish(reading, &reader.edges);
}

static bool has_header_of_edges(const struct reading *reading) {
    const size_t first = first_filled_line(reading);
    return first + 1 < line_count(reading) &&
           heading_names_ends(text_line(reading, first), text_line(reading, first + 1));
}

const struct dialect edges_dialect = {
    .choice = {"edges", .summary = "a graph, as lines of A B [COST]", .traits = TRAIT(GRAPH)},
    .stage = STAGE_LINES,
    .holds_lines = true,
    .options = GRAPH_OPTIONS,
    .recognise = has_header_of_edges,
    .evidence = "its header names two ends",
    .read = read_edges,
};
