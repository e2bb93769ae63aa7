/* The lines dialect: walls drawn between cells.
 *
 *     strokes.c  what each character draws, and which lines are the drawing
 *     ruling.c   where the lines between cells run
 *     lines.c    walls, marks and openings, from those */
#ifndef DIALECT_LINES_H
#define DIALECT_LINES_H

#include "model/space.h"
#include "read/reading.h"

unsigned strokes_of(uint32_t code);
/* Sets the frame to the drawing, with any line just above or below that holds only a mark. */
bool find_drawing(struct reading *reading);
/* The way that an arrow points, or MOVE_COUNT. */
way_id arrow_way(const char *text);

/* The ruling holds the characters; this finds the rest, stretching a drawing that has no room in its cells.
 */
bool ruling_find(struct reading *reading);
/* Whether a wall runs EAST or SOUTH from the crossing of two lines. */
bool ruling_has_wall(const struct sheet *sheet, int32_t column, int32_t row, way_id way);

static inline unsigned strokes_at(const struct sheet *sheet, int32_t x, int32_t y) {
    const struct ruling *ruling = &sheet->ruling;
    return x < ruling->width && y < ruling->height ? sheet->symbols.items[*ruling_at(ruling, x, y)].strokes
                                                   : 0;
}

#endif
