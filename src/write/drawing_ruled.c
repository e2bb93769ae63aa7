/* The file's own characters are copied, with an overlay that says which of them to replace. */
#include "write/drawing_ruled.h"

#include "write/runs.h"

/* What is done to a character of the file. The high bit says that the character alone does not decide it. */
enum edit { KEEP, SHOW_PATH, ERASE, SHOW_CELL };

struct overlay {
    struct drawing *drawing;
    uint8_t *edits[2]; /* the low and the high bit of an enum edit for each character, row by row */
    size_t row_bytes;  /* of those */
    int32_t y;         /* the row in hand, and its characters */
    uint8_t *row;
    uint8_t *is_shown; /* a bit for each cell whose glyph has a place already */
};

static inline size_t edit_index(const struct overlay *overlay, int32_t x, int32_t y) {
    assert(x >= 0 && x < overlay->drawing->sheet->ruling.width && y >= 0 &&
           y < overlay->drawing->sheet->ruling.height);
    return (size_t)y * 8 * overlay->row_bytes + (size_t)x;
}

static inline enum edit edit_at(const struct overlay *overlay, int32_t x, int32_t y) {
    const size_t index = edit_index(overlay, x, y);
    return (enum edit)(bit_at(overlay->edits[0], index) | bit_at(overlay->edits[1], index) << 1);
}

/* Memory that is never written costs nothing, so only a bit that changes is. */
static inline void set_edit(const struct overlay *overlay, int32_t x, int32_t y, enum edit edit) {
    const size_t index = edit_index(overlay, x, y);
    const unsigned changes = edit ^ edit_at(overlay, x, y);
    for (size_t bit = 0; bit < 2; bit++)
        if (changes >> bit & 1)
            overlay->edits[bit][index / 8] ^= (uint8_t)(1U << index % 8);
}

static const struct symbol *character_at(const struct overlay *overlay, int32_t x) {
    return &overlay->drawing->sheet->symbols.items[overlay->row[x]];
}

/* Decides about a character that is neither blank nor a line. If it is the symbol of a cell, the cell is
 * shown in its place. A mark in the outer wall is kept if its cell still shows that mark, and erased if not.
 */
static void place_symbol(struct overlay *overlay, int32_t x, int32_t y, const char *text) {
    const struct drawing *drawing = overlay->drawing;
    const struct sheet *sheet = drawing->sheet;
    const struct site site = ruling_site(sheet, x, y);
    const node_id node = grid_node_xy(&drawing->maze->grid, site.x, site.y);
    const uint8_t symbol = symbol_of_node(drawing->maze, node);
    const struct symbol *own = &sheet->symbols.items[symbol];
    const bool is_own = strncmp(text, own->text, strlen(own->text)) == 0;
    const bool is_inside = site.side == MOVE_COUNT;
    if (site.is_between || symbol == SPACE_SYMBOL || (!is_own && (is_inside || site.is_crossing)))
        return;
    if (is_inside) {
        set_edit(overlay, x, y, SHOW_CELL);
        set_bit(overlay->is_shown, node);
    } else if (glyph_at(drawing, node, symbol).text == own->text) {
        set_edit(overlay, x, y, KEEP);
        set_bit(overlay->is_shown, node);
    } else {
        set_edit(overlay, x, y, ERASE);
    }
}

/* A cell that is shown there stays. */
static inline void show_path(const struct overlay *overlay, size_t index) {
    if (RARELY(bit_at(overlay->edits[1], index)) && !bit_at(overlay->edits[0], index))
        clear_bit(overlay->edits[1], index);
    set_bit(overlay->edits[0], index);
}

/* Shows a cell at its middle. If its glyph has a place elsewhere, the middle shows only the path. */
static void place_cell(struct overlay *overlay, node_id node) {
    const struct drawing *drawing = overlay->drawing;
    const maze_point at = grid_point(&drawing->maze->grid, node);
    const maze_point middle = ruling_middle(&drawing->sheet->ruling, at.x, at.y);
    if (bit_at(overlay->is_shown, node))
        show_path(overlay, edit_index(overlay, middle.x, middle.y));
    else
        set_edit(overlay, middle.x, middle.y, SHOW_CELL);
    set_bit(overlay->is_shown, node);
}

/* The middle of each cell, and the characters from there to the next, for which underscores and diagonals
 * leave no room. A cell with nothing of its own to show needs only the path. */
static void place_path(struct overlay *overlay) {
    const struct drawing *drawing = overlay->drawing;
    const struct ruling ruling = drawing->sheet->ruling;
    const struct path *path = &drawing->result->path;
    for (struct path_walk walk = walk_of(path, drawing->result->problem.space); walk_next(&walk);) {
        const maze_point at = grid_point(&drawing->maze->grid, walk.node);
        const maze_point middle = ruling_middle(&ruling, at.x, at.y);
        const struct glyph glyph = glyph_at(drawing, walk.node, symbol_of_node(drawing->maze, walk.node));
        size_t index = edit_index(overlay, middle.x, middle.y);
        if (glyph.text == drawing->path_text && glyph.ink == PATH_INK)
            show_path(overlay, index);
        else
            place_cell(overlay, walk.node);
        const way_id way = walk_is_over(&walk) ? MOVE_COUNT : path_way(path, walk.visited - 1);
        if (way > WEST || ruling.underscored)
            continue;
        const size_t step = (size_t)MOVES[way].dy * 8 * overlay->row_bytes + (size_t)MOVES[way].dx;
        for (int32_t left = MOVES[way].dx ? ruling.across : ruling.down; --left;)
            show_path(overlay, index += step);
    }
}

/* `bits` has room for a row. */
static void place_symbols(struct overlay *overlay, uint8_t *bits) {
    const struct sheet *sheet = overlay->drawing->sheet;
    const struct ruling *ruling = &sheet->ruling;
    uint8_t filter[MOST_SYMBOLS] = {0};
    for (size_t i = 0; i < sheet->symbols.count; i++)
        filter[i] = sheet->symbols.items[i].strokes & INSCRIBED ? WANTED : UNWANTED;
    struct row_cursor head = {&ruling->characters, 0};
    for (int32_t y = 0; y < ruling->height; y++) {
        const struct packed_row row = row_cursor_read(&head, (size_t)y);
        row_select(row, filter, SPACE_SYMBOL, row.size, bits);
        for (size_t first = 0; first < row.size; first += 64) {
            for (uint64_t found = load_word(bits + first / 8); found; found &= found - 1) {
                const size_t x = first + lowest_bit(found);
                place_symbol(overlay, (int32_t)x, y, sheet->symbols.items[row_byte(row, x)].text);
            }
        }
    }
}

static void place_route(struct overlay *overlay) {
    const struct drawing *drawing = overlay->drawing;
    const struct grid *grid = &drawing->maze->grid;
    const struct result *result = drawing->result;
    place_path(overlay);
    for (size_t i = 0; i < result->problem.goals.count; i++)
        if (!bit_at(overlay->is_shown, result->problem.goals.items[i]))
            place_cell(overlay, result->problem.goals.items[i]);
    for (size_t i = 0; i < result->cheapest.count; i++)
        if (!bit_at(overlay->is_shown, result->cheapest.items[i]))
            place_cell(overlay, result->cheapest.items[i]);
    if (drawing->shows_explored)
        for (node_id node = 0; node < grid->nodes; node++)
            if (grid_is_open(grid, node) && !bit_at(overlay->is_shown, node) &&
                !bit_at(drawing->on_path, node))
                place_cell(overlay, node);
}

static void draw_character(void *context, int32_t x) {
    const struct overlay *overlay = context;
    const int32_t y = overlay->y;
    struct drawing *drawing = overlay->drawing;
    const struct sheet *sheet = drawing->sheet;
    const struct symbol *character = character_at(overlay, x);
    const enum edit edit = edit_at(overlay, x, y);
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
           edit_at(overlay, width - 1, y) == KEEP)
        width--;
    return width;
}

bool draw_ruled(struct drawing *drawing) {
    assert(drawing->sheet->layout == RULED);
    const struct ruling *ruling = &drawing->sheet->ruling;
    struct pool *scratch = &drawing->writer->scratch;
    struct overlay overlay = {.drawing = drawing, .row_bytes = plane_bytes((size_t)ruling->width)};
    struct runs runs;
    for (size_t bit = 0; bit < 2; bit++)
        overlay.edits[bit] = pool_zeroed(scratch, overlay.row_bytes, (size_t)ruling->height);
    overlay.is_shown = grid_new_bitmap(&drawing->maze->grid, scratch);
    overlay.row = pool_zeroed(scratch, (size_t)ruling->width + ROW_SLACK, 1);
    if (!overlay.row || !overlay.edits[0] || !overlay.edits[1] || !overlay.is_shown ||
        !runs_begin(&runs, drawing, (uint64_t)ruling->width * (uint64_t)ruling->height, draw_character,
                    &overlay))
        return false;
    place_symbols(&overlay, overlay.row);
    place_route(&overlay);
    for (; overlay.y < ruling->height && !drawing->writer->out.failed; overlay.y++) {
        const size_t first = (size_t)overlay.y * overlay.row_bytes;
        ruling_row(ruling, overlay.y, overlay.row);
        runs_draw(&runs, (struct run_row){overlay.row, overlay.edits[0] + first, overlay.edits[1] + first,
                                          trimmed_width(&overlay, overlay.y)});
    }
    return true;
}
