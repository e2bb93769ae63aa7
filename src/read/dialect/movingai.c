/* The maps of the Moving AI benchmarks, in two dimensions and in three. Their symbols are fixed, and none
 * marks an end.
 *
 * No move leads between land and water, and each is a wall to the other's diagonals. So a map with both is
 * two plain mazes, of which one is the other's twin, and no solver needs to know about water. */
#include "base/kernels/kernels.h"
#include "read/cells/cells.h"
#include "read/dialect.h"
#include "read/ends.h"
#include "read/text/text.h"

#include <math.h>

/* Flat maps */

static bool is_movingai(const struct reading *reading) {
    struct slice line = without_indent(text_line(reading, first_filled_line(reading)));
    return take_word(&line, "type") && slice_is(without_indent(line), "octile");
}

static bool parse_side(struct slice text, double *side) {
    return parse_finite(without_indent(text), side) && *side >= 1 && *side == floor(*side) &&
           *side <= INT32_MAX;
}

/* Stores the stated size, and sets the frame to the lines after the header. */
static bool take_header(struct reading *reading, double *width, double *height) {
    for (size_t i = first_filled_line(reading); i < line_count(reading); i++) {
        struct slice line = without_indent(text_line(reading, i));
        bool is_valid = false;
        if (*width > 0 && *height > 0 && slice_is(line, "map")) {
            reading->frame = (struct frame){.first = i + 1, .count = line_count(reading) - i - 1};
            return true;
        }
        if (take_word(&line, "width"))
            is_valid = parse_side(line, width);
        else if (take_word(&line, "height"))
            is_valid = parse_side(line, height);
        else
            is_valid = !line.size || starts_with_word(line, "type");
        if (!is_valid)
            return FAIL_AT(reading->error, line_start(i + 1),
                           "the header must be: type octile, height N, width N, map");
    }
    return FAIL_AT(reading->error, NOWHERE, "the header has no line that says map");
}

static bool add_water(maze *m, node_id cell) {
    if (!m->twin) {
        m->twin = pool_zeroed(&m->pool, 1, sizeof *m->twin);
        if (!m->twin)
            return false;
        m->twin->pool.error = m->pool.error;
        m->twin->grid = m->grid;
        m->twin->grid.bits = grid_new_bitmap(&m->grid, &m->pool);
        m->twin->drawn = m->twin->grid;
        if (!m->twin->grid.bits)
            return false;
    }
    set_bit(m->twin->grid.bits, cell);
    return true;
}

/* Swaps the land with the water if the start is in the water, so that the maze's own grid is the one with
 * the start. */
static void follow_start(const struct reading *reading) {
    maze *m = reading->maze;
    const struct given_end *given = &reading->options->start;
    node_id start = NO_NODE;
    maze_message refusal;
    if (!given->dimensions || locate_given(m, "start", given, &start, &refusal) || !is_across_shore(m, start))
        return;
    const struct grid land = m->grid;
    m->grid = m->twin->grid;
    m->twin->grid = m->twin->drawn = land;
}

/* Nearly all of any map is @ and dots, which the kernel takes 64 at a time. A block that holds any other
 * symbol is taken a byte at a time. */
static bool take_row(struct reading *reading, int32_t y) {
    const struct grid *grid = &reading->maze->grid;
    const struct slice row = without_indent(frame_row(reading, (size_t)y));
    uint8_t *bits = grid->bits + grid_node_xy(grid, 0, y) / 8;
    for (size_t x = 0; x < row.size;) {
        const size_t known = machine_kernels()->pack((const uint8_t *)row.text + x, row.size - x,
                                                     (const uint8_t *)"@.@.", bits + x / 8, NULL);
        x += known == row.size - x ? known : known / 64 * 64;
        for (const size_t end = MIN(x + 64, row.size); x < end; x++) {
            const char c = row.text[x];
            if (c == '.' || c == 'G' || c == 'S')
                set_bit(bits, x);
            else if (c == 'W' && !add_water(reading->maze, grid_node_xy(grid, (int32_t)x, y)))
                return false;
            else if (c != '@' && c != 'T' && c != 'O' && c != 'W')
                return FAIL_AT(reading->error, sheet_place(&reading->maze->sheet, (int32_t)x, y),
                               "a Moving AI map has only the symbols . G S @ O T W");
        }
    }
    return true;
}

static bool read_movingai(struct reading *reading) {
    maze *m = reading->maze;
    double width = 0;
    double height = 0;
    if (!take_header(reading, &width, &height) ||
        !check_cell_count(reading, (uint64_t)width, (uint64_t)height))
        return false;
    for (size_t y = 0; y < reading->frame.count; y++) {
        const size_t size = without_indent(frame_row(reading, y)).size;
        if ((double)size != width)
            return FAIL_AT(reading->error, line_start(reading->frame.first + y + 1),
                           "this row has %zu cells, but the stated width is %.0f", size, width);
    }
    if ((double)reading->frame.count != height)
        return FAIL_AT(reading->error, line_start(line_count(reading)),
                       "the map has %zu rows, but the stated height is %.0f", reading->frame.count, height);
    if (!cells_begin_plain(reading, (uint64_t)width, (uint64_t)height, "@", "."))
        return false;
    m->sheet.corner = line_start(reading->frame.first + 1);
    for (int32_t y = 0; y < m->grid.height; y++)
        if (!take_row(reading, y))
            return false;
    follow_start(reading);
    cells_count_plain(m);
    return ends_find(reading);
}

const struct dialect movingai_dialect = {
    .choice = {"movingai", .summary = "a map of the Moving AI benchmarks"},
    .stage = STAGE_LINES,
    .recognise = is_movingai,
    .evidence = "by its header",
    .read = read_movingai,
};

/* Voxel maps have "voxel W H D", and then the x y z of a blocked voxel on each line. */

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
    return take_word(&line, "voxel") && span_of(line, " \t") > 0 && starts_with_digit(without_indent(line));
}

static void open_all(const maze *m) {
    const size_t width = (size_t)m->grid.width;
    for (int32_t row = 0; row < m->sheet.height; row++) {
        uint8_t *bits = m->grid.bits + grid_row(&m->grid, row) / 8;
        memset(bits, 0xff, width / 8);
        bits[width / 8] = (uint8_t)low_bits(width % 8);
    }
}

/* Turns each voxel that is listed from line `first` on to wall. If `grid` is NULL, it only
 * checks the lines. */
static bool block_voxels(struct reading *reading, size_t first, const uint32_t size[3],
                         const struct grid *grid) {
    for (size_t i = first; i < line_count(reading); i++) {
        uint32_t at[3];
        if (!text_line(reading, i).size)
            continue;
        if (!parse_triple(text_line(reading, i), at))
            return FAIL_AT(reading->error, line_start(i + 1), "a blocked voxel is: X Y Z");
        if (at[0] >= size[0] || at[1] >= size[1] || at[2] >= size[2])
            return FAIL_AT(reading->error, line_start(i + 1), "this voxel is outside the stated size");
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
        return FAIL_AT(reading->error, line_start(header + 1),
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
