/* A graph as an adjacency matrix or an incidence matrix. Its nodes are named 1, 2, 3 and so on. */
#include "read/dialect/graphs.h"

#include <math.h>
#include <stdio.h>

struct matrix {
    struct reading *reading;
    struct words words;
    LIST(double) entries;
    size_t rows, columns;
    size_t first_line;
};

static double entry_at(const struct matrix *matrix, size_t row, size_t column) {
    return matrix->entries.items[row * matrix->columns + column];
}

/* Brackets round a row, or round them all, mean nothing. */
static struct line without_brackets(struct line line) {
    while (line.size && strchr("[{ \t", line.text[0]))
        take_character(&line);
    while (line.size && strchr("]}, \t", line.text[line.size - 1]))
        line.size--;
    return line;
}

static bool is_packed_bits(struct line row) {
    size_t bits = 0;
    while (bits < row.size && (row.text[bits] == '0' || row.text[bits] == '1'))
        bits++;
    return bits == row.size;
}

static bool take_entries(struct matrix *matrix, bool is_signed) {
    struct reading *reading = matrix->reading;
    struct words *words = &matrix->words;
    const bool is_packed = is_packed_bits(words->rest);
    for (size_t i = 0; is_packed && i < words->rest.size; i++)
        if (!LIST_PUSH(&reading->scratch, &matrix->entries, words->rest.text[i] - '0'))
            return false;
    for (struct line word; !is_packed && words_take(words, &word);) {
        double number = 0;
        if (!word_is_number(word, &number))
            return FAIL_AT(reading->error, words_place(words),
                           "the entry '%.*s' is not a number of at most 1e+100", (int)MIN(word.size, 60),
                           word.text);
        if (!check_edge_cost(reading, words, is_signed ? fabs(number) : number) ||
            !LIST_PUSH(&reading->scratch, &matrix->entries, number))
            return false;
    }
    return true;
}

static bool read_matrix(struct matrix *matrix, bool is_signed) {
    struct reading *reading = matrix->reading;
    maze *m = reading->maze;
    if (!graph_begin(reading))
        return false;
    for (size_t i = 0; i < reading->lines.count; i++) {
        words_begin(&matrix->words, without_brackets(reading->lines.items[i]), i + 1);
        matrix->words.line = reading->lines.items[i];
        if (!matrix->words.rest.size)
            continue;
        if (!take_entries(matrix, is_signed) || !check_cell_count(reading, matrix->entries.count, 1))
            return false;
        const size_t count = matrix->entries.count - matrix->rows * matrix->columns;
        if (matrix->rows++ == 0) {
            matrix->columns = count;
            matrix->first_line = i + 1;
        }
        if (count != matrix->columns)
            return FAIL_AT(reading->error, ((struct place){i + 1, 1}),
                           "this row has %zu entries, but the first has %zu", count, matrix->columns);
        char name[24];
        snprintf(name, sizeof name, "%zu", matrix->rows);
        if (!graph_add(m->graph, &m->pool, &(struct line){name, strlen(name)}, 1, &(node_id){NO_NODE}))
            return false;
    }
    return true;
}

bool read_adjacency(struct reading *reading) {
    struct matrix matrix = {.reading = reading, .words.pool = &reading->scratch};
    edge_list edges = {0};
    if (!read_matrix(&matrix, false))
        return false;
    if (matrix.rows != matrix.columns)
        return FAIL_AT(reading->error, ((struct place){matrix.first_line, 1}),
                       "an adjacency matrix is square, but this has %zu rows and %zu columns", matrix.rows,
                       matrix.columns);
    struct graph *graph = reading->maze->graph;
    for (size_t row = 0; row < matrix.rows; row++)
        for (size_t column = 0; column < row; column++)
            graph->is_directed |= entry_at(&matrix, row, column) != entry_at(&matrix, column, row);
    for (size_t row = 0; row < matrix.rows; row++) {
        for (size_t column = graph->is_directed ? 0 : row; column < matrix.rows; column++) {
            const struct edge edge = {(node_id)row + 1, (node_id)column + 1, entry_at(&matrix, row, column)};
            if (edge.cost > 0 && !graph_add_edge(reading, &edges, edge))
                return false;
        }
    }
    return graph_finish(reading, &edges);
}

/* A column has the edge's cost at both its nodes, negated at the one that it leaves. A lone 2 is a loop. */
static bool take_column(const struct matrix *matrix, size_t column, edge_list *edges) {
    struct reading *reading = matrix->reading;
    const struct place place = {matrix->first_line, 0};
    node_id ends[2] = {NO_NODE, NO_NODE};
    double entries[2] = {0, 0};
    size_t count = 0;
    for (size_t row = 0; row < matrix->rows; row++) {
        if (entry_at(matrix, row, column) != 0 && count++ < 2) {
            ends[count - 1] = (node_id)row + 1;
            entries[count - 1] = entry_at(matrix, row, column);
        }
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

bool read_incidence(struct reading *reading) {
    struct matrix matrix = {.reading = reading, .words.pool = &reading->scratch};
    edge_list edges = {0};
    if (!read_matrix(&matrix, true))
        return false;
    for (size_t column = 0; column < matrix.columns; column++)
        if (!take_column(&matrix, column, &edges))
            return false;
    return graph_finish(reading, &edges);
}
