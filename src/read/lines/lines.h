/* Mazes whose walls are lines drawn between the cells. drawing.c finds the drawing and copies its
 * characters, ruling.c finds the lattice of its cells, and dialect/lines.c makes the grid.
 *
 * A stroke is what a character draws, such as a line across. A post is a character where two lines cross.
 * The ruling is the lattice on which the lines run, and its pitch is the number of characters from one
 * line to the next. A side is the stretch of a line between two neighbouring crossings, where a
 * wall may be. */
#ifndef READ_LINES_LINES_H
#define READ_LINES_LINES_H

#include "model/space.h"
#include "read/reading.h"

/* The drawing (drawing.c) */

/* The way that an arrow points, or MOVE_COUNT if the text is not an arrow. */
way_id arrow_way(const char *text);

/* Whether the text holds a drawing whose top is a drawn line. */
bool has_line_drawing(const struct reading *reading);

/* Sets the frame to the drawing, with any line just above or below it that holds only a mark. */
bool frame_line_drawing(struct reading *reading);

/* Copies the reading's characters into the sheet's ruling, as symbols that know their strokes. */
bool drawing_copy(struct reading *reading);

/* The lattice (ruling.c) */

/* Given a ruling that holds only its characters, finds its lines and sets the sheet's size in cells. A
 * drawing that has no room inside its cells is stretched, so that a path can be drawn in it. */
bool ruling_find(struct reading *reading);

/* Scans the ruling a row at a time. Each bitmap has a bit for each column of characters. */
struct sides {
    const struct sheet *sheet;
    struct row_cursor cursor;
    size_t words;           /* in each bitmap */
    uint8_t *drawn, *blank; /* the results of sides_find */
    uint8_t *spare;         /* free for the caller, but sides_find overwrites it */
    /* A cache of the filters that select strokes, since every row needs the same few. */
    struct {
        unsigned strokes;
        uint8_t symbols[256];
    } filters[8];
};

/* This must be called again whenever the ruling's characters or symbols have changed. */
bool sides_begin(struct sides *sides, struct reading *reading);
/* Sets a bit for each character of the row that has any of the strokes. If `strokes` is 0, it
 * selects the blanks. */
void sides_select(struct sides *sides, int32_t y, unsigned strokes, uint8_t *bits);
/* Looks at the side that would run EAST or SOUTH from each character of the row, at the present pitch. It
 * sets a bit in `drawn` if any of the side is drawn and, with `wants_blanks`, a bit in `blank` if any of
 * it is blank. */
void sides_find(struct sides *sides, int32_t y, way_id way, bool wants_blanks);
/* Packs `drawn`, so that it has one bit for each crossing of the row. */
void sides_gather(struct sides *sides);
/* The first set bit from `x` on, or -1. */
int32_t sides_next_bit(const struct sides *sides, const uint8_t *bits, int32_t x);

#endif
