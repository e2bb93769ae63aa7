/* The file's own characters are copied, with an overlay that says which of them to replace. */
#include "write/drawing_ruled.h"

/* What is done to a character of the file. */
enum edit { KEEP, ERASE, SHOW_CELL, SHOW_PATH };

struct overlay {
    struct drawing *drawing;
    uint8_t *edits;    /* an enum edit for each character, row by row */
    uint8_t *row;      /* the characters of the row in hand */
    uint8_t *is_shown; /* a bit for each cell whose glyph has a place already */
};

static uint8_t *edit_at(const struct overlay *overlay, int32_t x, int32_t y) {
    const struct ruling *ruling = &overlay->drawing->sheet->ruling;
    assert(x >= 0 && x < ruling->width && y >= 0 && y < ruling->height);
    return overlay->edits + (size_t)y * (size_t)ruling->width + (size_t)x;
}

static const struct symbol *character_at(const struct overlay *overlay, int32_t x) {
    return &overlay->drawing->sheet->symbols.items[overlay->row[x]];
}

/* Decides about a character that is neither blank nor a line. If it is the symbol of a cell, the cell is
 * shown in its place. A mark in the outer wall is kept if its cell still shows that mark, and erased if not.
 */
static void place_symbol(struct overlay *overlay, int32_t x, int32_t y) {
    const struct drawing *drawing = overlay->drawing;
    const struct sheet *sheet = drawing->sheet;
    const struct site site = ruling_site(sheet, x, y);
    const node_id node = grid_node_xy(&drawing->maze->grid, site.x, site.y);
    const uint8_t symbol = symbol_of_node(drawing->maze, node);
    const char *text = character_at(overlay, x)->text;
    const struct symbol *own = &sheet->symbols.items[symbol];
    const bool is_own = strncmp(text, own->text, strlen(own->text)) == 0;
    const bool is_inside = site.side == MOVE_COUNT;
    if (site.is_between || symbol == SPACE_SYMBOL || (!is_own && (is_inside || site.is_crossing)))
        return;
    if (is_inside) {
        *edit_at(overlay, x, y) = SHOW_CELL;
        set_bit(overlay->is_shown, node);
    } else if (glyph_at(drawing, node, symbol).text == own->text) {
        *edit_at(overlay, x, y) = KEEP;
        set_bit(overlay->is_shown, node);
    } else {
        *edit_at(overlay, x, y) = ERASE;
    }
}

/* Shows a cell at its middle. If its glyph has a place elsewhere, the middle shows only the path. */
static void place_cell(struct overlay *overlay, node_id node) {
    const struct drawing *drawing = overlay->drawing;
    const maze_point at = grid_point(&drawing->maze->grid, node);
    const maze_point middle = ruling_middle(&drawing->sheet->ruling, at.x, at.y);
    uint8_t *edit = edit_at(overlay, middle.x, middle.y);
    if (*edit != SHOW_CELL)
        *edit = bit_at(overlay->is_shown, node) ? SHOW_PATH : SHOW_CELL;
    set_bit(overlay->is_shown, node);
}

/* Draws the path between the middles of two cells. Underscores and diagonals leave no room for that. */
static void place_step(struct overlay *overlay, node_id from, way_id way) {
    const struct ruling *ruling = &overlay->drawing->sheet->ruling;
    if (way > WEST || ruling->underscored)
        return;
    const maze_point at = grid_point(&overlay->drawing->maze->grid, from);
    const maze_point middle = ruling_middle(ruling, at.x, at.y);
    const struct move move = MOVES[way];
    const int32_t length = move.dx ? ruling->across : ruling->down;
    for (int32_t i = 1; i < length; i++) {
        uint8_t *edit = edit_at(overlay, middle.x + i * move.dx, middle.y + i * move.dy);
        if (*edit != SHOW_CELL)
            *edit = SHOW_PATH;
    }
}

static void plan_edits(struct overlay *overlay) {
    const struct drawing *drawing = overlay->drawing;
    const struct ruling *ruling = &drawing->sheet->ruling;
    const struct grid *grid = &drawing->maze->grid;
    const struct result *result = drawing->result;
    for (int32_t y = 0; y < ruling->height; y++) {
        ruling_row(ruling, y, overlay->row);
        for (int32_t x = 0; x < ruling->width; x++)
            if (character_at(overlay, x)->strokes & INSCRIBED)
                place_symbol(overlay, x, y);
    }
    for (struct walk walk = walk_of(&result->path, result->problem.space); walk_next(&walk);) {
        place_cell(overlay, walk.node);
        if (!walk_is_over(&walk))
            place_step(overlay, walk.node, path_way(&result->path, walk.visited - 1));
    }
    for (size_t i = 0; i < result->problem.goals.count; i++)
        if (!bit_at(overlay->is_shown, result->problem.goals.items[i]))
            place_cell(overlay, result->problem.goals.items[i]);
    if (drawing->shows_explored)
        for (node_id node = 0; node < grid->nodes; node++)
            if (grid_is_open(grid, node) && !bit_at(overlay->is_shown, node))
                place_cell(overlay, node);
}

static void draw_character(const struct overlay *overlay, int32_t x, int32_t y) {
    struct drawing *drawing = overlay->drawing;
    const struct sheet *sheet = drawing->sheet;
    const struct symbol *character = character_at(overlay, x);
    const enum edit edit = *edit_at(overlay, x, y);
    struct glyph glyph = {character->text, character->strokes & INSCRIBED ? PLAIN_INK : WALL_INK};
    if (edit == SHOW_CELL) {
        const struct site site = ruling_site(sheet, x, y);
        const node_id node = grid_node_xy(&drawing->maze->grid, site.x, site.y);
        glyph = glyph_at(drawing, node, symbol_of_node(drawing->maze, node));
    } else if (edit == SHOW_PATH) {
        glyph = (struct glyph){drawing->path_text, PATH_INK};
    } else if (edit == ERASE) {
        glyph = (struct glyph){" ", PLAIN_INK};
    }
    /* An underscore is the wall below its cell, so whatever replaces it must be underlined. */
    const bool covers_underscore = edit != KEEP && character->strokes & UNDERLINE;
    if (covers_underscore && glyph.text[0] == ' ')
        glyph = (struct glyph){"_", WALL_INK};
    draw_glyph(drawing, glyph);
    if (covers_underscore && glyph.text[0] != '_')
        out_text(&drawing->writer->out, LOW_LINE);
}

/* The width of a row without its trailing spaces. */
static int32_t trimmed_width(const struct overlay *overlay, int32_t y) {
    const struct ruling *ruling = &overlay->drawing->sheet->ruling;
    int32_t width = ruling->width;
    while (width > 0 && character_at(overlay, width - 1)->strokes == 0 &&
           *edit_at(overlay, width - 1, y) == KEEP)
        width--;
    return width;
}

bool draw_ruled(struct drawing *drawing) {
    assert(drawing->sheet->layout == RULED);
    const struct ruling *ruling = &drawing->sheet->ruling;
    struct pool *scratch = &drawing->writer->scratch;
    struct overlay overlay = {.drawing = drawing};
    overlay.edits = pool_zeroed(scratch, (size_t)ruling->width, (size_t)ruling->height);
    overlay.is_shown = grid_new_bitmap(&drawing->maze->grid, scratch);
    overlay.row = pool_alloc(scratch, (size_t)ruling->width + TAPE_SLACK, 1);
    if (!overlay.row || !overlay.edits || !overlay.is_shown)
        return false;
    plan_edits(&overlay);
    for (int32_t y = 0; y < ruling->height; y++) {
        ruling_row(ruling, y, overlay.row);
        const int32_t width = trimmed_width(&overlay, y);
        for (int32_t x = 0; x < width; x++)
            draw_character(&overlay, x, y);
        end_row(drawing);
    }
    return true;
}
