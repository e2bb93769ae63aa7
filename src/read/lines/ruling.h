/* A ruling is the lattice of a line drawing: where the lines between its cells run. A post is a character
 * where two lines cross, and the pitch is the number of characters from one line to the next. */
#ifndef READ_LINES_RULING_H
#define READ_LINES_RULING_H

#include "model/space.h"
#include "read/reading.h"

/* Given a ruling that holds only its characters, finds its lines and sets the sheet's size in cells. A
 * drawing that has no room inside its cells is stretched, so that a path can be drawn in it. */
bool ruling_find(struct reading *reading);
/* Whether a wall runs EAST or SOUTH from the crossing of two lines. */
bool ruling_has_wall(const struct sheet *sheet, int32_t column, int32_t row, way_id way);

/* The strokes of a character of the drawing. There are none to its right or below it. */
static inline unsigned strokes_at(const struct sheet *sheet, int32_t x, int32_t y) {
    const struct ruling *ruling = &sheet->ruling;
    assert(x >= 0 && y >= 0);
    return x < ruling->width && y < ruling->height ? sheet->symbols.items[*ruling_at(ruling, x, y)].strokes
                                                   : 0;
}

#endif
