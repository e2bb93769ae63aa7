/* Annotations are the lines before and after a maze that state its size or the coordinates of its ends. */
#ifndef READ_ANNOTATIONS_H
#define READ_ANNOTATIONS_H

#include "read/reading.h"

enum { MOST_NUMBERS = 4 };

/* Whether a character can stand between two numbers, or two cells of a table. */
static inline bool is_separator(uint32_t c) {
    return is_blank(c) || c == ',' || c == ';' || c == '"';
}

/* Whether the line holds any such character. It is quick even on a long line. */
bool has_separator(struct slice line);

/* Parses a line that holds up to MOST_NUMBERS whole numbers and nothing else, such as "21x11" or "(1, 2)".
 * Returns how many it holds, or 0 for any other line. */
size_t parse_numbers(struct slice line, uint64_t numbers[MOST_NUMBERS]);
/* Whether the line has the name of an end and then a number, as in "start: 2,0". */
bool states_an_end(struct slice line);

/* The lines in some range that parse_numbers accepts. Two lone numbers are a size written on two lines, and
 * count as one line. */
struct number_lines {
    size_t lines;
    size_t first_line, second_line; /* from 1, or 0 if there is none */
    size_t count;                   /* of the numbers on the first line */
    uint64_t first[MOST_NUMBERS];
};

struct number_lines find_number_lines(const struct reading *reading, size_t first, size_t end);

#endif
