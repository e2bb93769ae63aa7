/* Turns the input into lines of valid UTF-8, which are packed onto a tape as they stream past. */
#ifndef READ_TEXT_TEXT_H
#define READ_TEXT_TEXT_H

#include "read/reading.h"

enum { SPELT_LINES = 4 };

struct lines {
    struct packed_rows store;
    size_t ascii_from; /* the lines from this index on are all ASCII */
    /* The latest packed lines to be asked for, spelt out again. */
    struct row_cursor head;
    uint8_t *spelt;
    size_t turn, last_spelt; /* which of those is the latest, and its number from 1 */
};

/* Reads the rest of the source into the reading's lines. Blank lines at the end are dropped. It fails if no
 * line is left, so the last line is never blank. A dialect that `holds_lines` gets them unpacked, so that
 * they last. */
bool text_load(struct reading *reading, struct pool *pool, bool holds_lines);
/* The same for lines that are already loaded. */
bool text_hold(struct reading *reading);
/* Puts a tape with some of the lines in place of them all. */
void text_replace(struct reading *reading, struct packed_rows some);

static inline size_t line_count(const struct reading *reading) {
    return reading->lines->store.rows;
}

static inline struct packed_row packed_line(const struct reading *reading, size_t index) {
    return row_cursor_read(&reading->lines->head, index);
}

/* It has no line end and no trailing blanks, and ROW_SLACK bytes follow it. Unless the lines are held, it
 * lasts until three others have been asked for. */
struct slice text_line(const struct reading *reading, size_t index);
/* The index of the first line that is not blank. */
size_t first_filled_line(const struct reading *reading);

/* The index of one of some samples among `count` lines. They are uneven, or all might be rows of one parity.
 */
static inline size_t sample_index(size_t sample, size_t samples, size_t count) {
    return sample * count / samples + ((uint32_t)(sample * 0x9e3779b1U) >> 16) % (count / samples);
}

#endif
