/* Draws the path into a drawing whose walls are lines. */
#include "write/drawing.h"

/* What becomes of a character. */
enum fate { KEPT, RUBBED_OUT, SHOWS_CELL, SHOWS_PATH };

struct overlay {
    struct drawing *drawing;
    struct ruling fates; /* of the drawing's shape */
    uint8_t *is_shown;   /* the cells whose glyph has a place already */
};

static const struct symbol *character_at(const struct sheet *sheet, int32_t x, int32_t y) {
    return &sheet->symbols.items[*ruling_at(&sheet->ruling, x, y)];
}

/* A cell is shown where its own symbol was. A mark in the border stays for as long as it is true. */
static void place_symbol(struct overlay *overlay, int32_t x, int32_t y) {
    const struct drawing *drawing = overlay->drawing;
    const struct sheet *sheet = drawing->sheet;
    const struct site site = ruling_site(sheet, x, y);
    const node_id node = grid_node_xy(&drawing->maze->grid, site.x, site.y);
    const uint8_t symbol = sheet_row(sheet, site.y)[site.x];
    const char *text = character_at(sheet, x, y)->text;
    const struct symbol *own = &sheet->symbols.items[symbol];
    const bool is_own = strncmp(text, own->text, strlen(own->text)) == 0;
    if (site.is_between || symbol == SPACE_SYMBOL ||
        (!is_own && (site.side == MOVE_COUNT || site.is_crossing)))
        return;
    const bool is_true = glyph_at(drawing, node, symbol).text == own->text;
    *ruling_at(&overlay->fates, x, y) = site.side == MOVE_COUNT ? SHOWS_CELL : is_true ? KEPT : RUBBED_OUT;
    if (site.side == MOVE_COUNT || is_true)
        set_bit(overlay->is_shown, node);
}

static void place_cell(struct overlay *overlay, node_id node) {
    const struct drawing *drawing = overlay->drawing;
    const maze_point at = grid_point(&drawing->maze->grid, node);
    const maze_point middle = ruling_middle(&drawing->sheet->ruling, at.x, at.y);
    uint8_t *fate = ruling_at(&overlay->fates, middle.x, middle.y);
    if (*fate != SHOWS_CELL)
        *fate = bit_at(overlay->is_shown, node) ? SHOWS_PATH : SHOWS_CELL;
    set_bit(overlay->is_shown, node);
}

/* Joins the middles of two cells. Underscores and diagonals leave no room for that. */
static void place_link(struct overlay *overlay, node_id from, way_id way) {
    const struct sheet *sheet = overlay->drawing->sheet;
    const maze_point at = grid_point(&overlay->drawing->maze->grid, from);
    const maze_point middle = ruling_middle(&sheet->ruling, at.x, at.y);
    const struct move move = MOVES[way];
    for (int32_t i = 1; way <= WEST && !sheet->ruling.underscored &&
                        i < (move.dx ? sheet->ruling.across : sheet->ruling.down);
         i++) {
        uint8_t *fate = ruling_at(&overlay->fates, middle.x + i * move.dx, middle.y + i * move.dy);
        *fate = *fate == SHOWS_CELL ? SHOWS_CELL : SHOWS_PATH;
    }
}

static void draw_character(const struct overlay *overlay, int32_t x, int32_t y) {
    struct drawing *drawing = overlay->drawing;
    const struct sheet *sheet = drawing->sheet;
    const struct symbol *character = character_at(sheet, x, y);
    const enum fate fate = *ruling_at(&overlay->fates, x, y);
    struct glyph glyph = {character->text, character->strokes & INSCRIBED ? PLAIN_INK : WALL_INK};
    if (fate == SHOWS_CELL) {
        const struct site site = ruling_site(sheet, x, y);
        glyph = glyph_at(drawing, grid_node_xy(&drawing->maze->grid, site.x, site.y),
                         sheet_row(sheet, site.y)[site.x]);
    } else if (fate != KEPT) {
        glyph = fate == SHOWS_PATH ? (struct glyph){drawing->path_text, PATH_INK}
                                   : (struct glyph){" ", PLAIN_INK};
    }
    const bool covers_underscore = fate != KEPT && character->strokes & UNDERLINE;
    if (covers_underscore && glyph.text[0] == ' ')
        glyph = (struct glyph){"_", WALL_INK};
    draw_glyph(drawing, glyph);
    if (covers_underscore && glyph.text[0] != '_')
        out_text(&drawing->writer->out, LOW_LINE);
}

bool draw_ruled(struct drawing *drawing) {
    const struct ruling *ruling = &drawing->sheet->ruling;
    const struct result *result = drawing->result;
    struct pool *scratch = &drawing->writer->scratch;
    struct overlay overlay = {drawing, *ruling, grid_new_bitmap(&drawing->maze->grid, scratch)};
    if (!overlay.is_shown ||
        !(overlay.fates.characters = pool_zeroed(scratch, (size_t)ruling->width, (size_t)ruling->height)))
        return false;
    for (int32_t y = 0; y < ruling->height; y++)
        for (int32_t x = 0; x < ruling->width; x++)
            if (character_at(drawing->sheet, x, y)->strokes & INSCRIBED)
                place_symbol(&overlay, x, y);
    for (struct walk walk = walk_of(&result->path, result->problem.space); walk_next(&walk);) {
        place_cell(&overlay, walk.node);
        if (walk.visited <= path_steps(&result->path))
            place_link(&overlay, walk.node, path_way(&result->path, walk.visited - 1));
    }
    for (size_t i = 0; i < result->problem.goals.count; i++)
        if (!bit_at(overlay.is_shown, result->problem.goals.items[i]))
            place_cell(&overlay, result->problem.goals.items[i]);

    for (node_id node = 0; drawing->scene.panel_count && node < drawing->maze->grid.nodes; node++)
        if (grid_is_open(&drawing->maze->grid, node) && !bit_at(overlay.is_shown, node))
            place_cell(&overlay, node);

    for (int32_t y = 0; y < ruling->height; y++) {
        int32_t end = ruling->width;
        while (end && *ruling_at(ruling, end - 1, y) == SPACE_SYMBOL &&
               *ruling_at(&overlay.fates, end - 1, y) == KEPT)
            end--;
        for (int32_t x = 0; x < end; x++)
            draw_character(&overlay, x, y);
        end_row(drawing);
    }
    return true;
}
