/* What the lines around a maze state: its size, or coordinates. */
#ifndef READ_REMARKS_H
#define READ_REMARKS_H

#include "read/reading.h"

enum { MOST_NUMBERS = 4 };

static inline bool is_separator(uint32_t c) {
    return is_blank(c) || c == ',' || c == ';' || c == '"';
}

/* How many whole numbers the line holds, if it holds a few and nothing else; otherwise 0. */
size_t parse_numbers(struct line line, uint64_t numbers[MOST_NUMBERS]);
/* As in "start: 2,0". */
bool states_an_end(struct line line);

struct numbers_seen {
    size_t lines, first_line, second_line, count;
    uint64_t first[MOST_NUMBERS];
};

struct numbers_seen numbers_among(const struct reading *reading, size_t first, size_t end);

#endif
