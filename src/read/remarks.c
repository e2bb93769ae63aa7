#include "read/remarks.h"

#include <inttypes.h>

size_t parse_numbers(struct line line, uint64_t numbers[MOST_NUMBERS]) {
    enum { MOST_DIGITS = 10 };
    size_t count = 0;
    for (size_t i = 0, digits = 0; i < line.size; i++) {
        const uint8_t c = (uint8_t)line.text[i];
        digits = is_digit(c) ? digits + 1 : 0;
        if (digits == 0 && !is_separator(c) && c != '(' && c != ')' && !(c == 'x' && count == 1))
            return 0;
        if (digits > MOST_DIGITS || (digits == 1 && count == MOST_NUMBERS))
            return 0;
        if (digits == 1)
            numbers[count++] = 0;
        if (digits)
            numbers[count - 1] = numbers[count - 1] * 10 + (c - '0');
    }
    return count;
}

bool states_an_end(struct line line) {
    static const char *const words[] = {"start", "entry", "entrance", "end", "goal", "exit", "finish"};
    for (bool at_word = true; line.size; at_word = !is_letter(take_character(&line))) {
        for (size_t i = 0; at_word && i < COUNT_OF(words); i++) {
            struct line rest = line;
            if (!take_word(&rest, words[i]))
                continue;
            while (rest.size && strchr(" :=([", rest.text[0]))
                take_character(&rest);
            if (rest.size && is_digit((uint8_t)rest.text[0]))
                return true;
        }
    }
    return false;
}

struct numbers_seen numbers_among(const struct reading *reading, size_t first, size_t end) {
    struct numbers_seen seen = {0};
    for (size_t index = first; index < end; index++) {
        uint64_t numbers[MOST_NUMBERS] = {0};
        const size_t count = parse_numbers(reading->lines.items[index], numbers);
        if (count == 0)
            continue;
        if (++seen.lines == 1) {
            seen.first_line = index + 1;
            seen.count = count;
            memcpy(seen.first, numbers, sizeof numbers);
        } else if (seen.lines == 2 && seen.count == 1 && count == 1) {
            seen.first[seen.count++] = numbers[0]; /* a size on two lines */
            seen.lines = 1;
        } else if (seen.lines == 2) {
            seen.second_line = index + 1;
        }
    }
    return seen;
}

bool frame_set(struct reading *reading, size_t first, size_t end) {
    const struct numbers_seen before = numbers_among(reading, 0, first);
    const struct numbers_seen after = numbers_among(reading, end, reading->lines.count);
    struct frame *frame = &reading->frame;
    *frame = (struct frame){.first = first, .count = end - first};
    /* Coordinates come two to a maze, so two lines of numbers state no size. */
    if (before.lines && before.count <= 2 && (before.lines != 2 || before.count == 1)) {
        frame->size_count = before.count;
        frame->size_line = before.first_line;
        memcpy(frame->sizes, before.first, sizeof frame->sizes);
    }
    frame->coordinates_line = frame->size_count ? before.second_line : before.first_line;
    if (!frame->coordinates_line && after.count > 1)
        frame->coordinates_line = after.first_line;
    for (size_t i = 0; i < reading->lines.count && !frame->coordinates_line; i++)
        if ((i < first || i >= end) && states_an_end(reading->lines.items[i]))
            frame->coordinates_line = i + 1;
    return frame->count == reading->lines.count ||
           explain(reading, "rows: lines %zu to %zu; the others cannot be rows", first + 1, end);
}

bool frame_check_size(const struct reading *reading, int32_t width, int32_t height) {
    const struct frame *frame = &reading->frame;
    const uint64_t a = frame->sizes[0];
    const uint64_t b = frame->sizes[1];
    const struct place place = {frame->size_line, 1};
    if (frame->size_count == 1 && a != (uint64_t)width && a != (uint64_t)height)
        return FAIL_AT(reading->error, place,
                       "the stated size is %" PRIu64 ", but the maze is %" PRId32 " wide and %" PRId32
                       " high",
                       a, width, height);
    if (frame->size_count == 2 &&
        !(MIN(a, b) == (uint64_t)MIN(width, height) && MAX(a, b) == (uint64_t)MAX(width, height)))
        return FAIL_AT(reading->error, place,
                       "the stated size is %" PRIu64 " by %" PRIu64 ", but the maze is %" PRId32
                       " wide and %" PRId32 " high",
                       a, b, width, height);
    return true;
}
