/* The two dialects that give a graph as a matrix with a row for each node. The matrix's labels name the
 * nodes; without labels they are 1, 2, 3 and so on. */
#include "read/cells/symbols.h"
#include "read/dialect.h"
#include "read/graph/graph.h"

#include <math.h>
#include <stdio.h>

struct matrix {
    LIST(double) entries; /* NAN where one is missing */
    size_t rows, columns;
    size_t first_line; /* from 1 */
};

static double matrix_entry(const struct matrix *matrix, size_t row, size_t column) {
    assert(row < matrix->rows && column < matrix->columns);
    return matrix->entries.items[row * matrix->columns + column];
}

/* Reading the numbers */

struct matrix_reader {
    struct reading *reading;
    struct labelled_table table;
    enum table_kind kind;
    size_t named_columns;
    double first_label; /* of the first row, if that label is a number */
};

static bool add_node(struct reading *reading, struct table_field name) {
    maze *m = reading->maze;
    if (!name.text.size || graph_find(m->graph, name.text) != NO_NODE)
        return FAIL_AT(reading->error, name.place, "each node needs its own label, but this is %s",
                       name.text.size ? "used twice" : "empty");
    return check_name(reading, name) && graph_add(m->graph, &m->pool, &name.text, 1, &(node_id){NO_NODE});
}

static bool take_header(struct matrix_reader *reader) {
    struct tokens *header = &reader->table.header;
    for (struct table_field field; tokens_next_field(header, &field); reader->named_columns++) {
        if (!field.text.size && !header->in_record) /* a separator may end every row */
            break;
        if (!add_node(reader->reading, field))
            return false;
    }
    return !header->failed;
}

/* Adds the node of a row. If the header has named the nodes already, the row's label must agree with it,
 * or else do no more than count the rows. */
static bool name_row(struct matrix_reader *reader, size_t row) {
    struct tokens *tokens = &reader->table.rows;
    char digits[24];
    snprintf(digits, sizeof digits, "%zu", row + 1);
    struct table_field label = {{digits, strlen(digits)}, tokens->place};
    for (size_t i = 0; i < reader->table.index_columns; i++)
        tokens_next_field(tokens, &label);
    if (!reader->named_columns)
        return add_node(reader->reading, label);
    const node_id node = graph_find(reader->reading->maze->graph, label.text);
    double number = 0;
    const bool is_number = parse_finite(label.text, &number);
    reader->first_label = row ? reader->first_label : number;
    const bool is_count =
        is_number && reader->first_label <= 1 && number == reader->first_label + (double)row;
    /* A first label of 1 that names some other node is more likely a matrix whose rows are out of order. */
    const bool is_out_of_order = row == 0 && node != NO_NODE && reader->first_label != 0;
    return !reader->table.index_columns || node == row + 1 || (is_count && !is_out_of_order) ||
           FAIL_AT(reader->reading->error, label.place, "row %zu is labelled '%.*s', but column %zu is not",
                   row + 1, quoted_size(label.text), label.text.text, row + 1);
}

/* Whether a row is written like 0110, with nothing between its entries. */
static bool is_packed_bits(const struct tokens *tokens) {
    const struct slice row = slice_after(tokens->rest, span_of(tokens->rest, "01"));
    return tokens->separator == BLANKS && (!row.size || starts_with_word(without_indent(row), "#"));
}

static bool parse_entry(struct matrix_reader *reader, struct table_field field, double *number) {
    const struct reading *reading = reader->reading;
    if (tokens_number(&reader->table.rows, field, number))
        return check_edge_cost(reading, field.place,
                               reader->kind == INCIDENCE_TABLE ? fabs(*number) : *number);
    *number = is_boolean(field.text) ? slice_is(field.text, "true") : (double)NAN;
    return is_boolean(field.text) || !field.text.size || is_missing(field.text) ||
           FAIL_AT(reading->error, field.place, "the entry '%.*s' is not a number of at most 1e+100",
                   quoted_size(field.text), field.text.text);
}

/* Appends the entries of a row, and stores how many it has before any empty fields at its end. */
static bool take_entries(struct matrix_reader *reader, struct matrix *matrix, size_t *filled) {
    struct reading *reading = reader->reading;
    struct tokens *tokens = &reader->table.rows;
    const bool is_packed = is_packed_bits(tokens);
    const size_t first = matrix->entries.count;
    for (struct table_field field; tokens_next_field(tokens, &field);) {
        double number = 0;
        for (size_t i = 0; i < (is_packed ? field.text.size : 1); i++) {
            number = is_packed ? field.text.text[i] - '0' : 0;
            if ((!is_packed && !parse_entry(reader, field, &number)) ||
                !LIST_PUSH(&reading->scratch, &matrix->entries, number))
                return false;
        }
        *filled = field.text.size ? matrix->entries.count - first : *filled;
    }
    return !tokens->failed && check_cell_count(reading, matrix->entries.count, 1);
}

/* Tabs at the end of a line have been stripped, so a row with tabs may be short. */
static bool may_be_short(const struct matrix_reader *reader) {
    return reader->table.rows.separator == '\t';
}

/* How many columns the matrix has, given that its first row has `count` entries and `filled` without the
 * empty ones at its end. Those may be missing entries, or only a separator that ends the row. */
static size_t count_columns(const struct matrix_reader *reader, size_t count, size_t filled) {
    if (reader->named_columns)
        return reader->named_columns;
    const size_t seen = MAX(filled, reader->table.width);
    const size_t square = reader->kind == ADJACENCY_TABLE ? reader->table.height : 0;
    const size_t most = may_be_short(reader) ? SIZE_MAX : count;
    return square >= seen && square <= most ? square : MIN(seen, most);
}

static bool take_row(struct matrix_reader *reader, struct matrix *matrix) {
    struct reading *reading = reader->reading;
    const struct place place = {reader->table.rows.place.line, 1};
    size_t filled = 0;
    if (!name_row(reader, matrix->rows) || !take_entries(reader, matrix, &filled))
        return false;
    const size_t first = matrix->rows * matrix->columns;
    const size_t count = matrix->entries.count - first;
    if (matrix->rows == 0) {
        matrix->columns = count_columns(reader, count, filled);
        matrix->first_line = place.line;
    }
    if (filled > matrix->columns || (count < matrix->columns && !may_be_short(reader)))
        return FAIL_AT(reading->error, place, "this row has %zu entries, but the first has %zu",
                       MAX(filled, count), matrix->columns);
    while (matrix->entries.count < first + matrix->columns)
        if (!LIST_PUSH(&reading->scratch, &matrix->entries, (double)NAN))
            return false;
    matrix->entries.count = first + matrix->columns;
    return true;
}

/* Moves past a title or a size above the rows. Such a line has one field, where the rows have more. */
static void skip_title(struct tokens *tokens) {
    struct tokens ahead = *tokens;
    struct table_field fields[2];
    if (!tokens_next_record(&ahead) || tokens_take_fields(&ahead, fields, 2) != 1 || ahead.taken != 1)
        return;
    const size_t line = ahead.place.line;
    const bool could_be_title =
        fields[0].place.column == 1 && (starts_with_letter(fields[0].text) || ahead.separator == BLANKS);
    if (could_be_title && tokens_next_record(&ahead) && tokens_take_fields(&ahead, fields, 2) == 2 &&
        ahead.separator != '\t')
        tokens->place.line = line;
}

static struct tokens find_rows(struct reading *reading) {
    const struct brackets found = brackets_find(reading);
    struct tokens tokens = found.lists == 1 ? found.rows : tokens_of_graph(reading, 0);
    tokens.pool = &reading->scratch;
    if (tokens.separator != BRACKETS)
        skip_title(&tokens);
    /* A tab that begins a row stands after an empty field, unless every row is indented by one. */
    for (size_t i = 0; i < line_count(reading) && !tokens.tab_begins_with_empty; i++) {
        const struct slice line = text_line(reading, i);
        tokens.tab_begins_with_empty = line.size && !is_among(line.text[0], "\t#");
    }
    return tokens;
}

/* Reads the text as a matrix, and begins a graph with its nodes. */
static bool read_matrix(struct reading *reading, enum table_kind kind, struct matrix *matrix) {
    struct matrix_reader reader = {reading, .kind = kind};
    *matrix = (struct matrix){0};
    if (!graph_begin(reading) || !table_find_labels(reading, find_rows(reading), kind, &reader.table) ||
        (reader.table.has_header && kind == ADJACENCY_TABLE && !take_header(&reader)))
        return false;
    for (; tokens_next_record(&reader.table.rows); matrix->rows++)
        if (!take_row(&reader, matrix))
            return false;
    return tokens_finish(&reader.table.rows);
}

/* An adjacency matrix has the cost from A to B in row A and column B. Where there is no edge, the entry is
 * 0, infinite or missing. */

/* Makes every entry that is no edge infinite, or gives it the cost that an option says. Two things raise a
 * doubt. A matrix that has another way to write "no edge" may mean its zeros as edges that cost nothing,
 * and a matrix with one half blank may be meant as symmetric. */
static void mark_absent_edges(struct reading *reading, struct matrix *matrix) {
    const maze_reader *options = reading->options;
    const bool zero_is_free = symbol_is_in_list(options->open, "0");
    double missing = (double)INFINITY;
    const bool is_missing_given = given_cost_of_missing(options, &missing);
    size_t zeros = 0;
    size_t infinities = 0;
    size_t missing_by_half[2] = {0, 0};
    for (size_t i = 0; i < matrix->entries.count; i++) {
        double *entry = &matrix->entries.items[i];
        const size_t row = i / matrix->columns;
        const size_t column = i % matrix->columns;
        zeros += row != column && *entry == 0;
        infinities += row != column && isinf(*entry);
        missing_by_half[row < column] += row != column && isnan(*entry);
        if (isnan(*entry) || (*entry == 0 && (!zero_is_free || row == column)))
            *entry = isnan(*entry) && row != column ? missing : (double)INFINITY;
    }
    const size_t half = matrix->rows * (matrix->rows - 1) / 2;
    const size_t missed = is_missing_given ? 0 : missing_by_half[0] + missing_by_half[1];
    const struct place place = {matrix->first_line, 1};
    const bool is_triangular = missed && missed == half && (!missing_by_half[0] || !missing_by_half[1]);
    if (is_triangular && !options->is_directed)
        doubt(reading, place,
              "half of this matrix is missing; fill it in, or give --directed if the edges run only one way");
    else if (zeros && (infinities || missed) && !zero_is_free && !symbol_is_in_list(options->walls, "0"))
        doubt(reading, place,
              "this matrix has both 0 and %s, so a 0 could be no edge or a free one; "
              "say which with --walls=0 or --open=0",
              infinities ? "inf" : "missing entries");
}

static bool is_symmetric(const struct matrix *matrix) {
    for (size_t row = 0; row < matrix->rows; row++)
        for (size_t column = 0; column < row; column++)
            if (matrix_entry(matrix, row, column) != matrix_entry(matrix, column, row))
                return false;
    return true;
}

static bool read_adjacency(struct reading *reading) {
    struct matrix matrix;
    edge_list edges = {0};
    if (!read_matrix(reading, ADJACENCY_TABLE, &matrix))
        return false;
    if (matrix.rows != matrix.columns)
        return FAIL_AT(reading->error, line_start(matrix.first_line),
                       "an adjacency matrix is square, but this has %zu rows and %zu columns", matrix.rows,
                       matrix.columns);
    mark_absent_edges(reading, &matrix);
    struct graph *graph = reading->maze->graph;
    graph->is_directed |= !is_symmetric(&matrix);
    for (size_t row = 0; row < matrix.rows; row++) {
        /* An edge that runs both ways has two entries, so only the upper triangle is taken. */
        for (size_t column = graph->is_directed ? 0 : row; column < matrix.rows; column++) {
            const struct edge edge = {(node_id)row + 1, (node_id)column + 1,
                                      matrix_entry(&matrix, row, column)};
            if (!isinf(edge.cost) && !graph_add_edge(reading, &edges, edge))
                return false;
        }
    }
    return graph_finish(reading, &edges);
}

const struct dialect adjacency_dialect = {
    .choice = {"adjacency", .summary = "a graph, as a matrix of costs", .traits = TRAIT(GRAPH)},
    .stage = STAGE_LINES,
    .holds_lines = true,
    .options = GRAPH_OPTIONS,
    .read = read_adjacency,
};

/* An incidence matrix has a column for each edge, with the edge's cost at both of its nodes. In a directed
 * graph the cost is negated at the node that the edge leaves. A lone 2 is a loop. */

static bool take_column(struct reading *reading, const struct matrix *matrix, size_t column,
                        edge_list *edges) {
    const struct place place = {matrix->first_line, 0};
    node_id ends[2] = {NO_NODE, NO_NODE};
    double entries[2] = {0, 0};
    size_t count = 0;
    for (size_t row = 0; row < matrix->rows; row++) {
        const double entry = matrix_entry(matrix, row, column);
        if (entry == 0 || !isfinite(entry))
            continue;
        if (count < 2) {
            ends[count] = (node_id)row + 1;
            entries[count] = entry;
        }
        count++;
    }
    if (count == 1 && entries[0] == 2)
        return graph_add_edge(reading, edges, (struct edge){ends[0], ends[0], 1});
    if (count != 2)
        return FAIL_AT(reading->error, place, "an edge has two ends, but column %zu has %zu", column + 1,
                       count);
    if (fabs(entries[0]) != fabs(entries[1]) || MAX(entries[0], entries[1]) < 0)
        return FAIL_AT(reading->error, place,
                       "column %zu has %g and %g, but an edge has one cost, negative only where it leaves",
                       column + 1, entries[0], entries[1]);
    if (reading->options->is_directed && entries[0] == entries[1])
        return FAIL_AT(reading->error, place,
                       "with --directed, column %zu needs a negative entry for the node that it leaves",
                       column + 1);
    const bool is_reversed = entries[1] < 0;
    return graph_add_edge(reading, edges,
                          (struct edge){ends[is_reversed], ends[!is_reversed], fabs(entries[0])});
}

static bool read_incidence(struct reading *reading) {
    struct matrix matrix;
    edge_list edges = {0};
    if (!read_matrix(reading, INCIDENCE_TABLE, &matrix))
        return false;
    for (size_t column = 0; column < matrix.columns; column++)
        if (!take_column(reading, &matrix, column, &edges))
            return false;
    return graph_finish(reading, &edges);
}

const struct dialect incidence_dialect = {
    .choice = {"incidence", .summary = "a graph: a row a node, a column an edge", .traits = TRAIT(GRAPH)},
    .stage = STAGE_LINES,
    .holds_lines = true,
    .options = GRAPH_OPTIONS,
    .read = read_incidence,
};
