/* From cells with symbols to a grid of walls and costs. */
#ifndef READ_CELLS_CELLS_H
#define READ_CELLS_CELLS_H

#include "read/reading.h"

/* A dialect whose symbols must be inferred takes a census of its cells. This then infers the legend, builds
 * the grid and the sheet, and adds the marked ends to the reading. It uses up the cells' tape. */
bool cells_make_grid(struct reading *reading);

/* A dialect that knows its walls needs no symbol for each cell, and sets the grid's bits itself. */

/* Begins a plain sheet of two ASCII symbols, and a grid that is all wall. The height is that of
 * all floors. */
bool cells_begin_plain(struct reading *reading, uint64_t width, uint64_t height, const char *wall,
                       const char *floor);
/* Counts those two symbols, once the grid is filled. */
void cells_count_plain(maze *m);

#endif
