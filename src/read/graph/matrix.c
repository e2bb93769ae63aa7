#include "read/graph/matrix.h"

#include "read/brackets.h"
#include "read/graph/builder.h"
#include "read/notes.h"

#include <math.h>
#include <stdio.h>

struct matrix_reader {
    struct reading *reading;
    struct tokens tokens;
    enum matrix_kind kind;
    bool has_header, has_corner, has_labels; /* the corner is the header's field above the rows' labels */
    size_t named_columns;
    bool has_infinity;
    struct place zero; /* of a 0 off the diagonal */
};

/* Where the rows are lines, a bracket before or after one means nothing. */
static bool next_row(struct tokens *tokens) {
    while (tokens_next_record(tokens)) {
        if (tokens->separator == BRACKETS)
            return true;
        while (tokens->rest.size && is_among(tokens->rest.text[0], "[{ \t"))
            tokens_advance(tokens, 1);
        while (tokens->rest.size && is_among(tokens->rest.text[tokens->rest.size - 1], "]},; \t"))
            tokens->rest.size--;
        if (tokens->rest.size)
            return true;
    }
    return false;
}

static bool parse_entry(struct tokens *tokens, struct field field, double *number) {
    if (tokens_number(tokens, field, number))
        return true;
    *number = line_is(field.text, "true");
    return is_truth(field.text);
}

/* What a row's fields are like. */
struct outline {
    size_t count;
    bool begins_empty, begins_with_word, ends_with_word;
    bool rises; /* they are numbers, each more than the last */
};

static struct outline outline_of_next(struct tokens *tokens) {
    struct outline outline = {.rises = next_row(tokens)};
    double last = -1;
    for (struct field field; tokens_next_field(tokens, &field); outline.count++) {
        double number = 0;
        outline.ends_with_word = !parse_entry(tokens, field, &number);
        outline.begins_empty |= !outline.count && !field.text.size;
        outline.begins_with_word |= !outline.count && outline.ends_with_word;
        outline.rises &= !outline.ends_with_word && number > last;
        last = number;
    }
    return outline;
}

/* Labels that are numbers show only in the shape: an empty or missing corner, or one row too many. */
static void find_labels(struct matrix_reader *reader) {
    struct tokens ahead = reader->tokens;
    const struct outline top = outline_of_next(&ahead);
    const struct outline next = outline_of_next(&ahead);
    const bool could_be_header = top.count > 1 && (top.rises || top.ends_with_word);
    const bool lacks_corner = next.count == top.count + 1 && (could_be_header || ahead.separator == '\t');
    size_t rows = 2;
    while (could_be_header && next.count && next_row(&ahead))
        rows++;
    reader->has_header =
        next.count && (top.begins_empty || top.ends_with_word || lacks_corner ||
                       (top.begins_with_word && !next.begins_with_word) ||
                       (could_be_header && reader->kind == ADJACENCY && rows == top.count + 1));
    reader->has_labels =
        next.count && (top.begins_empty || lacks_corner || (top.begins_with_word && !top.ends_with_word) ||
                       (reader->has_header && next.begins_with_word));
    reader->has_corner = reader->has_labels && !lacks_corner;
}

static bool add_node(struct reading *reading, struct field name) {
    maze *m = reading->maze;
    if (!name.text.size || graph_find(m->graph, name.text) != NO_NODE)
        return FAIL_AT(reading->error, name.place, "each node needs its own label, but this is %s",
                       name.text.size ? "used twice" : "empty");
    return check_name(reading, name) && graph_add(m->graph, &m->pool, &name.text, 1, &(node_id){NO_NODE});
}

static bool take_header(struct matrix_reader *reader) {
    struct field field;
    next_row(&reader->tokens);
    if (reader->has_corner)
        tokens_next_field(&reader->tokens, &field);
    for (; reader->kind == ADJACENCY && tokens_next_field(&reader->tokens, &field); reader->named_columns++)
        if (!add_node(reader->reading, field))
            return false;
    return explain(reader->reading, "heading: line %zu labels the columns", reader->tokens.place.line);
}

/* Where the header has named the nodes, a row's label must agree, or be a data frame's index. */
static bool name_row(struct matrix_reader *reader, size_t row) {
    char digits[24];
    snprintf(digits, sizeof digits, "%zu", reader->named_columns ? row : row + 1);
    struct field label = {{digits, strlen(digits)}, reader->tokens.place};
    const bool is_labelled = reader->has_labels && tokens_next_field(&reader->tokens, &label);
    if (!reader->named_columns)
        return add_node(reader->reading, label);
    const node_id node = graph_find(reader->reading->maze->graph, label.text);
    return !is_labelled || node == row + 1 || (node == NO_NODE && line_is(label.text, digits)) ||
           FAIL_AT(reader->reading->error, label.place, "row %zu is labelled '%.*s', but column %zu is not",
                   row + 1, (int)MIN(label.text.size, 60), label.text.text, row + 1);
}

/* Whether a row is written like 0110, with nothing between its entries. */
static bool is_packed_bits(const struct tokens *tokens) {
    struct line row = tokens->rest;
    while (row.size && is_among(row.text[0], "01"))
        take_character(&row);
    return tokens->separator == BLANKS && (!row.size || starts_with_word(without_indent(row), "#"));
}

static bool take_entries(struct matrix_reader *reader, struct matrix *matrix) {
    struct reading *reading = reader->reading;
    const bool is_packed = is_packed_bits(&reader->tokens);
    for (struct field field; tokens_next_field(&reader->tokens, &field);) {
        for (size_t i = 0; is_packed && i < field.text.size; i++)
            if (!LIST_PUSH(&reading->scratch, &matrix->entries, field.text.text[i] - '0'))
                return false;
        double number = 0;
        if (is_packed)
            continue;
        if (!parse_entry(&reader->tokens, field, &number))
            return FAIL_AT(reading->error, field.place, "the entry '%.*s' is not a number of at most 1e+100",
                           (int)MIN(field.text.size, 60), field.text.text);
        reader->has_infinity |= isinf(number) != 0;
        if (number == 0 && matrix->entries.count != matrix->rows * (matrix->columns + 1))
            reader->zero = field.place;
        if (!check_edge_cost(reading, field.place, reader->kind == INCIDENCE ? fabs(number) : number) ||
            !LIST_PUSH(&reading->scratch, &matrix->entries, isinf(number) ? 0 : number))
            return false;
    }
    return !reader->tokens.failed && check_cell_count(reading, matrix->entries.count, 1);
}

bool matrix_read(struct reading *reading, enum matrix_kind kind, struct matrix *matrix) {
    const struct brackets found = brackets_find(reading);
    struct matrix_reader reader = {reading, found.lists == 1 ? found.rows : tokens_of_graph(reading),
                                   .kind = kind};
    *matrix = (struct matrix){0};
    find_labels(&reader);
    if (!graph_begin(reading) || (reader.has_header && !take_header(&reader)))
        return false;
    for (; next_row(&reader.tokens); matrix->rows++) {
        const struct place place = {reader.tokens.place.line, 1};
        if (!name_row(&reader, matrix->rows) || !take_entries(&reader, matrix))
            return false;
        const size_t count = matrix->entries.count - matrix->rows * matrix->columns;
        if (matrix->rows == 0) {
            matrix->columns = reader.named_columns ? reader.named_columns : count;
            matrix->first_line = place.line;
        }
        if (count != matrix->columns)
            return FAIL_AT(reading->error, place, "this row has %zu entries, but the first has %zu", count,
                           matrix->columns);
    }
    return tokens_finish(&reader.tokens) &&
           (kind != ADJACENCY || !reader.has_infinity || !reader.zero.line ||
            warn(reading, reader.zero,
                 "taking this 0 for no edge, like inf; only --input=edges has free edges"));
}
