/* A graph as a list of edges: A B, and perhaps a cost, on each line. */
#include "read/dialect/graphs.h"

struct edge_reader {
    struct reading *reading;
    struct words words;
    edge_list edges;
    size_t with_costs;
    struct line names[NAME_BATCH]; /* of the last edges, whose nodes are yet to be found */
    size_t name_count;
};

static bool find_nodes(struct edge_reader *reader) {
    maze *m = reader->reading->maze;
    node_id nodes[NAME_BATCH] = {0};
    if (!graph_add(m->graph, &m->pool, reader->names, reader->name_count, nodes))
        return false;
    for (size_t i = reader->edges.count; reader->name_count;) {
        reader->edges.items[--i].to = nodes[--reader->name_count];
        reader->edges.items[i].from = nodes[--reader->name_count];
    }
    return true;
}

static bool take_name(struct edge_reader *reader) {
    struct reading *reading = reader->reading;
    struct line name = {"", 0};
    if (!words_take(&reader->words, &name) || !name.size)
        return FAIL_AT(reading->error, words_place(&reader->words),
                       "an edge is two names, and perhaps a cost");
    if (name.size > MOST_NAME_BYTES) {
        message_set(reading->error, MAZE_OVER_LIMIT, words_place(&reader->words),
                    "this name is over the limit of %d bytes", MOST_NAME_BYTES);
        return false;
    }
    reader->names[reader->name_count++] = name;
    return true;
}

static bool take_edge(struct edge_reader *reader) {
    struct reading *reading = reader->reading;
    struct words *words = &reader->words;
    struct edge edge = {.cost = 1};
    struct line word = {"", 0};
    for (int end = 0; end < 2; end++)
        if (!take_name(reader))
            return false;
    if (words_take(words, &word) && word.size && !word_is_number(word, &edge.cost))
        return FAIL_AT(reading->error, words_place(words), "the cost '%.*s' is not a number from 0 to 1e+100",
                       (int)MIN(word.size, 60), word.text);
    reader->with_costs += word.size > 0;
    if (!check_edge_cost(reading, words, edge.cost))
        return false;
    while (words_take(words, &word))
        if (word.size)
            return FAIL_AT(reading->error, words_place(words),
                           "an edge is two names and a cost, and this is more");
    return graph_add_edge(reading, &reader->edges, edge) &&
           (reader->name_count < NAME_BATCH || find_nodes(reader));
}

static bool begin_line(struct edge_reader *reader, size_t index) {
    struct words *words = &reader->words;
    words_begin(words, reader->reading->lines.items[index], index + 1);
    size_t empty = 0;
    while (empty < words->rest.size && words->rest.text[empty] == words->separator)
        empty++;
    return empty < words->rest.size;
}

static bool is_one_of(struct line word, const char *list) {
    for (const char *item = list; *item; item += strlen(item) + 1)
        if (line_is(word, item))
            return true;
    return false;
}

enum opening { AN_EDGE, A_HEADER, A_HEADER_IF_UNUSED, COUNTS };

/* What the first line is. Its words are taken. */
static enum opening classify_opening(struct edge_reader *reader, double *stated_edges) {
    struct line word = {"", 0};
    double number = 0;
    const bool names_source = words_take(&reader->words, &word) &&
                              is_one_of(word, "from\0source\0src\0origin\0node1\0node_1\0tail\0");
    const bool counts_nodes = is_number(word, &number);
    if (take_word(&word, "sep="))
        return A_HEADER;
    if (!words_take(&reader->words, &word))
        return AN_EDGE;
    const bool names_target = is_one_of(word, "to\0target\0dst\0dest\0destination\0node2\0node_2\0head\0");
    const bool counts_edges = is_number(word, stated_edges);
    if (!words_take(&reader->words, &word) || !word.size)
        return names_source && names_target ? A_HEADER : counts_nodes && counts_edges ? COUNTS : AN_EDGE;
    if (word_is_number(word, &number) || !is_letter((uint8_t)word.text[0]))
        return AN_EDGE;
    return (names_source && names_target) || is_one_of(word, "cost\0weight\0distance\0length\0")
               ? A_HEADER
               : A_HEADER_IF_UNUSED;
}

/* Once the other lines are read, a doubtful first line can be told from an edge. */
static bool settle_opening(struct edge_reader *reader, size_t index, enum opening opening,
                           double stated_edges) {
    struct reading *reading = reader->reading;
    const bool counts_match = opening == COUNTS && stated_edges == (double)reader->edges.count;
    bool is_edge =
        opening == COUNTS ? !counts_match || reader->with_costs < reader->edges.count : !reader->edges.count;
    begin_line(reader, index);
    struct line word;
    for (int i = 0; opening == A_HEADER_IF_UNUSED && i < 2 && words_take(&reader->words, &word); i++)
        is_edge |= graph_find(reading->maze->graph, word) != NO_NODE;
    if (!is_edge)
        return explain(reading, "heading: line %zu", index + 1);
    begin_line(reader, index);
    return take_edge(reader) && find_nodes(reader);
}

/* The edges format notes these in comments, so that its output can be solved as it stands. */
static bool take_note(struct edge_reader *reader, struct line note) {
    maze *m = reader->reading->maze;
    if (line_is(note, "directed"))
        m->graph->is_directed = true;
    const bool is_start = take_word(&note, "start ");
    const node_id node = is_start || take_word(&note, "goal ") ? graph_find(m->graph, note) : NO_NODE;
    m->start = is_start ? node : m->start;
    return is_start || node == NO_NODE || LIST_PUSH(&m->pool, &m->goals, node);
}

bool read_edges(struct reading *reading) {
    struct edge_reader reader = {.reading = reading, .words.pool = &reading->scratch};
    const size_t count = reading->lines.count;
    size_t first = 0;
    double stated_edges = 0;
    enum opening opening = A_HEADER;
    if (!graph_begin(reading))
        return false;
    for (; first < count && opening == A_HEADER; first++)
        opening = begin_line(&reader, first) ? classify_opening(&reader, &stated_edges) : A_HEADER;
    for (size_t i = first - (opening == AN_EDGE); i < count; i++)
        if (begin_line(&reader, i) && !take_edge(&reader))
            return false;
    if (!find_nodes(&reader) ||
        (opening > A_HEADER && !settle_opening(&reader, first - 1, opening, stated_edges)))
        return false;
    for (size_t i = 0; i < first; i++) {
        struct line note = reading->lines.items[i];
        if (take_word(&note, EDGES_NOTE) && !take_note(&reader, note))
            return false;
    }
    return !reader.words.failed && graph_finish(reading, &reader.edges);
}
