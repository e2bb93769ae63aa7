/* A graph as an adjacency matrix: the entry in row A and column B is the cost from A to B. Where there is no
 * edge it is 0, infinite or missing. */
#include "read/cells/symbols.h"
#include "read/dialect.h"
#include "read/graph/builder.h"
#include "read/graph/matrix.h"
#include "read/reading.h"

#include <math.h>

/* Makes every entry that is no edge infinite, or as the options say. A matrix that has another way to write
 * "no edge" may mean its zeros as edges that cost nothing, and one with a blank half may be symmetric. */
static void settle_absent_edges(struct reading *reading, struct matrix *matrix) {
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
    if (missed && missed == half && (!missing_by_half[0] || !missing_by_half[1]) && !options->is_directed)
        doubt(reading, place,
              "half of this matrix is missing; fill it in, or give --directed if the edges run only one way");
    else if (zeros && (infinities || missed) && !zero_is_free && !symbol_is_in_list(options->walls, "0"))
        doubt(reading, place,
              "this matrix has both 0 and %s, so a 0 could be no edge or a free one; say which with "
              "--walls=0 or "
              "--open=0",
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
    if (!matrix_read(reading, ADJACENCY_TABLE, &matrix))
        return false;
    if (matrix.rows != matrix.columns)
        return FAIL_AT(reading->error, ((struct place){matrix.first_line, 1}),
                       "an adjacency matrix is square, but this has %zu rows and %zu columns", matrix.rows,
                       matrix.columns);
    settle_absent_edges(reading, &matrix);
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
