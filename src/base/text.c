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

struct slice without_indent(struct slice slice) {
    while (slice.size && is_blank((uint8_t)slice.text[0]))
        take_character(&slice);
    return slice;
}

struct slice trimmed(struct slice slice) {
    while (slice.size && is_blank((uint8_t)slice.text[slice.size - 1]))
        slice.size--;
    return without_indent(slice);
}

bool take_word(struct slice *slice, const char *word) {
    const size_t size = strlen(word);
    for (size_t i = 0; i < size; i++)
        if (i == slice->size ||
            (is_letter((uint8_t)slice->text[i]) ? slice->text[i] | 0x20 : slice->text[i]) != word[i])
            return false;
    *slice = (struct slice){slice->text + size, slice->size - size};
    return true;
}

bool starts_with_word(struct slice slice, const char *word) {
    return take_word(&slice, word);
}

bool slice_is(struct slice slice, const char *word) {
    return take_word(&slice, word) && slice.size == 0;
}

const char *first_beyond_ascii(struct slice slice) {
    const uint8_t *bytes = (const uint8_t *)slice.text;
    size_t at = 0;
    while (at + 8 <= slice.size && !(load_word(bytes + at) & 0x8080808080808080U))
        at += 8;
    while (at < slice.size && bytes[at] < 0x80)
        at++;
    return at < slice.size ? slice.text + at : NULL;
}

size_t count_characters(struct slice slice) {
    size_t count = 0;
    for (size_t i = 0; i < slice.size; i++)
        count += ((uint8_t)slice.text[i] & 0xc0) != 0x80;
    return count;
}

/* Takes the first character if it is one of those listed. */
static bool take_any_of(struct slice *slice, const char *characters) {
    if (!slice->size || !strchr(characters, slice->text[0]))
        return false;
    take_character(slice);
    return true;
}

/* Takes any sign, and returns whether it was a minus. */
static bool take_sign(struct slice *slice) {
    const bool is_minus = slice->size && slice->text[0] == '-';
    take_any_of(slice, "+-");
    return is_minus;
}

static bool starts_with_digit(struct slice slice) {
    return slice.size && is_digit((uint8_t)slice.text[0]);
}

/* Takes an exponent such as e-3 and returns its value. An e with no digits is left alone, and counts as 0. */
static long take_exponent(struct slice *slice) {
    enum { FAR_BEYOND_DOUBLE = 100000 };
    struct slice rest = *slice;
    if (!take_any_of(&rest, "eE"))
        return 0;
    const bool negative = take_sign(&rest);
    long exponent = 0;
    while (starts_with_digit(rest)) {
        const long digit = (long)(take_character(&rest) - '0');
        exponent = MIN(exponent, FAR_BEYOND_DOUBLE) * 10 + digit;
        *slice = rest;
    }
    return negative ? -exponent : exponent;
}

bool take_number(struct slice *slice, double *number) {
    /* The number is gathered as an integer times a power of ten. strtod expects the locale's decimal point,
     * so it is only ever given the form 123e-2. A double holds EXACT_DIGITS digits exactly, and digits after
     * MOST_DIGITS are dropped. */
    enum { MOST_DIGITS = 40, EXACT_DIGITS = 15 };
    char digits[MOST_DIGITS + 24];
    struct slice rest = *slice;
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
    *slice = rest;
    return true;
}

bool parse_finite(struct slice slice, double *number) {
    return take_number(&slice, number) && slice.size == 0 && isfinite(*number);
}
