/* The frame: which lines are the rows of the maze, and what the lines around them state. */
#ifndef READ_FRAME_H
#define READ_FRAME_H

#include "read/reading.h"
#include "read/text/text.h"

/* Makes the lines from `first` up to `end` the rows, and notes any size or coordinates on the others. */
bool frame_set(struct reading *reading, size_t first, size_t end);
/* Fails if the file states some other size. The width and height may be stated in either order. */
bool frame_check_size(const struct reading *reading, int32_t width, int32_t height);

static inline struct slice frame_row(const struct reading *reading, size_t y) {
    assert(y < reading->frame.count);
    return text_line(reading, reading->frame.first + y);
}

static inline size_t frame_row_size(const struct reading *reading, size_t y) {
    assert(y < reading->frame.count);
    return packed_line(reading, reading->frame.first + y).size;
}

bool frame_has_blank_row(const struct reading *reading);
/* How many blanks begin every row that is not empty. */
size_t shared_indent(const struct reading *reading);
/* A row without that shared indent. */
struct slice unindented_row(const struct reading *reading, size_t y, size_t indent);

#endif
