/* A stretch of text, and taking characters, words and numbers off the front of it. A function named take_
 * advances the line past what it takes, and leaves the line alone if it returns false. */
#ifndef BASE_LINE_H
#define BASE_LINE_H

#include "base/limits.h"
#include "base/machine.h"
#include "base/utf8.h"

struct line {
    const char *text; /* not owned, and not ended by a 0 byte */
    size_t size;
};

/* Takes the first character off a line that is not empty. A byte that is not UTF-8 is taken alone. */
static inline uint32_t take_character(struct line *line) {
    assert(line->size > 0);
    uint32_t code = (uint8_t)line->text[0];
    const size_t decoded = code < 0x80 ? 1 : utf8_decode(line->text, line->size, &code);
    const size_t size = MAX(decoded, 1);
    *line = (struct line){line->text + size, line->size - size};
    return code;
}

/* The line without the blanks at its start, and without those at both ends. */
struct line without_indent(struct line line);
struct line trimmed(struct line line);

/* These three ignore the case of the line. The word must be in lower case. */
bool take_word(struct line *line, const char *word);
bool starts_with_word(struct line line, const char *word);
bool line_is(struct line line, const char *word);

size_t count_characters(struct line line);
/* NULL if the line is all ASCII. */
const char *first_beyond_ascii(struct line line);

/* Takes a decimal number, with any sign, fraction and exponent, off the front of a line. */
bool take_number(struct line *line, double *number);
/* Parses a line that is one finite number and nothing else. After a failure, *number means nothing. */
bool parse_finite(struct line line, double *number);

/* Costs are bounded so that no sum of them overflows, and none rounds to 0 when it is scaled. */
static inline bool is_cost(double number) {
    return number >= 1 / MOST_COST && number <= MOST_COST;
}

static inline bool is_blank(uint32_t c) {
    return c == ' ' || c == '\t';
}

static inline bool is_digit(uint32_t c) {
    return c >= '0' && c <= '9';
}

static inline bool is_letter(uint32_t c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

#endif
