/* Moving AI's voxel maps: "voxel W H D", and then the x y z of a blocked voxel on each line. */
#include "read/cells/cells.h"
#include "read/dialect.h"
#include "read/ends.h"
#include "read/text/text.h"

#include <math.h>

static bool parse_triple(struct slice line, uint32_t triple[3]) {
    for (size_t i = 0; i < 3; i++) {
        double number = 0;
        line = without_indent(line);
        if (!take_number(&line, &number) || !(number >= 0 && number <= INT32_MAX) || number != floor(number))
            return false;
        triple[i] = (uint32_t)number;
    }
    return line.size == 0;
}

static bool is_voxels(const struct reading *reading) {
    struct slice line = without_indent(text_line(reading, first_filled_line(reading)));
    return take_word(&line, "voxel") && line.size > 1 && is_blank((uint8_t)line.text[0]) &&
           is_digit((uint8_t)without_indent(line).text[0]);
}

static void open_all(const maze *m) {
    const size_t width = (size_t)m->grid.width;
    for (int32_t row = 0; row < m->sheet.height; row++) {
        uint8_t *bits = m->grid.bits + grid_row(&m->grid, row) / 8;
        memset(bits, 0xff, width / 8);
        bits[width / 8] = (uint8_t)low_bits(width % 8);
    }
}

/* Turns each voxel that is listed from line `first` on to wall. If `grid` is NULL, it only checks the
 * lines. */
static bool block_voxels(struct reading *reading, size_t first, const uint32_t size[3],
                         const struct grid *grid) {
    for (size_t i = first; i < line_count(reading); i++) {
        uint32_t at[3];
        if (!text_line(reading, i).size)
            continue;
        if (!parse_triple(text_line(reading, i), at))
            return FAIL_AT(reading->error, ((struct place){i + 1, 1}), "a blocked voxel is: X Y Z");
        if (at[0] >= size[0] || at[1] >= size[1] || at[2] >= size[2])
            return FAIL_AT(reading->error, ((struct place){i + 1, 1}),
                           "this voxel is outside the stated size");
        if (grid)
            clear_bit(grid->bits,
                      grid_node(grid, (maze_point){(int32_t)at[0], (int32_t)at[1], (int32_t)at[2]}));
    }
    return true;
}

static bool read_voxels(struct reading *reading) {
    maze *m = reading->maze;
    const size_t header = first_filled_line(reading);
    struct slice line = without_indent(text_line(reading, header));
    uint32_t size[3];
    if (!take_word(&line, "voxel") || !parse_triple(line, size) || !size[0] || !size[1] || !size[2])
        return FAIL_AT(reading->error, ((struct place){header + 1, 1}),
                       "the header must be: voxel WIDTH HEIGHT DEPTH");
    reading->floors = size[2];
    /* A short header can ask for a huge grid, so every line is checked before the grid is allocated. */
    if (!block_voxels(reading, header + 1, size, NULL) ||
        !cells_begin_plain(reading, size[0], (uint64_t)size[1] * size[2], "#", "."))
        return false;
    open_all(m);
    block_voxels(reading, header + 1, size, &m->grid);
    cells_count_plain(m);
    return ends_find(reading);
}

const struct dialect voxels_dialect = {
    .choice = {"voxels", .summary = "a Moving AI .3dmap", .traits = TRAIT(FLOORS)},
    .stage = STAGE_LINES,
    .recognise = is_voxels,
    .evidence = "by its header",
    .read = read_voxels,
};
