/* The wide dialect: two characters a cell, so that cells look square in a terminal. */
#include "read/cells.h"
#include "read/dialect.h"
#include "read/ends.h"
#include "read/frame.h"
#include "read/symbols.h"

/* Takes one character. Past the end of a row there are spaces, since trailing ones have been stripped. */
static struct line take_symbol(struct line *row) {
    const char *first = row->text;
    if (!row->size)
        return (struct line){" ", 1};
    take_character(row);
    return (struct line){first, (size_t)(row->text - first)};
}

static enum wall_rank rank_of(struct line symbol) {
    char text[CHARACTER_BYTES] = "";
    assert(symbol.size < sizeof text);
    memcpy(text, symbol.text, symbol.size);
    return symbol_wall_rank(text);
}

static bool is_mark(const maze_reader *options, struct line symbol) {
    char text[CHARACTER_BYTES] = "";
    assert(symbol.size < sizeof text);
    memcpy(text, symbol.text, symbol.size);
    return symbol_usual_role(text) >= ROLE_START || strcmp(text, "B") == 0 ||
           symbol_is_given_end(options, text);
}

/* Takes a cell and stores its symbol. A cell is a character twice, a character beside a space, or an
 * emoji, which is two columns wide already. A mark may also share its cell with a drawn path. Returns
 * false for any other pair. */
static bool take_cell(const maze_reader *options, struct line *row, struct line *symbol) {
    const struct line first = take_symbol(row);
    *symbol = first;
    if (is_emoji(first.text, first.size))
        return true;
    const struct line second = take_symbol(row);
    if (first.size == second.size && memcmp(first.text, second.text, first.size) == 0)
        return true;
    if (rank_of(first) > RANK_STAR || rank_of(second) > RANK_STAR || is_emoji(second.text, second.size))
        return false;
    if (first.text[0] == ' ' || is_mark(options, second))
        *symbol = second;
    if (is_mark(options, first) && is_mark(options, second))
        return false;
    return is_mark(options, *symbol) ||
           ((first.text[0] == ' ' || second.text[0] == ' ') && rank_of(*symbol) < RANK_ROUND);
}

struct row_shape {
    bool is_paired; /* every cell is one that take_cell accepts */
    size_t cells, walls, floor_runs;
};

static struct row_shape shape_of(const maze_reader *options, struct line row, struct line wall) {
    struct row_shape shape = {.is_paired = true};
    for (bool in_wall = true; row.size && shape.is_paired; shape.cells++) {
        struct line symbol;
        shape.is_paired = take_cell(options, &row, &symbol);
        const bool is_wall = symbol.size == wall.size && memcmp(symbol.text, wall.text, wall.size) == 0;
        shape.walls += is_wall;
        shape.floor_runs += in_wall && !is_wall;
        in_wall = is_wall;
    }
    return shape;
}

/* A wide maze is in pairs throughout, has walls round it, and has space for floor. */
static bool is_wide(const struct reading *reading) {
    /* Rows with inner walls are unlikely to pair up by chance. After so many, one that does not is a typo. */
    enum { CONVINCING_ROWS = 4 };
    const size_t indent = shared_indent(reading);
    struct line top = without_indent(frame_row(reading, 0));
    struct line wall = take_symbol(&top);
    while (top.size && rank_of(wall) < RANK_ROUND)
        wall = take_symbol(&top);
    size_t unpaired = 0;
    size_t with_inner_walls = 0;
    size_t side_walls = 0;
    bool has_space = false;
    for (size_t y = 0; y < reading->frame.count && unpaired <= 1; y++) {
        const struct line row = unindented_row(reading, y, indent);
        const struct row_shape shape = shape_of(reading->options, row, wall);
        if ((y == 0 || y == reading->frame.count - 1) && 2 * shape.walls <= shape.cells)
            return false;
        unpaired += !shape.is_paired;
        with_inner_walls += shape.is_paired && shape.floor_runs >= 2;
        side_walls += MIN(shape.walls, 2);
        has_space = has_space || (row.size && memchr(row.text, ' ', row.size)) ||
                    (shape.floor_runs && row.size && memchr(row.text, '*', row.size));
    }
    return reading->frame.count >= 3 && rank_of(wall) >= RANK_ROUND && has_space &&
           side_walls > reading->frame.count &&
           (unpaired == 0 || (unpaired == 1 && with_inner_walls >= CONVINCING_ROWS));
}

static bool read_wide(struct reading *reading) {
    struct sheet *sheet = &reading->maze->sheet;
    const size_t indent = shared_indent(reading);
    size_t width = 0;
    struct line symbol;
    for (size_t y = 0; y < reading->frame.count; y++) {
        size_t cells = 0;
        for (struct line row = unindented_row(reading, y, indent); row.size; cells++)
            if (!take_cell(reading->options, &row, &symbol))
                return FAIL_AT(reading->error,
                               ((struct place){reading->frame.first + y + 1, indent + 2 * cells + 1}),
                               "cells are two characters wide, but these two differ; if cells are one wide, "
                               "use --input=tiles");
        width = MAX(width, cells);
    }
    if (!cells_begin(reading, width, reading->frame.count))
        return false;
    sheet->layout = WIDE;
    sheet->corner = (struct place){reading->frame.first + 1, indent + 1};
    for (int32_t y = 0; y < sheet->height; y++) {
        int32_t x = 0;
        for (struct line row = unindented_row(reading, (size_t)y, indent); row.size; x++) {
            take_cell(reading->options, &row, &symbol);
            if (!cells_put(reading, x, y, symbol))
                return false;
        }
        reading->padding += width - (size_t)x;
    }
    return cells_make_grid(reading) && ends_find(reading);
}

const struct dialect wide_dialect = {
    .choice = {"wide", .summary = "two characters a cell"},
    .stage = STAGE_ROWS,
    .options = SYMBOL_OPTIONS,
    .recognise = is_wide,
    .evidence = "its walls and spaces come in pairs",
    .read = read_wide,
};
