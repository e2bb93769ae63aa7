/* The maps of the Moving AI benchmarks. Their symbols are fixed, and none marks an end.
 *
 * No move leads between land and water, and each is a wall to the other's diagonals. So a map with both is
 * two plain mazes, and no solver need know of water. */
#include "base/kernels/kernels.h"
#include "read/cells/cells.h"
#include "read/dialect.h"
#include "read/ends.h"
#include "read/frame.h"
#include "read/reading.h"
#include "read/text/text.h"

#include <math.h>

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
            return FAIL_AT(reading->error, ((struct place){i + 1, 1}),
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

/* Makes water the maze's own floor, if that is where its start is. */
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
            return FAIL_AT(reading->error, ((struct place){reading->frame.first + y + 1, 1}),
                           "this row has %zu cells, but the stated width is %.0f", size, width);
    }
    if ((double)reading->frame.count != height)
        return FAIL_AT(reading->error, ((struct place){line_count(reading), 1}),
                       "the map has %zu rows, but the stated height is %.0f", reading->frame.count, height);
    if (!cells_begin_plain(reading, (uint64_t)width, (uint64_t)height, "@", "."))
        return false;
    m->sheet.corner = (struct place){reading->frame.first + 1, 1};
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
