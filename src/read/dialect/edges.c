/* A graph as a list of edges: a table with a row for each, such as A B or A B COST. Its labels are found
 * and its columns chosen, and then each row becomes an edge. Lines that begin with # are looked at last,
 * when the names of the nodes are known. */
#include "read/cells/symbols.h"
#include "read/dialect.h"
#include "read/graph/graph.h"

#include <math.h>

enum edge_direction { AS_THE_GRAPH, ONE_WAY, TWO_WAY };

struct edge_reader {
    struct reading *reading;
    struct labelled_table table;
    struct edge_columns columns;
    edge_list edges;
    LIST(uint8_t) directions;  /* of each edge, up to the last whose row states a direction */
    struct place lacks_weight; /* the first row whose weight is missing */
    bool has_real_weight;      /* some edge's weight is not 1 */
    /* Names are looked up in batches, which is faster. These are the waiting names of the latest edges,
     * two for each. */
    struct slice names[NAME_BATCH];
    size_t name_count;
};

/* Rows */

struct edge_row {
    struct table_field ends[2], weight;
    bool is_quoted[2];
    enum edge_direction direction;
};

/* Whether the text is in a list of words, in any case. */
static bool is_among_words(struct slice text, const char *list) {
    struct symbol_text word = symbol_text_of(text);
    for (char *c = word.text; *c; c++)
        *c = (char)(is_letter((uint8_t)*c) ? *c | ('a' ^ 'A') : *c);
    return symbol_is_among(list, word.text);
}

/* Whether a value is a number with a unit, such as "3 min", "$3" or "0:03". A date is not. */
static bool is_quantity(struct slice text) {
    const bool is_date = text.size > 7 && is_among(text.text[4], "-/") && text.text[7] == text.text[4];
    if (!starts_with_letter(text) && !starts_with_digit(text) && text.text[0] != '#')
        take_character(&text); /* a sign or a currency */
    return starts_with_digit(text) && !is_date;
}

/* Takes a value from a column that is named for the edge's direction. The value must say what the
 * direction is, unless --directed has settled it. */
static bool take_direction(const struct edge_reader *reader, const struct edge_column *column,
                           struct table_field field, struct edge_row *row) {
    const enum column_role role = column->meaning.role;
    const bool is_flag = role != DIRECTION_COLUMN;
    if (is_among_words(field.text, " directed oneway one-way forward -> "))
        row->direction = ONE_WAY;
    else if (is_among_words(field.text, " undirected mutual both twoway two-way bidirectional <-> "))
        row->direction = TWO_WAY;
    else if (is_flag && is_among_words(field.text, " true t yes y 1 1.0 "))
        row->direction = role == ONE_WAY_COLUMN ? ONE_WAY : TWO_WAY;
    else if (is_flag && is_among_words(field.text, " false f no n 0 0.0 "))
        row->direction = role == ONE_WAY_COLUMN ? TWO_WAY : ONE_WAY;
    else if (!reader->reading->options->is_directed)
        return FAIL_AT(reader->reading->error, field.place,
                       "'%.*s' does not say whether this edge is directed or undirected; "
                       "write one of those words, or give --directed",
                       quoted_size(field.text), field.text.text);
    return true;
}

/* Takes a value that is not an end, from the column at `index`. The values of an unused column are
 * counted, since they could be the weights. */
static bool take_value(struct edge_reader *reader, struct tokens *tokens, size_t index,
                       struct table_field field, struct edge_row *row) {
    if (index == reader->columns.weight) {
        row->weight = field;
        return true;
    }
    if (!field.text.size || is_missing(field.text))
        return true;
    if (index >= reader->columns.count)
        return FAIL_AT(reader->reading->error, field.place, "this row has more fields than the others");
    struct edge_column *column = &reader->columns.items[index];
    struct tokens aside = *tokens; /* a comma in this number says nothing about the weights */
    double number = 0;
    if (column->meaning.role >= ONE_WAY_COLUMN && column->meaning.role <= DIRECTION_COLUMN)
        return take_direction(reader, column, field, row);
    if (tokens_number(&aside, field, &number) || is_quantity(field.text)) {
        column->numbers++;
        column->varies |= number != 1;
    } else if (is_among_words(field.text, " directed undirected mutual ")) {
        column->directions++;
        row->direction = slice_is(field.text, "directed") ? ONE_WAY : TWO_WAY;
    } else {
        column->words++;
    }
    return true;
}

static bool take_fields(struct edge_reader *reader, struct tokens *tokens, struct edge_row *row) {
    struct edge_columns *columns = &reader->columns;
    struct table_field field;
    tokens_skip_fields(tokens, reader->table.index_columns);
    for (size_t i = 0; tokens_next_field(tokens, &field); i++) {
        if (i == columns->source || i == columns->target) {
            row->ends[i == columns->target] = field;
            row->is_quoted[i == columns->target] = tokens->was_quoted;
        } else if (!reader->table.has_attributes || !is_dictionary(field.text)) {
            /* A field past the last column must not be taken for a key, nor for a weight of NO_COLUMN. */
            if (!take_value(reader, tokens, i < columns->fields ? i : SIZE_MAX, field, row))
                return false;
        } else {
            size_t column = 0;
            for (struct slice key, value; take_attribute(&field.text, &key, &value);)
                if (!column_of_key(reader->reading, columns, key, &column) ||
                    !take_value(reader, tokens, column, (struct table_field){value, field.place}, row))
                    return false;
        }
    }
    return true;
}

/* Whether an end is a missing value. NA may be a node's name, but not among numbers, or among names that
 * are all in quotes. */
static bool is_end_missing(const struct edge_row *row, size_t end) {
    const struct slice name = row->ends[end].text;
    const bool could_be_missing = (name.text[0] | ('a' ^ 'A')) == 'n' && name.size <= strlen("none");
    double number = 0;
    return RARELY(could_be_missing) && !row->is_quoted[end] && is_missing(name) &&
           (row->is_quoted[!end] || parse_finite(row->ends[!end].text, &number));
}

static bool check_ends(const struct reading *reading, const struct edge_row *row, struct place place) {
    for (size_t i = 0; i < 2; i++) {
        const struct table_field end = row->ends[i];
        if (!end.text.size)
            return FAIL_AT(reading->error, place, "an edge is two names, and perhaps a cost");
        if (is_end_missing(row, i))
            return FAIL_AT(reading->error, end.place,
                           "this end of the edge is missing; if '%.*s' is a node's name, put it in quotes",
                           (int)end.text.size, end.text.text);
        if (RARELY(end.text.text[0] == '-') && (slice_is(end.text, "->") || slice_is(end.text, "--")))
            return FAIL_AT(reading->error, end.place,
                           "an arrow is no node; say --columns=1,3 --weight=4, "
                           "or --weight=none if there are no weights, "
                           "and --directed if the edges run one way");
        if (!check_name(reading, end))
            return false;
    }
    return true;
}

static bool find_cost(struct edge_reader *reader, struct tokens *tokens, struct table_field weight,
                      double *cost) {
    const struct reading *reading = reader->reading;
    *cost = 1;
    if (weight.text.size && tokens_number(tokens, weight, cost)) {
        reader->has_real_weight |= *cost != 1;
        return check_edge_cost(reading, weight.place, *cost);
    }
    if (weight.text.size && !is_missing(weight.text))
        return FAIL_AT(reading->error, weight.place,
                       "the cost '%.*s' is not a number from 0 to 1e+100; "
                       "--weight names another column, and --weight=none counts each edge as 1",
                       quoted_size(weight.text), weight.text.text);
    if (reader->columns.weight != NO_COLUMN && !given_cost_of_missing(reading->options, cost) &&
        !reader->lacks_weight.line)
        reader->lacks_weight = line_start(tokens->place.line);
    return true;
}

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
    const struct place place = {tokens->place.line, 1};
    struct edge_row row = {0};
    struct edge edge = {0};
    if (!take_fields(reader, tokens, &row) || !check_ends(reading, &row, place) ||
        !find_cost(reader, tokens, row.weight, &edge.cost) || !graph_add_edge(reading, &reader->edges, edge))
        return false;
    assert(reader->name_count + 2 <= NAME_BATCH);
    reader->names[reader->name_count++] = row.ends[0].text;
    reader->names[reader->name_count++] = row.ends[1].text;
    if (isinf(edge.cost)) { /* the row adds its two nodes, but no edge */
        const bool found = find_nodes(reader);
        reader->edges.count--;
        return found;
    }
    while (row.direction && reader->directions.count < reader->edges.count) {
        const bool is_this_edge = reader->directions.count + 1 == reader->edges.count;
        if (!LIST_PUSH(&reading->scratch, &reader->directions,
                       (uint8_t)(is_this_edge ? row.direction : AS_THE_GRAPH)))
            return false;
    }
    return reader->name_count < NAME_BATCH || find_nodes(reader);
}

/* If any row says that its edge is directed, the graph becomes directed, and each other edge gets a twin
 * for the way back. */
static bool apply_directions(struct edge_reader *reader) {
    struct graph *graph = reader->reading->maze->graph;
    /* In a column that also holds other words, "directed" is probably the name of a relation, like "wrote",
     * and says nothing about the edge's direction. */
    for (size_t i = 0; i < reader->columns.count; i++)
        if (reader->columns.items[i].directions && reader->columns.items[i].words)
            return true;
    if (graph->is_directed || !reader->directions.count ||
        !memchr(reader->directions.items, ONE_WAY, reader->directions.count))
        return true;
    graph->is_directed = true;
    for (size_t i = 0, count = reader->edges.count; i < count; i++) {
        const struct edge edge = reader->edges.items[i];
        if ((i >= reader->directions.count || reader->directions.items[i] != ONE_WAY) &&
            !graph_add_edge(reader->reading, &reader->edges, (struct edge){edge.to, edge.from, edge.cost}))
            return false;
    }
    return true;
}

/* Lines that begin with # */

static bool is_node(const struct reading *reading, struct slice name) {
    return graph_find(reading->maze->graph, name) != NO_NODE;
}

/* A name may begin with a #, as a hashtag does, and pandas does not quote it. Returns whether a line that
 * looks like a comment could be such a row. If so, it stores the row's tokens and its two ends. */
static bool could_be_row(const struct edge_reader *reader, size_t line, struct tokens *row,
                         struct table_field ends[2]) {
    const struct slice text = text_line(reader->reading, line);
    const struct edge_columns *columns = &reader->columns;
    if (text.size < 2 || text.text[0] != '#' || is_among(text.text[1], " \t#") ||
        reader->table.index_columns || MIN(columns->source, columns->target) > 0)
        return false;
    *row = tokens_of_line(reader->reading, line, reader->table.rows.separator);
    struct tokens ahead = *row;
    struct table_field fields[MOST_COLUMNS];
    const size_t count = tokens_take_fields(&ahead, fields, MOST_COLUMNS);
    double number = 0;
    if (count <= MAX(columns->source, columns->target) || count > columns->fields ||
        (columns->weight < count && !tokens_number(&ahead, fields[columns->weight], &number)))
        return false;
    ends[0] = fields[0];
    ends[1] = fields[MAX(columns->source, columns->target)];
    return true;
}

/* Whether a # begins a name where it cannot begin a comment: in an option, or in a later field of a row. */
static bool has_name_with_hash(const struct edge_reader *reader, size_t first) {
    const maze_reader *options = reader->reading->options;
    const struct graph *graph = reader->reading->maze->graph;
    bool has = options->start.text && options->start.text[0] == '#';
    for (size_t i = 0; i < options->goals.count; i++)
        has |= options->goals.items[i].text[0] == '#';
    for (node_id node = 1; node <= graph->count; node++)
        has |= graph_name(graph, node)[0] == '#';
    for (size_t line = first; line < line_count(reader->reading) && !has; line++) {
        struct tokens row;
        struct table_field ends[2];
        has = could_be_row(reader, line, &row, ends) && starts_with_word(ends[1].text, "#");
    }
    return has;
}

/* Such lines are rows if other names begin with a # too. Otherwise they are comments. A line whose second
 * name is a node, but whose first is not one even without the #, could be either and raises a doubt. */
static bool take_rows_with_hash(struct edge_reader *reader, size_t first) {
    struct reading *reading = reader->reading;
    enum given_answer are_rows = UNSAID;
    for (size_t line = first; line < line_count(reading); line++) {
        struct tokens row;
        struct table_field ends[2];
        if (!could_be_row(reader, line, &row, ends))
            continue;
        if (!are_rows)
            are_rows = has_name_with_hash(reader, first) ? SAID_YES : SAID_NO;
        const struct slice bare = slice_after(ends[0].text, 1);
        row.pool = &reading->scratch;
        row.has_decimal_comma = reader->table.rows.has_decimal_comma;
        if (are_rows == SAID_YES && !(take_edge(reader, &row) && tokens_finish(&row)))
            return false;
        if (are_rows == SAID_NO && !is_node(reading, bare) && is_node(reading, ends[1].text))
            doubt(reading, ends[0].place,
                  "this could be a comment, or an edge from '%.*s'; "
                  "put a space after the #, or the name in quotes",
                  quoted_size(ends[0].text), ends[0].text.text);
    }
    return find_nodes(reader);
}

/* The edges format writes the ends and the direction in comments, so that its output can be solved as it
 * stands. SNAP's lists say "# Directed graph", and KONECT's "% asym". */
static bool take_note(struct edge_reader *reader, struct slice note) {
    maze *m = reader->reading->maze;
    m->graph->is_directed |= starts_with_word(note, "# directed graph") || starts_with_word(note, "% asym") ||
                             slice_is(note, EDGES_NOTE "directed");
    if (take_word(&note, EDGES_NOTE "start ")) {
        m->start = graph_find(m->graph, note);
    } else if (take_word(&note, EDGES_NOTE "goal ")) {
        const node_id goal = graph_find(m->graph, note);
        return goal == NO_NODE || LIST_PUSH(&m->pool, &m->goals, goal);
    }
    return true;
}

/* The whole list */

/* Warns if the first row is 0,1 or 0,1,2. pandas writes such a row as the header of a data frame whose
 * columns have no names, but a list that begins with such an edge is far commoner. A false edge can shorten a
 * path only if both of its nodes have other edges, so there is no warning otherwise. */
static bool warn_if_numbering(const struct edge_reader *reader, struct tokens first) {
    first.pool = NULL;
    const bool is_printed = first.rest.size > strlen("0 1 2"); /* with its columns padded to line up */
    struct table_field fields[4];
    const size_t count = tokens_take_fields(&first, fields, COUNT_OF(fields));
    bool is_numbering = !reader->table.has_header && !reader->reading->options->has_header &&
                        (first.separator != BLANKS || is_printed);
    for (size_t i = 0; i < count; i++)
        is_numbering &= fields[i].text.size == 1 && fields[i].text.text[0] == (char)('0' + i);
    bool has_others[2] = {false, false};
    for (size_t i = 1; is_numbering && i < reader->edges.count; i++)
        for (node_id node = 1; node <= 2; node++)
            has_others[node - 1] |= reader->edges.items[i].from == node || reader->edges.items[i].to == node;
    return !has_others[0] || !has_others[1] ||
           warn(reader->reading, line_start(first.place.line),
                "taking this line for an edge; --header=no confirms that, "
                "and --header=yes says that it numbers the columns");
}

enum { MOST_LINES_ABOVE_HEADER = 8, LONGEST_HEADER = 4096 };

/* A header that names two ends has at least two different letters. The rows of a maze seldom do, and testing
 * for that is far quicker than splitting them into fields. */
static bool may_have_named_header(const struct reading *reading) {
    char letter = '\0';
    for (size_t i = 0; i < line_count(reading) && i <= MOST_LINES_ABOVE_HEADER; i++) {
        const struct slice bytes = line_alphabet(reading, i);
        for (size_t x = 0; x < MIN(bytes.size, LONGEST_HEADER); x++) {
            if (!is_letter((uint8_t)bytes.text[x]))
                continue;
            if (letter && letter != bytes.text[x])
                return true;
            letter = bytes.text[x];
        }
    }
    return false;
}

/* Finds a header near the top that names both ends, and returns its index, or else the number of lines.
 * Only comments and titles may be above it, and a title has no separator but spaces. */
static size_t find_named_header(const struct reading *reading) {
    if (!may_have_named_header(reading))
        return line_count(reading);
    for (size_t i = 0; i + 1 < line_count(reading) && i <= MOST_LINES_ABOVE_HEADER; i++) {
        if (text_line(reading, i).size > LONGEST_HEADER)
            break;
        struct tokens tokens = tokens_of_graph(reading, i);
        tokens.end = i + 1;
        if (!tokens_next_record(&tokens))
            continue;
        if (names_both_ends(tokens))
            return i == first_filled_line(reading) || tokens.separator != BLANKS ? i : line_count(reading);
        struct table_field fields[2];
        if (tokens.separator != BLANKS && tokens_take_fields(&tokens, fields, 2) == 2)
            break;
    }
    return line_count(reading);
}

/* Finds the records, which may be a nested list. A bracket opens such a list if it begins the first line,
 * or follows = or (. Any other bracket is within a name or an attribute. */
static struct tokens find_rows(const struct reading *reading) {
    const struct slice top = without_indent(text_line(reading, first_filled_line(reading)));
    const bool is_konect = starts_with_word(top, "% sym") || starts_with_word(top, "% asym");
    const char *bracket = memchr(top.text, '[', top.size);
    const struct slice before = trimmed((struct slice){top.text, bracket ? (size_t)(bracket - top.text) : 0});
    if (bracket && (!before.size || is_among(before.text[before.size - 1], "=("))) {
        const struct brackets found = brackets_find(reading);
        if (found.lists == 1)
            return found.rows;
    }
    size_t first = 0;
    while (is_konect && first < line_count(reading) && starts_with_word(text_line(reading, first), "%"))
        first++;
    const size_t header = find_named_header(reading);
    return tokens_of_graph(reading, header < line_count(reading) ? header : first);
}

static bool check_weights(const struct edge_reader *reader) {
    return !reader->lacks_weight.line || !reader->has_real_weight ||
           FAIL_AT(reader->reading->error, reader->lacks_weight,
                   "this edge has no weight, but others have; leave such edges out with --walls=nan, "
                   "give them a cost with --cost=nan=1, or ignore all weights with --weight=none");
}

static bool take_rows(struct edge_reader *reader) {
    struct reading *reading = reader->reading;
    struct tokens *rows = &reader->table.rows;
    const size_t below_header = reader->table.has_header ? reader->table.header.place.line : 0;
    size_t records = 0;
    for (; tokens_next_record(rows); records++)
        if (!take_edge(reader, rows))
            return false;
    if (!tokens_finish(rows) || !find_nodes(reader))
        return false;
    if (rows->separator == NO_SEPARATOR) /* every line begins with a # */
        rows->separator = tokens_of_comment(reading, line_count(reading) - 1).separator;
    const bool has_other_lines = rows->separator == BRACKETS || below_header + records < line_count(reading);
    if ((has_other_lines && !take_rows_with_hash(reader, below_header)) || !check_weights(reader) ||
        !columns_check_unused(reading, &reader->columns))
        return false;
    if (rows->doubtful_comment.line)
        doubt(reading, rows->doubtful_comment,
              "the # here could begin a comment or be part of a name; "
              "put a space after it, or the name in quotes");
    return true;
}

static bool read_edges(struct reading *reading) {
    struct edge_reader *reader = pool_zeroed(&reading->scratch, 1, sizeof *reader);
    struct tokens first = find_rows(reading);
    first.pool = &reading->scratch;
    reading->is_our_output = starts_with_word(text_line(reading, 0), EDGES_NOTE);
    if (line_count(reading) > 1 && starts_with_word(text_line(reading, 1), "# gmt "))
        return FAIL_AT(reading->error, NOWHERE,
                       "this is an adjacency list from networkx; save the graph with write_edgelist instead");
    if (!reader)
        return false;
    reader->reading = reading;
    if (!graph_begin(reading) || !table_find_labels(reading, first, EDGE_TABLE, &reader->table) ||
        !columns_choose(reading, &reader->table, &reader->columns) || !take_rows(reader))
        return false;
    /* The notes come first in the file, but can be taken only now that the nodes have their names. */
    tokens_next_record(&first);
    for (size_t i = 0; i < first.place.line; i++)
        if (!take_note(reader, text_line(reading, i)))
            return false;
    return warn_if_numbering(reader, first) && apply_directions(reader) &&
           graph_finish(reading, &reader->edges);
}

/* A line with only spaces between its words may be the title of a maze. To be a header, it must have only
 * the usual names of columns, and the line below must have no more fields, but for an index. */
static bool has_header_of_edges(const struct reading *reading) {
    const size_t line = find_named_header(reading);
    /* JSON may have keys such as startX and endX between its commas. */
    if (line == line_count(reading) || starts_with_word(text_line(reading, line), "{\""))
        return false;
    struct tokens tokens = tokens_of_graph(reading, line);
    tokens_next_record(&tokens);
    if (tokens.separator != BLANKS)
        return true;
    struct table_field field;
    while (tokens_next_field(&tokens, &field))
        if (column_meaning(field.text).role == UNKNOWN_COLUMN && !tokens.was_quoted)
            return false;
    const size_t names = tokens.taken;
    tokens.end = line + 2;
    bool has_name = false;
    for (tokens_next_record(&tokens); tokens_next_field(&tokens, &field);)
        has_name |= starts_with_letter(field.text) || starts_with_digit(field.text);
    return has_name && tokens.taken >= 2 && tokens.taken <= names + 1;
}

const struct dialect edges_dialect = {
    .choice = {"edges", .summary = "a graph, as lines of A B [COST]", .traits = TRAIT(GRAPH)},
    .stage = STAGE_LINES,
    .holds_lines = true,
    .options = GRAPH_OPTIONS | OPTION_COLUMNS,
    .recognise = has_header_of_edges,
    .evidence = "its header names two ends",
    .read = read_edges,
};
