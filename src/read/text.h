/* Turns the input into lines of valid UTF-8. */
#ifndef READ_TEXT_H
#define READ_TEXT_H

#include "read/reading.h"

/* Reads the rest of the source into the reading's lines, which point into the source's buffer. Blank lines at
 * the end are dropped. It fails if no line is left, so the last line is never blank. */
bool text_load(struct reading *reading);

static inline size_t line_count(const struct reading *reading) {
    return reading->lines.count;
}

/* Valid UTF-8, with no line end and no trailing blanks. It lasts until three other lines have been asked for.
 */
static inline struct line text_line(const struct reading *reading, size_t index) {
    assert(index < reading->lines.count);
    return reading->lines.items[index];
}

/* The index of the first line that is not blank. */
size_t first_filled_line(const struct reading *reading);

#endif
