/* A matrix of numbers with a row for each node of a graph. The nodes are named 1, 2, 3 and so on. */
#ifndef READ_GRAPH_MATRIX_H
#define READ_GRAPH_MATRIX_H

#include "read/reading.h"

struct matrix {
    LIST(double) entries;
    size_t rows, columns;
    size_t first_line; /* from 1 */
};

/* Reads the lines as a matrix, and begins a graph with its nodes. Each entry must be a possible cost of an
 * edge or, if `is_signed`, the negative of one. */
bool matrix_read(struct reading *reading, bool is_signed, struct matrix *matrix);

static inline double matrix_entry(const struct matrix *matrix, size_t row, size_t column) {
    assert(row < matrix->rows && column < matrix->columns);
    return matrix->entries.items[row * matrix->columns + column];
}

#endif
