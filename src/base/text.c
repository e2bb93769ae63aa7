#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

size_t utf8_decode(const char *text, size_t size, uint32_t *code) {
    /* The least code that needs each length. Anything less is an overlong form, which is not allowed. */
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    assert(size > 0);
    const uint8_t lead = (uint8_t)text[0];
    *code = lead;
    if (lead < 0x80)
        return 1;
    const size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    if (lead < 0xc0 || lead > 0xf4 || length > size)
        return 0;
    uint32_t value = lead & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if (((uint8_t)text[i] & 0xc0) != 0x80)
            return 0;
        value = value << 6 | ((uint8_t)text[i] & 0x3f);
    }
    if (value < least[length] || value > 0x10ffff || (value >= 0xd800 && value < 0xe000))
        return 0;
    *code = value;
    return length;
}

struct slice without_indent(struct slice line) {
    while (line.size && is_blank((uint8_t)line.text[0]))
        take_character(&line);
    return line;
}

struct slice trimmed(struct slice line) {
    while (line.size && is_blank((uint8_t)line.text[line.size - 1]))
        line.size--;
    return without_indent(line);
}

bool take_word(struct slice *line, const char *word) {
    const size_t size = strlen(word);
    for (size_t i = 0; i < size; i++)
        if (i == line->size ||
            (is_letter((uint8_t)line->text[i]) ? line->text[i] | 0x20 : line->text[i]) != word[i])
            return false;
    *line = (struct slice){line->text + size, line->size - size};
    return true;
}

bool starts_with_word(struct slice line, const char *word) {
    return take_word(&line, word);
}

bool slice_is(struct slice line, const char *word) {
    return take_word(&line, word) && line.size == 0;
}

const char *first_beyond_ascii(struct slice line) {
    const uint8_t *bytes = (const uint8_t *)line.text;
    size_t at = 0;
    while (at + 8 <= line.size && !(load_word(bytes + at) & 0x8080808080808080U))
        at += 8;
    while (at < line.size && bytes[at] < 0x80)
        at++;
    return at < line.size ? line.text + at : NULL;
}

size_t count_characters(struct slice line) {
    size_t count = 0;
    for (size_t i = 0; i < line.size; i++)
        count += ((uint8_t)line.text[i] & 0xc0) != 0x80;
    return count;
}

/* Takes the first character if it is one of those listed. */
static bool take_any_of(struct slice *line, const char *characters) {
    if (!line->size || !strchr(characters, line->text[0]))
        return false;
    take_character(line);
    return true;
}

/* Takes any sign, and returns whether it was a minus. */
static bool take_sign(struct slice *line) {
    const bool is_minus = line->size && line->text[0] == '-';
    take_any_of(line, "+-");
    return is_minus;
}

static bool starts_with_digit(struct slice line) {
    return line.size && is_digit((uint8_t)line.text[0]);
}

/* Takes an exponent such as e-3 and returns its value. An e with no digits is left alone, and counts as 0. */
static long take_exponent(struct slice *line) {
    enum { FAR_BEYOND_DOUBLE = 100000 };
    struct slice rest = *line;
    if (!take_any_of(&rest, "eE"))
        return 0;
    const bool negative = take_sign(&rest);
    long exponent = 0;
    while (starts_with_digit(rest)) {
        const long digit = (long)(take_character(&rest) - '0');
        exponent = MIN(exponent, FAR_BEYOND_DOUBLE) * 10 + digit;
        *line = rest;
    }
    return negative ? -exponent : exponent;
}

bool take_number(struct slice *line, double *number) {
    /* The number is gathered as whole digits times a power of ten. The decimal point is the one part that
     * strtod reads by the locale, so it is never given one. */
    enum { MOST_DIGITS = 40, EXACT_DIGITS = 15 };
    char digits[MOST_DIGITS + 24];
    struct slice rest = *line;
    const bool negative = take_sign(&rest);
    size_t count = 0;
    long scale = 0;
    double whole = 0;
    bool any = false;
    bool fraction = false;
    for (;;) {
        if (!fraction && !starts_with_digit(rest))
            fraction = take_any_of(&rest, ".");
        if (!starts_with_digit(rest))
            break;
        const char digit = (char)take_character(&rest);
        any = true;
        /* A digit that does not fit multiplies by ten, and a digit after the point divides by ten. */
        scale += (count == MOST_DIGITS) - fraction;
        if (count < MOST_DIGITS && (count || digit != '0')) {
            digits[count++] = digit;
            whole = whole * 10 + (digit - '0');
        }
    }
    if (!any)
        return false;
    scale += take_exponent(&rest);
    if (count <= EXACT_DIGITS && scale < 0 && scale >= -EXACT_DIGITS) {
        double power = 1;
        for (; scale; scale++)
            power *= 10;
        whole /= power; /* both are exact, so this rounds as strtod would */
    } else if (count && (scale || count > EXACT_DIGITS)) {
        snprintf(digits + count, sizeof digits - count, "e%ld", scale);
        whole = strtod(digits, NULL);
    }
    *number = negative ? -whole : whole;
    *line = rest;
    return true;
}

bool parse_finite(struct slice line, double *number) {
    return take_number(&line, number) && line.size == 0 && isfinite(*number);
}
