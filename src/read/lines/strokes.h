/* What each character of a line drawing draws, and which lines of the file are the drawing. */
#ifndef READ_LINES_STROKES_H
#define READ_LINES_STROKES_H

#include "model/space.h"
#include "read/reading.h"

/* The strokes of a character, as the bits that maze/sheet.h defines. */
unsigned strokes_of(uint32_t code);
/* The way that an arrow points, or MOVE_COUNT if the text is not an arrow. */
way_id arrow_way(const char *text);

/* Whether the text holds a drawing whose top is a drawn line. */
bool has_line_drawing(const struct reading *reading);
/* Sets the frame to the drawing, with any line just above or below it that holds only a mark. */
bool frame_line_drawing(struct reading *reading);

#endif
