/* Makes the reading's cells from an array of binary numbers. Each number becomes the symbol that it would be
 * in a table, so the legend, the ends and the drawing are those of the same numbers written as text. */
#ifndef READ_CELLS_NUMBERS_H
#define READ_CELLS_NUMBERS_H

#include "read/reading.h"

enum number_kind { BOOLEAN_NUMBER, SIGNED_NUMBER, UNSIGNED_NUMBER, FLOAT_NUMBER };

struct number_type {
    enum number_kind kind;
    size_t size; /* 1, 2, 4 or 8 bytes; a float is IEEE 754's of that size */
    bool is_big_endian;
};

struct number_array {
    struct number_type type;
    uint64_t width, height; /* at least 1 */
    uint64_t floors;        /* 0 for a flat maze */
    bool is_column_major;   /* the floor varies fastest, then the row, and the column slowest */
};

/* Reads the array from the source, and takes the histogram of its cells. A cell's place is its row and
 * column. Memory is taken only as data arrives to fill it. */
bool numbers_to_sheet(struct reading *reading, const struct number_array *array);

#endif
