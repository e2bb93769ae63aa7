/* The walls of a line drawing, a row at a time, as bitmaps with a bit for each column of characters. */
#ifndef READ_LINES_SIDES_H
#define READ_LINES_SIDES_H

#include "model/space.h"
#include "read/reading.h"

struct sides {
    const struct sheet *sheet;
    struct row_cursor head;
    size_t words;
    uint8_t *drawn, *blank, *spare;
    /* The latest few that were made, as each row needs the same. */
    struct {
        unsigned strokes;
        uint8_t symbols[256];
    } filters[8];
};

/* Call it again whenever the ruling's characters or symbols have changed. */
bool sides_begin(struct sides *sides, struct reading *reading);
/* Sets a bit for each character of the row that has any of the strokes; or, given none, that has none. */
void sides_select(struct sides *sides, int32_t y, unsigned strokes, uint8_t *bits);
/* For the side that would run EAST or SOUTH from each character of the row, at the present pitch, sets
 * whether any of it is `drawn`. If `wants_blanks`, it also sets whether any is `blank`. */
void sides_find(struct sides *sides, int32_t y, way_id way, bool wants_blanks);
/* Leaves in `drawn` just a bit for each crossing of the row, from the first on. */
void sides_gather(struct sides *sides);

/* The first set bit from `x` on, or -1. */
int32_t sides_next_bit(const struct sides *sides, const uint8_t *bits, int32_t x);
/* These two keep the bits that are in either row, or in both. */
void sides_unite(const struct sides *sides, uint8_t *restrict bits, const uint8_t *restrict others);
void sides_intersect(const struct sides *sides, uint8_t *restrict bits, const uint8_t *restrict others);

#endif
