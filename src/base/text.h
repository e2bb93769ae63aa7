/* Slices of text, and parsing characters, words and numbers off the front of them. A function named take_
 * advances the slice past what it takes, and leaves the slice alone if it returns false. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/limits.h"
#include "base/machine.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct slice {
    const char *text; /* not owned, and not ended by a 0 byte */
    size_t size;
};

/* Decodes the UTF-8 character at `text`, of which `size` > 0 bytes may be read, and returns its length in
 * bytes. If the character is not well-formed (RFC 3629), returns 0 and stores its first byte as the code. */
size_t utf8_decode(const char *text, size_t size, uint32_t *code);

/* Whether a character is a C0 or C1 control or DEL, which a terminal would obey and not show. */
static inline bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0);
}

/* Takes the first character off a slice that is not empty. A byte that is not UTF-8 is taken alone. */
static inline uint32_t take_character(struct slice *slice) {
    assert(slice->size > 0);
    uint32_t code = (uint8_t)slice->text[0];
    const size_t decoded = code < 0x80 ? 1 : utf8_decode(slice->text, slice->size, &code);
    const size_t size = MAX(decoded, 1);
    *slice = (struct slice){slice->text + size, slice->size - size};
    return code;
}

/* The first drops the blanks at the start of a slice, and the second drops those at both ends. */
struct slice without_indent(struct slice slice);
struct slice trimmed(struct slice slice);

/* These three ignore the case of the text. The word must be in lower case. */
bool take_word(struct slice *slice, const char *word);
bool starts_with_word(struct slice slice, const char *word);
bool slice_is(struct slice slice, const char *word);

size_t count_characters(struct slice slice);
/* The first byte that is not ASCII, or NULL if there is none. */
const char *first_beyond_ascii(struct slice slice);

/* Numbers (decimal.c) */

/* Stores the double that is nearest to the decimal number at the start of the text, and returns the number's
 * size in bytes, or 0 if there is none. It may have a sign, a fraction after `point`, and an exponent. */
size_t scan_number(struct slice text, char point, double *number);
/* Takes such a number, whose point is a full stop. */
bool take_number(struct slice *slice, double *number);
/* Parses text that is one finite number and nothing else. After a failure, *number means nothing. */
bool parse_finite(struct slice slice, double *number);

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

/* The value of a hex digit, or -1. */
static inline int hex_value(char c) {
    const int lower = c | 0x20;
    return is_digit((uint8_t)c) ? c - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

static inline bool is_letter(uint32_t c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

#endif
