/* The hex dialect of the 42 schools has a digit for each cell, whose bits are the cell's walls. The entry
 * and the exit follow the rows. */
#include "base/kernels/kernels.h"
#include "read/dialect.h"
#include "read/ends.h"
#include "read/text/text.h"
#include "read/walls/walls.h"

struct hex_rows {
    const struct reading *reading;
    size_t first, count, width;
};

static size_t count_hex(struct slice line) {
    size_t count = 0;
    while (count < line.size && hex_value(line.text[count]) >= 0)
        count++;
    return count;
}

static struct slice row_of(const struct hex_rows *rows, size_t y) {
    assert(y < rows->count);
    return without_indent(text_line(rows->reading, rows->first + y));
}

/* Finds the first line near the top that is all hex digits. The width is 0 if there is none. */
static struct hex_rows find_rows(const struct reading *reading) {
    enum { MOST_TITLE_LINES = 16 };
    struct hex_rows rows = {.reading = reading};
    for (; rows.first < MIN(line_count(reading), MOST_TITLE_LINES); rows.first++) {
        const struct slice line = without_indent(text_line(reading, rows.first));
        if (line.size && count_hex(line) == line.size) {
            rows.width = line.size;
            break;
        }
    }
    return rows;
}

/* The rows run up to a blank line, or to a point such as the entry. */
static void count_rows(struct hex_rows *rows) {
    for (; rows->width && rows->first + rows->count < line_count(rows->reading); rows->count++) {
        const struct slice line = without_indent(text_line(rows->reading, rows->first + rows->count));
        if (!line.size || memchr(line.text, ',', line.size))
            break;
    }
}

/* Bits 0 to 3 are the walls to the north, east, south and west, which is the order of the ways. A cell
 * that is missing or mistyped has no walls. */
static bool has_wall(struct slice row, size_t x, way_id way) {
    return x < row.size && MAX(hex_value(row.text[x]), 0) >> way & 1;
}

static bool is_mostly_closed(struct slice row, size_t width, way_id way) {
    size_t closed = 0;
    for (size_t x = 0; x < width; x++)
        closed += has_wall(row, x, way);
    return 2 * closed > width;
}

/* A grid of costs or bits is made of hex digits too. It differs in that its outer walls are not mostly
 * closed, or its neighbours disagree about the walls between them. */
static bool is_hex(const struct reading *reading) {
    enum { SAMPLE_COLUMNS = 32, SAMPLE_ROWS = 1024 };
    struct hex_rows rows = find_rows(reading);
    if (!rows.width || !is_mostly_closed(without_indent(text_line(reading, rows.first)), rows.width, NORTH))
        return false;
    count_rows(&rows);
    if (!is_mostly_closed(row_of(&rows, rows.count - 1), rows.width, SOUTH))
        return false;
    size_t closed[4] = {0};
    size_t pairs = 0;
    size_t agreeing = 0;
    const size_t samples = MIN(rows.count, SAMPLE_ROWS);
    for (size_t i = 0; i < samples; i++) {
        const struct slice row = row_of(&rows, sample_index(i, samples, rows.count));
        closed[WEST] += has_wall(row, 0, WEST);
        closed[EAST] += has_wall(row, rows.width - 1, EAST);
        for (size_t x = 1; x < MIN(rows.width, SAMPLE_COLUMNS); x++, pairs++)
            agreeing += has_wall(row, x - 1, EAST) == has_wall(row, x, WEST);
    }
    return 2 * MIN(closed[WEST], closed[EAST]) > samples && 4 * agreeing >= 3 * pairs;
}

/* `values` has one more than the value of each hex digit, and `digits` has room for a row and a word more. */
static bool take_row(struct reading *reading, const struct hex_rows *rows, size_t y,
                     const uint8_t values[256], uint8_t *digits) {
    const struct slice row = row_of(rows, y);
    const size_t line = rows->first + y + 1;
    const size_t valid = row.size == rows->width ? machine_kernels()->translate((const uint8_t *)row.text,
                                                                                row.size, values, digits)
                                                 : count_hex(row);
    if (valid < row.size)
        return FAIL_AT(reading->error, ((struct place){line, valid + 1}), "this is not a hex digit");
    if (row.size != rows->width)
        return FAIL_AT(reading->error, line_start(line), "this row has %zu cells, but the first has %zu",
                       row.size, rows->width);
    return walls_take_row(reading, y, digits, line_start(line));
}

static bool take_rows(struct reading *reading, const struct hex_rows *rows) {
    uint8_t values[256];
    for (int byte = 0; byte < 256; byte++)
        values[byte] = (uint8_t)(hex_value((char)byte) + 1);
    uint8_t *digits = pool_zeroed(&reading->scratch, rows->width + sizeof(uint64_t), 1);
    bool is_taken = digits;
    for (size_t y = 0; y < rows->count && is_taken; y++)
        is_taken = take_row(reading, rows, y, values, digits);
    return is_taken;
}

/* Takes the entry and the exit from the lines after the rows, unless the options overrule them. Whatever
 * follows the exit, such as a solution, is ignored. */
static bool take_ends(struct reading *reading, size_t line) {
    const maze_reader *options = reading->options;
    for (size_t found = 0; found < 2 && line < line_count(reading); line++) {
        struct given_end end = {0};
        node_id node = NO_NODE;
        if (!text_line(reading, line).size)
            continue;
        const bool is_start = found == 0;
        found++;
        if (!parse_point(text_line(reading, line), &end))
            return FAIL_AT(reading->error, line_start(line + 1), "the %s is expected here, as X,Y",
                           is_start ? "entry" : "exit");
        if (is_start ? options->start.text != NULL : options->goals.count > 0)
            continue;
        if (!locate_given(reading->maze, is_start ? "entry" : "exit", &end, &node, reading->error)) {
            reading->error->place = line_start(line + 1);
            return false;
        }
        if (!ends_add_mark(reading, is_start ? ROLE_START : ROLE_GOAL, node))
            return false;
    }
    return true;
}

static bool read_hex(struct reading *reading) {
    maze *m = reading->maze;
    struct hex_rows rows = find_rows(reading);
    count_rows(&rows);
    if (!rows.count)
        return FAIL_AT(reading->error, NOWHERE, "no line of this file is a row of hex digits");
    if (!walls_begin_grid(reading, rows.width, rows.count, "."))
        return false;
    m->sheet.layout = HEXADECIMAL;
    m->sheet.corner = line_start(rows.first + 1);
    return take_rows(reading, &rows) && take_ends(reading, rows.first + rows.count) && ends_find(reading);
}

const struct dialect hex_dialect = {
    .choice = {"hex", .summary = "a hex digit for each cell's four walls"},
    .stage = STAGE_LINES,
    .recognise = is_hex,
    .telltale_bytes = "13579bdfBDF", /* the digits with a wall to the north */
    .evidence = "the walls agree and close",
    .read = read_hex,
};
