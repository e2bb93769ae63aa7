/* The floors dialect: layers of tiles, with blank lines between. The sheet has the rows of each in turn. */
#include "read/reading.h"

struct storey {
    size_t first, count; /* rows of the frame */
};

/* Such as "Floor 2": it has a word, and is not as wide as the row below. */
static bool is_heading(struct line line, struct line below) {
    size_t letters = 0;
    for (size_t i = 0; i < line.size && letters < 3; i++)
        letters =
            is_letter((uint8_t)line.text[i]) && (!i || line.text[i] != line.text[i - 1]) ? letters + 1 : 0;
    return letters == 3 && count_characters(line) != count_characters(below);
}

/* Its count is 0 after the last. */
static struct storey next_storey(const struct reading *reading, struct storey last) {
    const size_t rows = reading->frame.count;
    struct storey storey = {last.first + last.count, 0};
    while (storey.first < rows &&
           (!frame_row(reading, storey.first).size ||
            (storey.first + 1 < rows &&
             is_heading(frame_row(reading, storey.first), frame_row(reading, storey.first + 1)))))
        storey.first++;
    while (storey.first + storey.count < rows && frame_row(reading, storey.first + storey.count).size)
        storey.count++;
    return storey;
}

static bool is_closed(struct line row) {
    row = without_indent(row);
    return !memchr(row.text, ' ', row.size);
}

bool looks_like_floors(const struct reading *reading, bool walled) {
    const struct storey first = next_storey(reading, (struct storey){0, 0});
    size_t floors = 0;
    for (struct storey storey = first; storey.count; storey = next_storey(reading, storey), floors++)
        if (storey.count != first.count ||
            (walled && (storey.count < 3 || !is_closed(frame_row(reading, storey.first)) ||
                        !is_closed(frame_row(reading, storey.first + storey.count - 1)))))
            return false;
    return floors > 1;
}

bool read_floors(struct reading *reading) {
    struct frame *frame = &reading->frame;
    struct sheet *sheet = &reading->maze->sheet;
    if (!(sheet->lines = pool_alloc(&reading->maze->pool, frame->count, sizeof *sheet->lines)))
        return false;
    const struct storey first = next_storey(reading, (struct storey){0, 0});
    size_t rows = 0;
    for (struct storey storey = first; storey.count;
         storey = next_storey(reading, storey), reading->floors++) {
        if (storey.count != first.count)
            return FAIL_AT(reading->error, ((struct place){frame->first + storey.first + 1, 1}),
                           "this floor has %zu rows, but the first has %zu", storey.count, first.count);
        for (size_t y = storey.first; y < storey.first + storey.count; y++, rows++) {
            sheet->lines[rows] = (uint32_t)(frame->first + y + 1);
            reading->lines.items[frame->first + rows] = frame_row(reading, y);
        }
    }
    *frame = (struct frame){.first = frame->first, .count = rows};
    return cut_characters(reading) && cells_finish(reading);
}
