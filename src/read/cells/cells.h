/* From cells with symbols to a grid of walls and costs. A dialect whose symbols must be inferred takes a
 * histogram of its cells, and then calls cells_make_grid. A dialect that knows its walls begins a plain
 * sheet, and sets the grid's bits itself. */
#ifndef READ_CELLS_CELLS_H
#define READ_CELLS_CELLS_H

#include "read/reading.h"

/* The histogram: how many cells hold each symbol, and which are the first (histogram.c) */

/* If no more cells than this hold a symbol, all of them are in the reading's `first_cells`. */
enum { RARE_CELLS = 64 };

/* Makes `cells` the reading's cells, checks their size, gives that size to the sheet, and counts them all.
 * If `has_padding`, the spaces that begin a row are not counted as symbols. */
bool histogram_take(struct reading *reading, struct coded_rows cells, bool has_padding);
/* The same without the counting, for a dialect that then calls histogram_add for each cell of note. */
bool histogram_begin(struct reading *reading, struct coded_rows cells);
bool histogram_add(struct reading *reading, struct outlier cell, struct place place);
void histogram_count_border(struct reading *reading);

/* The code that fills out a short row. */
static inline uint8_t space_code(const struct coded_rows *rows) {
    return rows->charset ? ' ' : SPACE_SYMBOL;
}

/* Stores the index of the symbol of each cell in a row, and may write ROW_SLACK bytes more. */
void cells_unpack_row(const struct reading *reading, struct row_cursor *cursor, size_t y, uint8_t *symbols);

/* The legend: what each symbol means (legend.c) */

/* Gives each symbol a role and a cost, from the options and from how often and where the symbols occur. It
 * also chooses the sheet's main symbols. It fails if a symbol is left without a meaning. */
bool legend_infer(struct reading *reading);

/* The grid (cells.c) */

/* Infers the legend, builds the grid and the sheet, and adds the marked ends to the reading. The grid or
 * the sheet takes over the memory of the reading's cells. */
bool cells_make_grid(struct reading *reading);

/* Begins a plain sheet of two ASCII symbols, and a grid that is all wall. The height is that of
 * all floors. */
bool cells_begin_plain(struct reading *reading, uint64_t width, uint64_t height, const char *wall,
                       const char *floor);

/* Counts those two symbols, once the grid is filled. */
void cells_count_plain(maze *m);

#endif
