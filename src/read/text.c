/* Turns the input into lines of valid UTF-8, and takes characters and numbers off them. */

#include "read/reading.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static bool over_limit(const struct reading *reading, size_t line, const char *what, uint64_t limit,
                       const char *unit) {
    message_set(reading->error, MAZE_OVER_LIMIT, (struct place){line, 0},
                "%s is over the limit of %" PRIu64 " %s", what, limit, unit);
    return false;
}

/* Checks as it goes, so that an endless stream is refused early. */
static bool load_all(struct reading *reading) {
    enum { MOST_BYTES_A_CELL = 64, BYTES_AROUND_CELLS = 1 << 20 };
    struct source *source = &reading->source;
    const uint64_t most_bytes =
        MIN(MIN(reading->options->max_cells, MOST_TEXT_BYTES) * MOST_BYTES_A_CELL + BYTES_AROUND_CELLS,
            MOST_TEXT_BYTES);
    size_t lines = 0;
    size_t line_start = 0;
    for (size_t checked = 0; checked < source_size(source);) {
        const char *text = source_bytes(source);
        const size_t size = source_size(source);
        if (memchr(text + checked, '\0', size - checked))
            return FAIL_AT(reading->error, NOWHERE, "this is a binary file or UTF-16, not UTF-8 text");
        while (checked < size) {
            const char *end = memchr(text + checked, '\n', size - checked);
            checked = end ? (size_t)(end - text) + 1 : size;
            if (checked - line_start - (end != NULL) > MOST_LINE_BYTES)
                return over_limit(reading, lines + 1, "this line", MOST_LINE_BYTES, "bytes");
            if (lines == MOST_LINES)
                return over_limit(reading, 0, "the text", MOST_LINES, "lines");
            lines += end != NULL;
            line_start = end ? checked : line_start;
        }
        if (size > most_bytes)
            return over_limit(reading, 0, "the text", most_bytes, "bytes");
        if (!source_want(source, size + 1))
            return false;
    }
    return true;
}

static bool is_printable_ascii(uint64_t word) {
    const uint64_t each = 0x0101010101010101U;
    return !((word | (word + each) | (word - 0x20 * each)) & 0x80 * each);
}

/* Takes a line off `rest`, tidying it in place: a no-break space becomes a space, and the selector that asks
 * for an emoji's coloured form is dropped, since neither can be seen. */
static bool take_line(struct reading *reading, char **rest, const char *end) {
    enum { NO_BREAK_SPACE = 0xa0, EMOJI_SELECTOR = 0xfe0f };
    char *const first = *rest;
    char *from = first;
    char *to = first;
    while (from < end && *from != '\n' && *from != '\r') {
        if (from == to && end - from >= 8 && is_printable_ascii(load_word((const uint8_t *)from))) {
            to = from += 8;
            continue;
        }
        uint32_t code = 0;
        const size_t size = utf8_decode(from, (size_t)(end - from), &code);
        if (size == 0 || (is_control(code) && code != '\t')) {
            const struct place place = {reading->lines.count + 1,
                                        count_characters((struct line){first, (size_t)(to - first)}) + 1};
            return size
                       ? FAIL_AT(reading->error, place, "control character U+%04" PRIX32 " in the text", code)
                       : FAIL_AT(reading->error, place,
                                 "byte 0x%02" PRIX32 " is not UTF-8; save the file as UTF-8", code);
        }
        if (code == NO_BREAK_SPACE)
            *to++ = ' ';
        for (size_t i = 0; i < size && code != NO_BREAK_SPACE && code != EMOJI_SELECTOR; i++)
            *to++ = from[i];
        from += size;
    }
    /* Converting line ends twice leaves CR CR LF. */
    const char *after_returns = from;
    while (after_returns < end && *after_returns == '\r' && after_returns < from + 2)
        after_returns++;
    *rest = from + (after_returns < end && *after_returns == '\n' ? after_returns - from + 1 : from < end);
    while (to > first && is_blank((uint8_t)to[-1]))
        to--;
    return LIST_PUSH(&reading->scratch, &reading->lines, ((struct line){first, (size_t)(to - first)}));
}

bool text_load(struct reading *reading) {
    struct source *source = &reading->source;
    if (source_begins(source, "\xff\xfe") || source_begins(source, "\xfe\xff"))
        return FAIL_AT(reading->error, NOWHERE, "this file is UTF-16; save it as UTF-8");
    if (!load_all(reading))
        return false;
    const char *end = source_bytes(source) + source_size(source);
    for (char *rest = source_bytes(source); rest < end;)
        if (!take_line(reading, &rest, end))
            return false;
    while (reading->lines.count && reading->lines.items[reading->lines.count - 1].size == 0)
        reading->lines.count--;
    return reading->lines.count || FAIL_AT(reading->error, NOWHERE, "the file is empty");
}

struct line without_indent(struct line line) {
    while (line.size && is_blank((uint8_t)line.text[0]))
        take_character(&line);
    return line;
}

struct line trimmed(struct line line) {
    while (line.size && is_blank((uint8_t)line.text[line.size - 1]))
        line.size--;
    return without_indent(line);
}

bool take_word(struct line *line, const char *word) {
    const size_t size = strlen(word);
    for (size_t i = 0; i < size; i++)
        if (i == line->size ||
            (is_letter((uint8_t)line->text[i]) ? line->text[i] | 0x20 : line->text[i]) != word[i])
            return false;
    *line = (struct line){line->text + size, line->size - size};
    return true;
}

bool line_is(struct line line, const char *word) {
    return take_word(&line, word) && line.size == 0;
}

size_t count_characters(struct line line) {
    size_t count = 0;
    for (size_t i = 0; i < line.size; i++)
        count += ((uint8_t)line.text[i] & 0xc0) != 0x80;
    return count;
}

static bool take_if(struct line *line, const char *any_of) {
    if (!line->size || !strchr(any_of, line->text[0]))
        return false;
    take_character(line);
    return true;
}

static bool starts_with_digit(struct line line) {
    return line.size && is_digit((uint8_t)line.text[0]);
}

static long take_exponent(struct line *line) {
    enum { FAR_BEYOND_DOUBLE = 100000 };
    struct line rest = *line;
    if (!take_if(&rest, "eE"))
        return 0;
    const bool negative = !take_if(&rest, "+") && take_if(&rest, "-");
    long exponent = 0;
    for (; starts_with_digit(rest); *line = rest)
        exponent = MIN(exponent, FAR_BEYOND_DOUBLE) * 10 + (long)(take_character(&rest) - '0');
    return negative ? -exponent : exponent;
}

bool take_number(struct line *line, double *number) {
    /* The digits go to strtod with no decimal point, which is the one part that it reads by the locale. */
    enum { MOST_DIGITS = 40, EXACT_DIGITS = 15 };
    char digits[MOST_DIGITS + 24];
    struct line rest = *line;
    const bool negative = !take_if(&rest, "+") && take_if(&rest, "-");
    size_t count = 0;
    long scale = 0;
    double whole = 0;
    bool any = false;
    for (bool fraction = false; starts_with_digit(rest) || (!fraction && (fraction = take_if(&rest, ".")));) {
        if (!starts_with_digit(rest))
            break;
        const char digit = (char)take_character(&rest);
        any = true;
        scale += (count == MOST_DIGITS) - fraction;
        if (count < MOST_DIGITS && (count || digit != '0')) {
            digits[count++] = digit;
            whole = whole * 10 + (digit - '0');
        }
    }
    if (!any)
        return false;
    scale += take_exponent(&rest);
    if (count && (scale || count > EXACT_DIGITS)) {
        snprintf(digits + count, sizeof digits - count, "e%ld", scale);
        whole = strtod(digits, NULL);
    }
    *number = negative ? -whole : whole;
    *line = rest;
    return true;
}

bool is_number(struct line line, double *number) {
    return take_number(&line, number) && line.size == 0 && isfinite(*number);
}
