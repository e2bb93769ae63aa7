/* The lines dialect has walls drawn between the cells; lines/lines.h explains its terms. The drawing's
 * characters go in the sheet's ruling. The sheet has a symbol for each cell, which is a space unless
 * something is written in the cell, and the walls become the grid's passages. */
#include "read/lines/lines.h"
#include "read/cells/cells.h"
#include "read/cells/symbols.h"
#include "read/dialect.h"
#include "read/ends.h"
#include "read/text/text.h"
#include "read/walls/walls.h"

#include <inttypes.h>
#include <stdlib.h>

/* What is written in the cells */

static bool is_drawn_path(const struct reading *reading, const char *text) {
    return symbol_is_among(" " PATH_STAR " " PATH_BULLET " " PATH_TWICE " " EXPLORED_RING " ", text) &&
           !symbol_is_given(reading->options, text);
}

/* An arrow at the border marks the start if it points in, and a goal if it points out. */
static const char *meaning_of(const struct reading *reading, const char *text, struct site site) {
    const way_id way = arrow_way(text);
    if (way == MOVE_COUNT || site.side == MOVE_COUNT || symbol_is_given(reading->options, text))
        return text;
    return way == site.side ? "E" : way == opposite(site.side) ? "S" : text;
}

/* The text of a character, without any underline. */
static struct symbol bare_character(struct symbol character) {
    if (character.strokes & UNDERLINE && character.strokes & INSCRIBED)
        character.text[strlen(character.text) - strlen(LOW_LINE)] = '\0';
    return character;
}

/* Turns the characters of a path that an earlier run drew back into spaces and underscores. */
static void erase_old_path(struct reading *reading) {
    const struct sheet *sheet = &reading->maze->sheet;
    for (struct symbol *symbol = sheet->symbols.items; symbol != LIST_END(&sheet->symbols); symbol++) {
        if (is_drawn_path(reading, bare_character(*symbol).text)) {
            reading->is_our_output = true;
            *symbol = (struct symbol){
                {symbol->strokes & UNDERLINE ? '_' : ' '}, .cost = 1, .strokes = symbol->strokes & UNDERLINE};
        }
    }
}

/* Whether a character only decorates the floor, as a dot does. */
static bool is_decoration(const struct reading *reading, struct symbol character) {
    const struct symbol bare = bare_character(character);
    return symbol_wall_rank(bare.text) < UNRANKED && !symbol_is_given(reading->options, bare.text);
}

/* Makes a character that is neither wall nor decoration the symbol of its cell. `cells` is the row that the
 * cell is in. */
static bool take_inscription(struct reading *reading, uint8_t index, int32_t x, int32_t y, uint8_t *cells) {
    struct sheet *sheet = &reading->maze->sheet;
    const struct place place = ruling_place(sheet, x, y);
    const struct site site = ruling_site(sheet, x, y);
    const struct symbol character = bare_character(sheet->symbols.items[index]);
    const char *text = character.text;
    const char *meaning = meaning_of(reading, text, site);
    const bool is_mark =
        symbol_usual_role(meaning) >= ROLE_START || symbol_is_given(reading->options, meaning);
    if (site.is_between)
        return (site.is_crossing && !is_mark) ||
               FAIL_AT(reading->error, place,
                       "'%s' is between two cells; move it into one, or use --start and --goal", text);
    if (site.is_crossing && !is_mark)
        return true;
    const int symbol = symbol_intern(reading, meaning, strlen(meaning), place);
    uint8_t *cell = cells + site.x;
    if (symbol < 0 || *cell == symbol)
        return symbol >= 0;
    if (*cell != SPACE_SYMBOL)
        return FAIL_AT(
            reading->error, place,
            "'%s' and '%s' are in one cell; if each character is a cell, use --input=tiles and --walls",
            sheet->symbols.items[*cell].text, text);
    *cell = (uint8_t)symbol;
    return histogram_add(reading, (struct outlier){site.x, site.y, *cell}, place);
}

static bool take_cells(struct reading *reading) {
    const struct sheet *sheet = &reading->maze->sheet;
    const size_t width = (size_t)sheet->width;
    struct packed_rows *store = &reading->cell_store;
    struct sides sides;
    uint8_t *cells = pool_zeroed(&reading->scratch, width + ROW_SLACK, 1);
    if (!cells ||
        !histogram_begin(reading, (struct coded_rows){store, 0, (size_t)sheet->height, width, NULL}) ||
        !sides_begin(&sides, reading))
        return false;
    bool is_ignored[MOST_SYMBOLS] = {false};
    for (size_t i = 0; i < sheet->symbols.count; i++)
        is_ignored[i] = is_decoration(reading, sheet->symbols.items[i]);
    for (int32_t y = 0; y < sheet->ruling.height; y++) {
        sides_select(&sides, y, INSCRIBED, sides.spare);
        for (int32_t x = 0; (x = sides_next_bit(&sides, sides.spare, x)) >= 0; x++) {
            const uint8_t index = row_byte(row_cursor_read(&sides.cursor, (size_t)y), (size_t)x);
            if (!is_ignored[index] && !take_inscription(reading, index, x, y, cells))
                return false;
        }
        if (y + 1 < sheet->ruling.height && (size_t)ruling_site(sheet, 0, y + 1).y == store->rows)
            continue;
        if (!packed_rows_add(store, cells, width))
            return false;
        memset(cells, SPACE_SYMBOL, width);
    }
    assert(store->rows == (size_t)sheet->height);
    /* A cell may be written in any of its rows of characters, so they were not met in reading order. */
    if (reading->first_cells.count)
        qsort(reading->first_cells.items, reading->first_cells.count, sizeof(struct outlier),
              compare_outliers);
    /* The spaces were not counted, but the legend must see them as common. */
    sheet->symbols.items[SPACE_SYMBOL].count = RARE_CELLS + 1;
    return true;
}

/* Passages and openings */

static bool find_openings(struct reading *reading, way_id side, const uint8_t *is_walled) {
    static const char *const names[] = {"top", "right", "bottom", "left"};
    const struct grid *grid = &reading->maze->grid;
    const size_t count = (size_t)(side == NORTH || side == SOUTH ? grid->width : grid->height);
    size_t open = 0;
    if (!border_add_openings(reading, side, is_walled, &open))
        return false;
    if (open > 2 && 2 * open > count && reading->options->dialect == AUTO_DIALECT)
        doubt(reading, reading->maze->sheet.corner,
              "the %s of the drawing is mostly open, as if part of it were missing; "
              "if it is whole, say --input=lines",
              names[side]);
    return true;
}

/* Returns a bit for each crossing on a line of the lattice, which is set if a wall runs that way from it. */
static const uint8_t *walls_from(struct sides *sides, int32_t line, way_id way) {
    sides_find(sides, sides->sheet->ruling.top + line * sides->sheet->ruling.down, way, false);
    sides_gather(sides);
    return sides->drawn;
}

static bool open_passages(struct reading *reading) {
    struct grid *grid = &reading->maze->grid;
    const size_t row_bytes = grid->stride / 8;
    uint8_t *west = pool_zeroed(&reading->scratch, (size_t)grid->height / 8 + 1, 1);
    uint8_t *east = pool_zeroed(&reading->scratch, (size_t)grid->height / 8 + 1, 1);
    struct sides sides;
    if (!west || !east || !sides_begin(&sides, reading) || !grid_add_thin_walls(grid, &reading->maze->pool))
        return false;
    /* There is a passage between each two open neighbours that have no wall drawn between them. */
    for (int32_t y = 0; y < grid->height; y++) {
        const size_t first = grid_node_xy(grid, 0, y) / 8;
        const uint8_t *open = grid->bits + first;
        const uint8_t *walls = walls_from(&sides, y, SOUTH);
        west[y / 8] |= (uint8_t)(bit_at(walls, 0) << y % 8);
        east[y / 8] |= (uint8_t)(bit_at(walls, (size_t)grid->width) << y % 8);
        for (size_t i = 0; i < row_bytes; i++) {
            /* These are the cells that can be entered from the west. */
            const int entered = (open[i] & ~walls[i]) | (open[i + 1] & ~walls[i + 1]) << 8;
            grid->east[first + i] = open[i] & (uint8_t)(entered >> 1);
        }
        walls = walls_from(&sides, y + 1, EAST);
        for (size_t i = 0; i < row_bytes; i++)
            grid->south[first + i] = open[i] & open[i + row_bytes] & (uint8_t)~walls[i];
    }
    return find_openings(reading, NORTH, walls_from(&sides, 0, EAST)) && find_openings(reading, EAST, east) &&
           find_openings(reading, SOUTH, walls_from(&sides, grid->height, EAST)) &&
           find_openings(reading, WEST, west);
}

/* The dialect */

/* Micromouse mazes are drawn with these. */
static bool has_round_posts(const struct sheet *sheet) {
    for (size_t i = 0; i < sheet->symbols.count; i++)
        if (sheet->symbols.items[i].strokes == POST && sheet->symbols.items[i].text[0] == 'o')
            return true;
    return false;
}

static bool read_lines(struct reading *reading) {
    const struct ruling *ruling = &reading->maze->sheet.ruling;
    const struct grid *grid = &reading->maze->grid;
    reading->maze->sheet.layout = RULED;
    if (!frame_line_drawing(reading) || !characters_load(reading) || !drawing_copy(reading))
        return false;
    packed_rows_release(&reading->lines->store);
    packed_rows_release(&reading->character_store);
    if (!ruling_find(reading))
        return false;
    erase_old_path(reading);
    return take_cells(reading) &&
           explain(reading, "cells: %" PRId32 " characters wide and %" PRId32 " high",
                   ruling->across >> ruling->added_columns, ruling->down >> ruling->added_rows) &&
           cells_make_grid(reading) && open_passages(reading) &&
           micromouse_add_ends(reading, grid_node_xy(grid, 0, grid->height - 1),
                               has_round_posts(&reading->maze->sheet)) &&
           ends_find(reading);
}

const struct dialect lines_dialect = {
    .choice = {"lines", .summary = "walls drawn between the cells"},
    .stage = STAGE_LINES,
    .options = SYMBOL_OPTIONS,
    .recognise = has_line_drawing,
    .telltale_bytes = "|+-\xe2", /* the last begins each character for drawing boxes */
    .evidence = "its top is a drawn line",
    .read = read_lines,
};
