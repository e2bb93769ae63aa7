/* A matrix of numbers with a row for each node of a graph. Its labels name the nodes, or else they
 * are 1, 2, 3 and so on. */
#ifndef READ_GRAPH_MATRIX_H
#define READ_GRAPH_MATRIX_H

#include "read/labels.h"

struct matrix {
    LIST(double) entries;
    size_t rows, columns;
    size_t first_line; /* from 1 */
};

/* Reads the text as a matrix, and begins a graph with its nodes. A missing entry is stored as NAN. */
bool matrix_read(struct reading *reading, enum table_kind kind, struct matrix *matrix);

static inline double matrix_entry(const struct matrix *matrix, size_t row, size_t column) {
    assert(row < matrix->rows && column < matrix->columns);
    return matrix->entries.items[row * matrix->columns + column];
}

#endif
