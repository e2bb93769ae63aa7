/* A graph as a list of edges: A B, and perhaps a cost, on each line. */
#include "read/dialect.h"
#include "read/graph/builder.h"
#include "read/notes.h"
#include "read/text.h"

struct edge_reader {
    struct reading *reading;
    struct words words;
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
    assert(reader->name_count < NAME_BATCH);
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
    if (words_take(words, &word) && word.size && !parse_word_number(word, &edge.cost))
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

static void begin_line(struct edge_reader *reader, size_t index) {
    words_begin(&reader->words, text_line(reader->reading, index), index + 1);
}

/* Whether the line holds more than a comment or the separators of a spreadsheet's empty row. */
static bool has_words(const struct words *words) {
    size_t empty = 0;
    while (empty < words->rest.size && words->rest.text[empty] == words->separator)
        empty++;
    return empty < words->rest.size;
}

/* Each item of `list` ends with a 0 byte, and an empty item ends the list. */
static bool is_one_of(struct line word, const char *list) {
    for (const char *item = list; *item; item += strlen(item) + 1)
        if (line_is(word, item))
            return true;
    return false;
}

/* What a line at the top of the file is. The last two can be told from an edge only by the other lines. */
enum line_kind {
    AN_EDGE,
    A_HEADER,
    MAYBE_A_HEADER, /* two words and a third that is no cost: a header, unless the two are names of nodes */
    MAYBE_COUNTS    /* two numbers: those of the nodes and the edges, if the second is right */
};

/* Takes the words of the line that has been begun, and says what it is. For MAYBE_COUNTS it also stores
 * the second number. */
static enum line_kind classify_line(struct edge_reader *reader, double *stated_edges) {
    struct line word = {"", 0};
    double number = 0;
    const bool names_source = words_take(&reader->words, &word) &&
                              is_one_of(word, "from\0source\0src\0origin\0node1\0node_1\0tail\0");
    const bool counts_nodes = parse_finite(word, &number);
    if (starts_with_word(word, "sep=")) /* a spreadsheet's note of its separator */
        return A_HEADER;
    if (!words_take(&reader->words, &word))
        return AN_EDGE;
    const bool names_target = is_one_of(word, "to\0target\0dst\0dest\0destination\0node2\0node_2\0head\0");
    const bool counts_edges = parse_finite(word, stated_edges);
    if (!words_take(&reader->words, &word) || !word.size)
        return names_source && names_target   ? A_HEADER
               : counts_nodes && counts_edges ? MAYBE_COUNTS
                                              : AN_EDGE;
    if (parse_word_number(word, &number) || !is_letter((uint8_t)word.text[0]))
        return AN_EDGE;
    return (names_source && names_target) || is_one_of(word, "cost\0weight\0distance\0length\0")
               ? A_HEADER
               : MAYBE_A_HEADER;
}

/* Once the other lines are read, a doubtful first line can be told from an edge. */
static bool settle_first_line(struct edge_reader *reader, size_t index, enum line_kind kind,
                              double stated_edges) {
    struct reading *reading = reader->reading;
    const bool counts_match = kind == MAYBE_COUNTS && stated_edges == (double)reader->edges.count;
    /* Two numbers are counts only if the edges all have three, for otherwise the match could be chance. */
    bool is_edge = kind == MAYBE_COUNTS ? !counts_match || reader->with_costs < reader->edges.count
                                        : !reader->edges.count;
    begin_line(reader, index);
    struct line word;
    for (int i = 0; kind == MAYBE_A_HEADER && i < 2 && words_take(&reader->words, &word); i++)
        is_edge |= graph_find(reading->maze->graph, word) != NO_NODE;
    if (!is_edge)
        return explain(reading, "heading: line %zu", index + 1);
    begin_line(reader, index);
    return take_edge(reader) && find_nodes(reader);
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
    struct edge_reader reader = {.reading = reading, .words.pool = &reading->scratch};
    const size_t count = line_count(reading);
    if (!graph_begin(reading))
        return false;
    /* Skip comments and headers. `next` ends up just past the first line that may be an edge. */
    size_t next = 0;
    double stated_edges = 0;
    enum line_kind kind = A_HEADER;
    for (; next < count && kind == A_HEADER; next++) {
        begin_line(&reader, next);
        if (has_words(&reader.words))
            kind = classify_line(&reader, &stated_edges);
    }
    for (size_t i = kind == AN_EDGE ? next - 1 : next; i < count; i++) {
        begin_line(&reader, i);
        if (has_words(&reader.words) && !take_edge(&reader))
            return false;
    }
    if (!find_nodes(&reader))
        return false;
    if ((kind == MAYBE_A_HEADER || kind == MAYBE_COUNTS) &&
        !settle_first_line(&reader, next - 1, kind, stated_edges))
        return false;
    /* The notes come first in the file, but can be taken only now that the nodes have their names. */
    for (size_t i = 0; i < next; i++) {
        struct line note = text_line(reading, i);
        if (take_word(&note, EDGES_NOTE) && !take_note(&reader, note))
            return false;
    }
    return !reader.words.failed && graph_finish(reading, &reader.edges);
}

const struct dialect edges_dialect = {
    .choice = {"edges", .summary = "a graph, as lines of A B [COST]", .traits = TRAIT(GRAPH)},
    .stage = STAGE_LINES,
    .options = GRAPH_OPTIONS,
    .read = read_edges,
};
