/* Turns rows of plain text into a bitmap as they stream past, and can turn them back into text. */
#ifndef READ_PLAIN_ROWS_H
#define READ_PLAIN_ROWS_H

#include "read/reading.h"

/* Set the reading and the kernels, and leave the rest zero. */
struct plain {
    struct reading *reading;
    const struct kernels *kernels;
    size_t width, row_bytes, height;
    uint8_t symbols[3];            /* for a clear bit and a set one; they are equal until a second is seen */
    LIST(uint8_t) bitmap;          /* laid out as a grid's, so that it can become one without a copy */
    LIST(struct outlier) outliers; /* their bits are clear, and their symbols are still characters */
    /* A step returned false because reading or memory failed, and not because of the text. */
    bool failed;
};

static inline uint8_t *row_bits(const struct plain *plain, size_t y) {
    return plain->bitmap.items + GRID_SLACK + (y + WALL_ROWS) * plain->row_bytes;
}

static inline bool is_line_end(uint8_t byte) {
    return byte == '\n' || byte == '\r';
}

/* Finds the width and the first symbol, and sets *promising unless the first line shows that the maze is
 * not plain. */
bool plain_begin(struct plain *plain, bool *promising);
/* Takes one row off the input, or leaves the input alone and returns false. */
bool plain_take_row(struct plain *plain);
/* Spells out the rows that were taken, puts them back in front of the source, and undoes what was done to
 * the maze. */
bool plain_put_back(struct plain *plain);

#endif
