/* A graph as an adjacency matrix: the entry in row A and column B is the cost from A to B, or 0 for
 * no edge. */
#include "read/dialect.h"
#include "read/graph/builder.h"
#include "read/graph/matrix.h"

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
    if (!matrix_read(reading, ADJACENCY, &matrix))
        return false;
    if (matrix.rows != matrix.columns)
        return FAIL_AT(reading->error, ((struct place){matrix.first_line, 1}),
                       "an adjacency matrix is square, but this has %zu rows and %zu columns", matrix.rows,
                       matrix.columns);
    struct graph *graph = reading->maze->graph;
    graph->is_directed |= !is_symmetric(&matrix);
    for (size_t row = 0; row < matrix.rows; row++) {
        /* An edge that runs both ways has two entries, so only the upper triangle is taken. */
        for (size_t column = graph->is_directed ? 0 : row; column < matrix.rows; column++) {
            const struct edge edge = {(node_id)row + 1, (node_id)column + 1,
                                      matrix_entry(&matrix, row, column)};
            if (edge.cost > 0 && !graph_add_edge(reading, &edges, edge))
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
