/* The lines dialect: walls drawn between the cells. The drawing's characters go on the sheet first, and are
 * then moved to its ruling. The sheet is filled again with a symbol for each cell, which is a space unless
 * something is written in the cell, and the walls become the grid's passages. */
#include "read/cells.h"
#include "read/characters.h"
#include "read/dialect.h"
#include "read/ends.h"
#include "read/lines/ruling.h"
#include "read/lines/strokes.h"
#include "read/notes.h"
#include "read/symbols.h"

#include <inttypes.h>

/* Moves the sheet's characters to its ruling, so that the sheet can be filled again, a symbol a cell. */
static void keep_drawing(struct sheet *sheet) {
    sheet->ruling =
        (struct ruling){.width = sheet->width, .height = sheet->height, .characters = sheet->cells};
    for (size_t i = 0; i < sheet->symbols.count; i++) {
        struct symbol *symbol = &sheet->symbols.items[i];
        struct line text = {symbol->text, strlen(symbol->text)};
        const unsigned strokes = strokes_of(take_character(&text));
        symbol->strokes = (uint8_t)(strokes | (text.size ? UNDERLINE : 0));
        /* Micromouse posts are the letter o. */
        if (strcmp(symbol->text, "o") == 0 && symbol->count >= 4)
            symbol->strokes = POST;
        symbol->count = 0;
    }
}

/* The dashes of -> and <- are not a wall, so they are erased, unless they run up to a post. */
static void erase_arrow_shafts(const struct sheet *sheet) {
    const struct ruling *ruling = &sheet->ruling;
    for (int32_t y = 0; y < ruling->height; y++) {
        for (int32_t x = 0; x < ruling->width; x++) {
            const char head = sheet->symbols.items[*ruling_at(ruling, x, y)].text[0];
            const int32_t back = (head == '<') - (head == '>');
            int32_t end = x + back;
            while (back && end >= 0 && strokes_at(sheet, end, y) == ACROSS)
                end += back;
            if (back && (end < 0 || !(strokes_at(sheet, end, y) & POST)))
                for (int32_t shaft = x + back; shaft != end; shaft += back)
                    *ruling_at(ruling, shaft, y) = SPACE_SYMBOL;
        }
    }
}

static bool is_drawn_path(const struct reading *reading, const char *text) {
    return symbol_is_among(" " PATH_STAR " " PATH_BULLET " " EXPLORED_RING " ", text) &&
           !symbol_is_given(reading->options, text);
}

/* An arrow at the border marks the start if it points in, and a goal if it points out. */
static const char *meaning_of(const struct reading *reading, const char *text, struct site site) {
    const way_id way = arrow_way(text);
    if (way == MOVE_COUNT || site.side == MOVE_COUNT || symbol_is_given(reading->options, text))
        return text;
    return way == site.side ? "E" : way == opposite(site.side) ? "S" : text;
}

/* Deals with a character that is not part of the walls. An old path is erased, decoration is ignored, and
 * anything else becomes the symbol of its cell. */
static bool take_inscription(struct reading *reading, int32_t x, int32_t y) {
    struct sheet *sheet = &reading->maze->sheet;
    uint8_t *character = ruling_at(&sheet->ruling, x, y);
    const bool underlined = sheet->symbols.items[*character].strokes & UNDERLINE;
    const struct place place = ruling_place(sheet, x, y);
    const struct site site = ruling_site(sheet, x, y);
    char text[SYMBOL_BYTES];
    memcpy(text, sheet->symbols.items[*character].text, sizeof text);
    text[strlen(text) - (underlined ? strlen(LOW_LINE) : 0)] = '\0';

    if (is_drawn_path(reading, text)) {
        const int blank = underlined ? symbol_intern(reading, "_", 1, place) : SPACE_SYMBOL;
        if (blank > 0)
            sheet->symbols.items[blank].strokes = UNDERLINE;
        *character = (uint8_t)blank;
        return blank >= 0;
    }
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
    uint8_t *cell = sheet_row(sheet, site.y) + site.x;
    if (symbol < 0 || *cell == symbol)
        return symbol >= 0;
    if (*cell != SPACE_SYMBOL)
        return FAIL_AT(
            reading->error, place,
            "'%s' and '%s' are in one cell; if each character is a cell, use --input=tiles and --walls",
            sheet->symbols.items[*cell].text, text);
    *cell = (uint8_t)symbol;
    symbol_count_use(&sheet->symbols.items[symbol], place);
    return true;
}

/* Lists the openings in one side of the outer wall, and adds the number of cells along them to *open. */
static bool find_openings(struct reading *reading, way_id side, size_t *open) {
    const maze *m = reading->maze;
    const struct sheet *sheet = &m->sheet;
    const bool is_horizontal = side == NORTH || side == SOUTH;
    const int32_t count = is_horizontal ? sheet->width : sheet->height;
    const int32_t line = side == SOUTH ? sheet->height : side == EAST ? sheet->width : 0;
    const int32_t cell = MAX(line - 1, 0);
    /* The loop goes one past the end of the side, so that an opening which reaches the corner is closed. */
    for (int32_t i = 0, run = 0; i <= count; i++) {
        const bool is_open = i < count && !(is_horizontal ? ruling_has_wall(sheet, i, line, EAST)
                                                          : ruling_has_wall(sheet, line, i, SOUTH));
        if (!is_open && run) {
            const struct opening opening = {is_horizontal ? grid_node_xy(&m->grid, i - run, cell)
                                                          : grid_node_xy(&m->grid, cell, i - run),
                                            is_horizontal ? 1 : m->grid.stride, (uint32_t)run};
            if (!LIST_PUSH(&reading->scratch, &reading->drawn_openings, opening))
                return false;
        }
        run = is_open ? run + 1 : 0;
        *open += is_open;
    }
    return true;
}

/* Makes a passage between each two open neighbours that have no wall drawn between them. */
static bool open_passages(struct reading *reading) {
    maze *m = reading->maze;
    const struct sheet *sheet = &m->sheet;
    const struct grid *grid = &m->grid;
    if (!grid_add_thin_walls(&m->grid, &m->pool))
        return false;
    for (int32_t y = 0; y < sheet->height; y++) {
        for (int32_t x = 0; x < sheet->width; x++) {
            const node_id node = grid_node_xy(grid, x, y);
            if (grid_is_open(grid, node) && grid_is_open(grid, node + 1) &&
                !ruling_has_wall(sheet, x + 1, y, SOUTH))
                set_bit(grid->east, node);
            if (grid_is_open(grid, node) && grid_is_open(grid, node + grid->stride) &&
                !ruling_has_wall(sheet, x, y + 1, EAST))
                set_bit(grid->south, node);
        }
    }
    return true;
}

static bool inspect_outer_wall(struct reading *reading) {
    const struct sheet *sheet = &reading->maze->sheet;
    for (way_id side = NORTH; side <= WEST; side++) {
        static const char *const names[] = {"top", "right", "bottom", "left"};
        const size_t length = (size_t)(side % 2 ? sheet->height : sheet->width);
        size_t open = 0;
        if (!find_openings(reading, side, &open))
            return false;
        if (open > 2 && 2 * open > length &&
            !warn(reading, sheet->corner, "the %s of the drawing is mostly open; is part of it missing?",
                  names[side]))
            return false;
    }
    return true;
}

static bool read_lines(struct reading *reading) {
    struct sheet *sheet = &reading->maze->sheet;
    const struct ruling *ruling = &sheet->ruling;
    sheet->layout = RULED;
    if (!frame_line_drawing(reading) || !characters_to_sheet(reading))
        return false;
    keep_drawing(sheet);
    erase_arrow_shafts(sheet);
    if (!ruling_find(reading) || !cells_begin(reading, (size_t)sheet->width, (size_t)sheet->height))
        return false;
    for (int32_t y = 0; y < ruling->height; y++)
        for (int32_t x = 0; x < ruling->width; x++)
            if (strokes_at(sheet, x, y) & INSCRIBED && !take_inscription(reading, x, y))
                return false;
    /* The padding was that of the characters. Empty cells were not counted, but the legend must see
     * a space. */
    reading->padding = 0;
    sheet->symbols.items[SPACE_SYMBOL].count = 1;
    return explain(reading, "cells: %" PRId32 " characters wide and %" PRId32 " high",
                   ruling->across >> ruling->added_columns, ruling->down >> ruling->added_rows) &&
           cells_make_grid(reading) && open_passages(reading) && inspect_outer_wall(reading) &&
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
