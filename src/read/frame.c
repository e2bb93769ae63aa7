#include "read/frame.h"

#include "read/annotations.h"
#include "read/reading.h"
#include "read/text/text.h"

#include <inttypes.h>

bool frame_set(struct reading *reading, size_t first, size_t end) {
    assert(first < end && end <= line_count(reading));
    const struct number_lines before = find_number_lines(reading, 0, first);
    const struct number_lines after = find_number_lines(reading, end, line_count(reading));
    struct frame *frame = &reading->frame;
    *frame = (struct frame){.first = first, .count = end - first};
    /* The first line of numbers is the size, unless there are just two: those would be a start and a goal. */
    if (before.lines && before.count <= 2 && (before.lines != 2 || before.count == 1)) {
        frame->size_count = before.count;
        frame->size_line = before.first_line;
        memcpy(frame->sizes, before.first, sizeof frame->sizes);
    }
    frame->coordinates_line = frame->size_count ? before.second_line : before.first_line;
    if (!frame->coordinates_line && after.count > 1)
        frame->coordinates_line = after.first_line;
    for (size_t i = first ? 0 : end; i < line_count(reading) && !frame->coordinates_line;
         i = i + 1 == first ? end : i + 1)
        if (states_an_end(text_line(reading, i)))
            frame->coordinates_line = i + 1;
    return frame->count == line_count(reading) ||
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

bool frame_has_blank_row(const struct reading *reading) {
    const struct lines *lines = reading->lines;
    for (size_t y = 0; y < reading->frame.count;
         y = band_end(&lines->store, lines->head.band) - reading->frame.first)
        if (frame_row_size(reading, y) == 0)
            return true;
    return false;
}

size_t shared_indent(const struct reading *reading) {
    size_t indent = SIZE_MAX;
    for (size_t y = 0; y < reading->frame.count && indent; y++) {
        const struct slice row = frame_row(reading, y);
        const size_t own = row.size - without_indent(row).size;
        if (row.size && own < indent)
            indent = own;
    }
    return indent;
}

struct slice unindented_row(const struct reading *reading, size_t y, size_t indent) {
    const struct slice row = frame_row(reading, y);
    assert(row.size == 0 || indent < row.size);
    return row.size ? (struct slice){row.text + indent, row.size - indent} : row;
}
