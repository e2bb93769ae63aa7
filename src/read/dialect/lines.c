/* The lines dialect: walls drawn between the cells. The drawing's characters go in the sheet's ruling. The
 * sheet has a symbol for each cell, which is a space unless something is written in the cell, and the walls
 * become the grid's passages. */
#include "read/cells/cells.h"
#include "read/census.h"
#include "read/characters.h"
#include "read/dialect.h"
#include "read/ends.h"
#include "read/lines/drawing.h"
#include "read/lines/micromouse.h"
#include "read/lines/passages.h"
#include "read/lines/ruling.h"
#include "read/lines/sides.h"
#include "read/lines/strokes.h"
#include "read/reading.h"
#include "read/text/text.h"

#include <inttypes.h>
#include <stdlib.h>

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

/* The characters of an old path become what they covered. */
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

/* Deals with a character that is not part of the walls. Decoration is ignored, and anything else becomes the
 * symbol of its cell, in `cells`, which is that row of them. */
static bool take_inscription(struct reading *reading, uint8_t index, int32_t x, int32_t y, uint8_t *cells) {
    struct sheet *sheet = &reading->maze->sheet;
    const struct place place = ruling_place(sheet, x, y);
    const struct site site = ruling_site(sheet, x, y);
    const struct symbol character = bare_character(sheet->symbols.items[index]);
    const char *text = character.text;
    const char *meaning = meaning_of(reading, text, site);
    const bool is_mark =
        symbol_usual_role(meaning) >= ROLE_START || symbol_is_given(reading->options, meaning);
    if (symbol_wall_rank(text) < UNRANKED && !is_mark)
        return true;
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
    return census_count(reading, (struct outlier){site.x, site.y, *cell}, place);
}

static bool take_cells(struct reading *reading) {
    const struct sheet *sheet = &reading->maze->sheet;
    const size_t width = (size_t)sheet->width;
    struct packed_rows *store = &reading->stores[1];
    struct sides sides;
    uint8_t *cells = pool_zeroed(&reading->scratch, width + ROW_SLACK, 1);
    if (!cells || !census_begin(reading, (struct coded_rows){store, 0, (size_t)sheet->height, width, NULL}) ||
        !sides_begin(&sides, reading))
        return false;
    for (int32_t y = 0; y < sheet->ruling.height; y++) {
        sides_select(&sides, y, INSCRIBED, sides.spare);
        for (int32_t x = 0; (x = sides_next_bit(&sides, sides.spare, x)) >= 0; x++)
            if (!take_inscription(reading, row_byte(row_cursor_read(&sides.head, (size_t)y), (size_t)x), x, y,
                                  cells))
                return false;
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
    sheet->symbols.items[SPACE_SYMBOL].count =
        RARE_CELLS + 1; /* they were not counted, but the legend must see them */
    return true;
}

static bool read_lines(struct reading *reading) {
    const struct ruling *ruling = &reading->maze->sheet.ruling;
    reading->maze->sheet.layout = RULED;
    if (!frame_line_drawing(reading) || !characters_load(reading) || !drawing_copy(reading))
        return false;
    packed_rows_release(&reading->lines->store);
    packed_rows_release(&reading->stores[0]);
    if (!ruling_find(reading))
        return false;
    erase_old_path(reading);
    return take_cells(reading) &&
           explain(reading, "cells: %" PRId32 " characters wide and %" PRId32 " high",
                   ruling->across >> ruling->added_columns, ruling->down >> ruling->added_rows) &&
           cells_make_grid(reading) && passages_open(reading) && micromouse_find_ends(reading) &&
           ends_find(reading);
}

const struct dialect lines_dialect = {
    .choice = {"lines", .summary = "walls drawn between the cells"},
    .stage = STAGE_LINES,
    .options = SYMBOL_OPTIONS,
    .recognise = has_line_drawing,
    .evidence = "its top is a drawn line",
    .read = read_lines,
};
