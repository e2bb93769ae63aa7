/* A graph as an incidence matrix. Each column is an edge, and has its cost at both of its nodes. In a
 * directed graph the cost is negated at the node that the edge leaves. A lone 2 is a loop. */
#include "read/dialect.h"
#include "read/graph/builder.h"
#include "read/graph/matrix.h"

#include <math.h>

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
    if (!matrix_read(reading, INCIDENCE_TABLE, &matrix))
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
