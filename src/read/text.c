#include "read/text.h"

#include <inttypes.h>

static bool refuse_size(const struct reading *reading, size_t line, const char *what, uint64_t limit,
                        const char *unit) {
    message_set(reading->error, MAZE_OVER_LIMIT, (struct place){line, 0},
                "%s is over the limit of %" PRIu64 " %s", what, limit, unit);
    return false;
}

/* Reads the whole input into the source's buffer. The limits are checked after each piece, so that an
 * endless stream is refused early. */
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
                return refuse_size(reading, lines + 1, "this line", MOST_LINE_BYTES, "bytes");
            if (lines == MOST_LINES)
                return refuse_size(reading, 0, "the text", MOST_LINES, "lines");
            lines += end != NULL;
            line_start = end ? checked : line_start;
        }
        if (size > most_bytes)
            return refuse_size(reading, 0, "the text", most_bytes, "bytes");
        if (!source_want(source, size + 1))
            return false;
    }
    return true;
}

/* The size of the line end at `at`. Converting LF to CR LF twice leaves CR CR LF, which counts as one. */
static size_t line_end_size(const char *at, const char *end) {
    size_t returns = 0;
    while (returns < 2 && at + returns < end && at[returns] == '\r')
        returns++;
    if (at + returns < end && at[returns] == '\n')
        return returns + 1;
    return at < end ? 1 : 0;
}

/* Takes a line off `rest`, tidying it in place: a no-break space becomes a space, and the selector that asks
 * for an emoji's coloured form is dropped, since neither can be seen. */
static bool take_line(struct reading *reading, char **rest, const char *end) {
    enum { NO_BREAK_SPACE = 0xa0, EMOJI_SELECTOR = 0xfe0f };
    char *const first = *rest;
    /* Until something has been dropped, ordinary text is already where it belongs. */
    char *from = first + machine_kernels()->span_printable((const uint8_t *)first, (size_t)(end - first));
    char *to = from;
    while (from < end && *from != '\n' && *from != '\r') {
        if (from == to && end - from >= 8 && is_all_printable(load_word((const uint8_t *)from))) {
            from += 8;
            to = from;
            continue;
        }
        uint32_t code = 0;
        const size_t size = utf8_decode(from, (size_t)(end - from), &code);
        if (size == 0 || (is_control(code) && code != '\t')) {
            const struct place place = {reading->lines.count + 1,
                                        count_characters((struct line){first, (size_t)(to - first)}) + 1};
            if (size == 0)
                return FAIL_AT(reading->error, place,
                               "byte 0x%02" PRIX32 " is not UTF-8; save the file as UTF-8", code);
            return FAIL_AT(reading->error, place, "control character U+%04" PRIX32 " in the text", code);
        }
        if (code == NO_BREAK_SPACE)
            *to++ = ' ';
        else if (code != EMOJI_SELECTOR)
            for (size_t i = 0; i < size; i++)
                *to++ = from[i];
        if (size > 1 && code != NO_BREAK_SPACE)
            reading->ascii_from = reading->lines.count + 1;
        from += size;
    }
    *rest = from + line_end_size(from, end);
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

size_t first_filled_line(const struct reading *reading) {
    /* The scan needs no bound, because the last line is not blank. */
    assert(reading->lines.count > 0 && reading->lines.items[reading->lines.count - 1].size > 0);
    size_t first = 0;
    while (!reading->lines.items[first].size)
        first++;
    return first;
}
