/* The symbols of the reading's cells: how many hold each, and which are the first to. */
#ifndef READ_CENSUS_H
#define READ_CENSUS_H

#include "read/reading.h"

/* Every cell of a symbol that has no more than this is among the reading's first cells. */
enum { RARE_CELLS = 64 };

/* Checks the size of the cells, gives it to the sheet, and counts them all. If `has_padding`, the spaces that
 * begin a row are not counted as symbols. */
bool census_take(struct reading *reading, struct coded_rows cells, bool has_padding);
/* Does only the first two, for a dialect that counts for itself. */
bool census_begin(struct reading *reading, struct coded_rows cells);
/* Counts one cell, which comes after all that have been counted. */
bool census_count(struct reading *reading, struct outlier cell, struct place place);
void census_count_border(struct reading *reading);

/* The code that a short row runs on in. */
static inline uint8_t space_code(const struct coded_rows *rows) {
    return rows->alphabet ? ' ' : SPACE_SYMBOL;
}

/* Stores the symbol of each cell of a row, and may write ROW_SLACK bytes more. */
void census_row(const struct reading *reading, struct row_cursor *head, size_t y, uint8_t *symbols);

#endif
