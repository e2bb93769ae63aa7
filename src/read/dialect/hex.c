/* The hex dialect of the 42 schools: a digit a cell, whose bits are its walls. The entry and the exit
 * follow the rows. */
#include "model/space.h"
#include "read/cells.h"
#include "read/dialect.h"
#include "read/ends.h"

struct hex_rows {
    const struct line *lines;
    size_t first, count, width;
};

static int hex_value(char c) {
    const int lower = c | 0x20;
    return is_digit((uint8_t)c) ? c - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

static size_t count_hex(struct line line) {
    size_t count = 0;
    while (count < line.size && hex_value(line.text[count]) >= 0)
        count++;
    return count;
}

static struct line row_of(const struct hex_rows *rows, size_t y) {
    assert(y < rows->count);
    return without_indent(rows->lines[rows->first + y]);
}

/* The rows run from the first line that is all hex digits up to a blank line or a point. Their count is 0 if
 * there is no such line near the top. */
static struct hex_rows find_rows(const struct reading *reading) {
    enum { MOST_TITLE_LINES = 16 };
    struct hex_rows rows = {.lines = reading->lines.items};
    for (; rows.first < MIN(reading->lines.count, MOST_TITLE_LINES); rows.first++) {
        const struct line line = without_indent(rows.lines[rows.first]);
        if (line.size && count_hex(line) == line.size) {
            rows.width = line.size;
            break;
        }
    }
    for (; rows.width && rows.first + rows.count < reading->lines.count; rows.count++) {
        const struct line line = without_indent(rows.lines[rows.first + rows.count]);
        if (!line.size || memchr(line.text, ',', line.size))
            break;
    }
    return rows;
}

/* Bits 0 to 3 are the walls to the north, east, south and west, which is the order of the ways. A cell
 * that is missing or mistyped has no walls. */
static bool has_wall(const struct hex_rows *rows, size_t x, size_t y, way_id way) {
    const struct line row = row_of(rows, y);
    return x < row.size && MAX(hex_value(row.text[x]), 0) >> way & 1;
}

/* A grid of costs or bits is made of hex digits too. It differs in that its outer walls are not mostly
 * closed, or its neighbours disagree about the walls between them. */
static bool is_hex(const struct reading *reading) {
    enum { SAMPLE = 32 };
    const struct hex_rows rows = find_rows(reading);
    size_t closed[4] = {0};
    size_t pairs = 0;
    size_t agreeing = 0;
    for (size_t x = 0; x < rows.width; x++) {
        closed[NORTH] += has_wall(&rows, x, 0, NORTH);
        closed[SOUTH] += has_wall(&rows, x, rows.count - 1, SOUTH);
    }
    for (size_t y = 0; y < rows.count; y++) {
        closed[WEST] += has_wall(&rows, 0, y, WEST);
        closed[EAST] += has_wall(&rows, rows.width - 1, y, EAST);
        for (size_t x = 1; x < MIN(rows.width, SAMPLE); x++, pairs++)
            agreeing += has_wall(&rows, x - 1, y, EAST) == has_wall(&rows, x, y, WEST);
    }
    return rows.count && 2 * MIN(closed[NORTH], closed[SOUTH]) > rows.width &&
           2 * MIN(closed[WEST], closed[EAST]) > rows.count && 4 * agreeing >= 3 * pairs;
}

static bool take_row(struct reading *reading, const struct hex_rows *rows, size_t y) {
    const struct grid *grid = &reading->maze->grid;
    const struct line row = row_of(rows, y);
    const size_t line = rows->first + y + 1;
    if (count_hex(row) < row.size)
        return FAIL_AT(reading->error, ((struct place){line, count_hex(row) + 1}), "this is not a hex digit");
    if (row.size != rows->width)
        return FAIL_AT(reading->error, ((struct place){line, 1}),
                       "this row has %zu cells, but the first has %zu", row.size, rows->width);
    for (size_t x = 0; x < row.size; x++) {
        const node_id node = grid_node_xy(grid, (int32_t)x, (int32_t)y);
        const bool west_differs = x && has_wall(rows, x, y, WEST) != has_wall(rows, x - 1, y, EAST);
        if (west_differs || (y && has_wall(rows, x, y, NORTH) != has_wall(rows, x, y - 1, SOUTH)))
            return FAIL_AT(reading->error, ((struct place){line, x + 1}),
                           "this cell and the one %s disagree about the wall between them",
                           west_differs ? "before it" : "above it");
        set_bit(grid->bits, node);
        if (x && !has_wall(rows, x, y, WEST))
            set_bit(grid->east, node - 1);
        if (y && !has_wall(rows, x, y, NORTH))
            set_bit(grid->south, node - grid->stride);
    }
    return true;
}

/* Takes the entry and the exit from the lines after the rows, unless the options overrule them. Whatever
 * follows the exit, such as a solution, is ignored. */
static bool take_ends(struct reading *reading, size_t line) {
    const maze_reader *options = reading->options;
    for (size_t found = 0; found < 2 && line < reading->lines.count; line++) {
        struct given_end end = {0};
        node_id node = NO_NODE;
        if (!reading->lines.items[line].size)
            continue;
        const bool is_start = found == 0;
        found++;
        if (!parse_point(reading->lines.items[line], &end))
            return FAIL_AT(reading->error, ((struct place){line + 1, 1}), "the %s is expected here, as X,Y",
                           is_start ? "entry" : "exit");
        if (is_start ? options->start.text != NULL : options->goals.count > 0)
            continue;
        if (!locate_given(reading->maze, is_start ? "entry" : "exit", &end, &node, reading->error)) {
            reading->error->place = (struct place){line + 1, 1};
            return false;
        }
        if (!ends_add_mark(reading, is_start ? ROLE_START : ROLE_GOAL, node))
            return false;
    }
    return true;
}

static bool read_hex(struct reading *reading) {
    maze *m = reading->maze;
    const struct hex_rows rows = find_rows(reading);
    if (!rows.count)
        return FAIL_AT(reading->error, NOWHERE, "no line of this file is a row of hex digits");
    if (!cells_begin_plain(reading, rows.width, rows.count, "#", ".") ||
        !grid_add_thin_walls(&m->grid, &m->pool))
        return false;
    m->sheet.layout = HEXADECIMAL;
    m->sheet.corner = (struct place){rows.first + 1, 1};
    for (size_t y = 0; y < rows.count; y++)
        if (!take_row(reading, &rows, y))
            return false;
    return take_ends(reading, rows.first + rows.count) && ends_find(reading);
}

const struct dialect hex_dialect = {
    .choice = {"hex", .summary = "a hex digit for each cell's four walls"},
    .stage = STAGE_LINES,
    .recognise = is_hex,
    .evidence = "the walls agree and close",
    .read = read_hex,
};
