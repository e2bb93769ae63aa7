/* Squeezes lines of wide numbers, without loss. A number can take 25 bytes as text but takes 8 as a cost,
 * and all the text must be held until its dialect is known.
 *
 * A line is cut into pieces. Each is a gap of a few bytes and then a run of numerals, which are digits and
 * points. The gap and the length of the run make the piece's pattern. A table has few patterns, so each is
 * stored as one byte, and a numeral as half a byte. */
#ifndef READ_TEXT_NUMERALS_H
#define READ_TEXT_NUMERALS_H

#include "base/text.h"

/* The patterns that the lines of one text share, as a hash table. All zeros is empty. */
struct numeral_patterns {
    uint64_t slots[256];
    size_t count;
};

/* A squeezed line begins with this byte, which no text holds. */
enum { SQUEEZED_MARK = 0 };

/* Whether the middle of a line looks like numbers that are wider than doubles. */
bool numerals_look_wide(struct slice line);

/* Both of these may read and write ROW_SLACK bytes too many. */

/* Returns the size of what it stores, or 0 if that would not be much less than the line's. */
size_t numerals_squeeze(struct numeral_patterns *patterns, struct slice line, uint8_t *squeezed);
/* Stores the line again, and returns its size. */
size_t numerals_expand(const struct numeral_patterns *patterns, const uint8_t *squeezed, size_t size,
                       uint8_t *line);

#endif
