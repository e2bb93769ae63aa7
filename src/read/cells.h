/* From a sheet of symbols to a grid of walls and costs. */
#ifndef READ_CELLS_H
#define READ_CELLS_H

#include "read/reading.h"

/* A dialect whose symbols must be inferred begins a sheet, fills it, and has the grid made from it. */

/* Checks the size, and sets the geometry of the sheet and the grid. The caller provides the cells. */
bool cells_lay_out(struct reading *reading, size_t width, size_t height);
/* Begins a sheet that is all spaces. */
bool cells_begin(struct reading *reading, size_t width, size_t height);
bool cells_put(struct reading *reading, int32_t x, int32_t y, struct line symbol);
/* Infers the legend, builds the grid, and adds the marked ends to the reading. */
bool cells_make_grid(struct reading *reading);

/* A dialect that knows its walls needs no symbol for each cell, and sets the grid's bits itself. */

/* Begins a plain sheet of two ASCII symbols, and a grid that is all wall. The height is that of
 * all floors. */
bool cells_begin_plain(struct reading *reading, uint64_t width, uint64_t height, const char *wall,
                       const char *floor);
/* Counts those two symbols, once the grid is filled. */
void cells_count_plain(maze *m);

#endif
