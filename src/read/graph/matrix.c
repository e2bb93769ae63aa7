#include "read/graph/matrix.h"

#include "read/brackets.h"
#include "read/cells/symbols.h"
#include "read/graph/builder.h"
#include "read/reading.h"
#include "read/text/text.h"

#include <math.h>
#include <stdio.h>

struct matrix_reader {
    struct reading *reading;
    struct table table;
    enum table_kind kind;
    size_t named_columns;
    double first_label; /* of a row, if that is a number */
};

static bool add_node(struct reading *reading, struct field name) {
    maze *m = reading->maze;
    if (!name.text.size || graph_find(m->graph, name.text) != NO_NODE)
        return FAIL_AT(reading->error, name.place, "each node needs its own label, but this is %s",
                       name.text.size ? "used twice" : "empty");
    return check_name(reading, name) && graph_add(m->graph, &m->pool, &name.text, 1, &(node_id){NO_NODE});
}

static bool take_header(struct matrix_reader *reader) {
    struct tokens *header = &reader->table.header;
    for (struct field field; tokens_next_field(header, &field); reader->named_columns++) {
        if (!field.text.size && !header->in_record) /* a separator may end every row */
            break;
        if (!add_node(reader->reading, field))
            return false;
    }
    return !header->failed;
}

/* Where the header has named the nodes, a row's label must agree, or only count the rows. */
static bool name_row(struct matrix_reader *reader, size_t row) {
    struct tokens *tokens = &reader->table.rows;
    char digits[24];
    snprintf(digits, sizeof digits, "%zu", row + 1);
    struct field label = {{digits, strlen(digits)}, tokens->place};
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
    return !reader->table.index_columns || node == row + 1 ||
           (is_count && (node == NO_NODE || reader->first_label == 0 || row > 0)) ||
           FAIL_AT(reader->reading->error, label.place, "row %zu is labelled '%.*s', but column %zu is not",
                   row + 1, (int)MIN(label.text.size, 60), label.text.text, row + 1);
}

/* Whether a row is written like 0110, with nothing between its entries. */
static bool is_packed_bits(const struct tokens *tokens) {
    struct slice row = tokens->rest;
    while (row.size && is_among(row.text[0], "01"))
        take_character(&row);
    return tokens->separator == BLANKS && (!row.size || starts_with_word(without_indent(row), "#"));
}

static bool parse_entry(struct matrix_reader *reader, struct field field, double *number) {
    const struct reading *reading = reader->reading;
    if (tokens_number(&reader->table.rows, field, number))
        return check_edge_cost(reading, field.place,
                               reader->kind == INCIDENCE_TABLE ? fabs(*number) : *number);
    *number = is_truth(field.text) ? slice_is(field.text, "true") : (double)NAN;
    return is_truth(field.text) || !field.text.size || is_missing(field.text) ||
           FAIL_AT(reading->error, field.place, "the entry '%.*s' is not a number of at most 1e+100",
                   (int)MIN(field.text.size, 60), field.text.text);
}

/* Stores how many entries the row has before any empty fields at its end. */
static bool take_entries(struct matrix_reader *reader, struct matrix *matrix, size_t *filled) {
    struct reading *reading = reader->reading;
    struct tokens *tokens = &reader->table.rows;
    const bool is_packed = is_packed_bits(tokens);
    const size_t first = matrix->entries.count;
    for (struct field field; tokens_next_field(tokens, &field);) {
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

static bool take_row(struct matrix_reader *reader, struct matrix *matrix) {
    struct reading *reading = reader->reading;
    const struct place place = {reader->table.rows.place.line, 1};
    size_t filled = 0;
    if (!name_row(reader, matrix->rows) || !take_entries(reader, matrix, &filled))
        return false;
    const size_t first = matrix->rows * matrix->columns;
    const size_t count = matrix->entries.count - first;
    /* Tabs at the end of a line have been stripped, so such a row may be short. */
    const bool may_be_short = reader->table.rows.separator == '\t';
    if (matrix->rows == 0) {
        const size_t seen = MAX(filled, reader->table.width);
        const size_t square = reader->kind == ADJACENCY_TABLE ? reader->table.height : 0;
        const bool is_square = square >= seen && (square <= count || may_be_short);
        matrix->columns = reader->named_columns           ? reader->named_columns
                          : is_square                     ? square
                          : may_be_short || seen <= count ? seen
                                                          : count;
        matrix->first_line = place.line;
    }
    if (filled > matrix->columns || (count < matrix->columns && !may_be_short))
        return FAIL_AT(reading->error, place, "this row has %zu entries, but the first has %zu",
                       MAX(filled, count), matrix->columns);
    while (matrix->entries.count < first + matrix->columns)
        if (!LIST_PUSH(&reading->scratch, &matrix->entries, (double)NAN))
            return false;
    matrix->entries.count = first + matrix->columns;
    return true;
}

static struct tokens find_rows(struct reading *reading) {
    const struct brackets found = brackets_find(reading);
    struct tokens tokens = found.lists == 1 ? found.rows : tokens_of_graph(reading, 0);
    tokens.pool = &reading->scratch;
    /* A title or a size may stand above the rows. It has one field, where they have more. */
    struct tokens ahead = tokens;
    struct field fields[2];
    if (tokens.separator != BRACKETS && tokens_next_record(&ahead) &&
        tokens_take_fields(&ahead, fields, 2) == 1 && ahead.taken == 1 && fields[0].place.column == 1 &&
        (is_letter((uint8_t)fields[0].text.text[0]) || ahead.separator == BLANKS)) {
        const size_t below = ahead.place.line;
        if (tokens_next_record(&ahead) && tokens_take_fields(&ahead, fields, 2) == 2 &&
            ahead.separator != '\t')
            tokens.place.line = below;
    }
    /* A tab that begins a row stands after an empty field, unless every row is indented by one. */
    for (size_t i = 0; i < line_count(reading) && !tokens.tab_begins_with_empty; i++) {
        const struct slice line = text_line(reading, i);
        tokens.tab_begins_with_empty = line.size && !is_among(line.text[0], "\t#");
    }
    return tokens;
}

bool matrix_read(struct reading *reading, enum table_kind kind, struct matrix *matrix) {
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
