/* The maps of the Moving AI benchmarks. Their symbols are fixed, and none marks an end. */
#include "read/reading.h"

#include <math.h>

bool is_movingai(const struct reading *reading) {
    struct line line = without_indent(reading->lines.items[first_filled_line(reading)]);
    return take_word(&line, "type") && line_is(without_indent(line), "octile");
}

static bool take_header(struct reading *reading, double *width, double *height) {
    for (size_t i = first_filled_line(reading); i < reading->lines.count; i++) {
        struct line line = without_indent(reading->lines.items[i]);
        double *size = take_word(&line, "width") ? width : take_word(&line, "height") ? height : NULL;
        if (size && is_number(without_indent(line), size) && *size >= 1 && *size == floor(*size) &&
            *size <= INT32_MAX)
            continue;
        if (!size && *width > 0 && *height > 0 && line_is(line, "map")) {
            reading->frame = (struct frame){.first = i + 1, .count = reading->lines.count - i - 1};
            return true;
        }
        if (size || (line.size && !take_word(&line, "type")))
            return FAIL_AT(reading->error, ((struct place){i + 1, 1}),
                           "the header must be: type octile, height N, width N, map");
    }
    return FAIL_AT(reading->error, NOWHERE, "the header has no line that says map");
}

/* Nearly all of any map is two symbols, and the rest are walls or floor. */
static bool take_row(struct reading *reading, int32_t y) {
    const struct grid *grid = &reading->maze->grid;
    const struct line row = without_indent(frame_row(reading, (size_t)y));
    uint8_t *bits = grid->bits + grid_node_xy(grid, 0, y) / 8;
    for (size_t x = 0; x < row.size;) {
        x += 64 * machine_kernels()->classify((const uint8_t *)row.text + x, (row.size - x) / 64, '@', '.',
                                              bits + x / 8);
        for (const size_t end = MIN(x + 64, row.size); x < end; x++) {
            const char c = row.text[x];
            if (c == '.' || c == 'G' || c == 'S')
                set_bit(bits, x);
            else if (c != '@' && c != 'T' && c != 'O' && c != 'W')
                return FAIL_AT(reading->error, sheet_place(&reading->maze->sheet, (int32_t)x, y),
                               "a Moving AI map has only the symbols . G S @ O T W");
        }
    }
    return true;
}

bool read_movingai(struct reading *reading) {

    maze *m = reading->maze;
    double width = 0;
    double height = 0;
    if (!take_header(reading, &width, &height) ||
        !check_cell_count(reading, (uint64_t)width, (uint64_t)height))
        return false;
    for (size_t y = 0; y < reading->frame.count; y++) {
        const size_t size = without_indent(frame_row(reading, y)).size;
        if ((double)size != width)
            return FAIL_AT(reading->error, ((struct place){reading->frame.first + y + 1, 1}),
                           "this row has %zu cells, but the stated width is %.0f", size, width);
    }
    if ((double)reading->frame.count != height)
        return FAIL_AT(reading->error, ((struct place){reading->lines.count, 1}),
                       "the map has %zu rows, but the stated height is %.0f", reading->frame.count, height);
    if (!cells_begin_plain(reading, (uint64_t)width, (uint64_t)height, "@", "."))
        return false;
    m->sheet.corner = (struct place){reading->frame.first + 1, 1};
    for (int32_t y = 0; y < m->grid.height; y++)
        if (!take_row(reading, y))
            return false;
    cells_count_plain(m);

    return ends_find(reading);
}
