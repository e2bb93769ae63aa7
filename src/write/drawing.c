/* The maze format: the maze in its own symbols with the path drawn in, such that it reads back as the same
 * maze. Any earlier path, and any mark that was overruled, is rubbed out. */
#include "write/writer.h"

enum ink { PLAIN_INK, PATH_INK, START_INK, GOAL_INK, WALL_INK };

struct glyph {
    const char *text;
    enum ink ink;
};

struct drawing {
    maze_writer *writer;
    const maze *maze;
    const struct sheet *sheet;
    uint8_t *on_path, *is_end;
    node_id start;
    const char *start_text, *goal_text, *path_text;
    struct glyph off_path_glyphs[MOST_SYMBOLS], on_path_glyphs[MOST_SYMBOLS];
    bool marks_ends;
    size_t next_rarity;
    uint8_t *row;
};

static bool is_emoji(const char *text) {
    return strlen(text) == 4 || strcmp(text, "⬛") == 0 || strcmp(text, "⬜") == 0;
}

static const char *own_mark(const struct sheet *sheet, enum role role, const char *otherwise) {
    for (size_t i = 0; i < sheet->symbols.count; i++)
        if (sheet->symbols.items[i].count && sheet->symbols.items[i].role == role)
            return sheet->symbols.items[i].text;
    return otherwise;
}

static void choose_symbols(struct drawing *drawing, const maze_search *search) {
    const struct sheet *sheet = drawing->sheet;
    const struct symbol *wall = sheet->wall >= 0 ? &sheet->symbols.items[sheet->wall] : NULL;
    const bool emoji = wall && is_emoji(wall->text);
    drawing->start_text = own_mark(sheet, ROLE_START, emoji ? "🚩" : "S");
    drawing->goal_text = own_mark(sheet, ROLE_GOAL, emoji ? "🏁" : "E");
    if (strcmp(drawing->goal_text, "B") == 0 && sheet_find(sheet, "A") >= 0 &&
        !own_mark(sheet, ROLE_START, NULL))
        drawing->start_text = "A";
    if (emoji && strcmp(wall->text, PATH_EMOJI) != 0 && sheet->floor >= 0 &&
        strcmp(sheet->symbols.items[sheet->floor].text, PATH_EMOJI) != 0)
        drawing->path_text = PATH_EMOJI;
    else if (wall && sheet->star_is_free && !drawing->maze->grid.terrain &&
             path_steps(&search->path) <= wall->count + 1)
        drawing->path_text = PATH_STAR;
    else
        drawing->path_text = PATH_BULLET;
}

static int digit_of(const struct symbol *symbol) {
    for (int digit = 1; digit <= 9; digit++)
        if (symbol->cost == digit && (strcmp(symbol->text, raised_digit(digit)) == 0 ||
                                      (symbol->text[0] == '0' + digit && !symbol->text[1])))
            return digit;
    return 0;
}

static void choose_glyphs(struct drawing *drawing, size_t index) {
    static const char digits[][2] = {"1", "2", "3", "4", "5", "6", "7", "8", "9"};
    const struct sheet *sheet = drawing->sheet;
    const struct symbol *symbol = &sheet->symbols.items[index];
    const int digit = digit_of(symbol);
    struct glyph off = {symbol->text, symbol->role == ROLE_WALL ? WALL_INK : PLAIN_INK};
    if (digit)
        off.text = digits[digit - 1];
    else if (symbol->role >= ROLE_PATH && symbol->cost == 1 && sheet->floor >= 0)
        off.text = sheet->symbols.items[sheet->floor].text;
    drawing->off_path_glyphs[index] = off;
    drawing->on_path_glyphs[index] = (struct glyph){digit && drawing->maze->grid.terrain ? raised_digit(digit)
                                                    : symbol->cost == 1                  ? drawing->path_text
                                                                                         : symbol->text,
                                                    PATH_INK};
}

static struct glyph glyph_at(const struct drawing *drawing, node_id node, uint8_t index) {
    if (RARELY(bit_at(drawing->is_end, node))) {
        const struct symbol *symbol = &drawing->sheet->symbols.items[index];
        const bool is_start = node == drawing->start;
        const char *text = drawing->marks_ends ? (is_start ? drawing->start_text : drawing->goal_text)
                                               : drawing->on_path_glyphs[index].text;
        return (struct glyph){symbol->role == (is_start ? ROLE_START : ROLE_GOAL) ? symbol->text : text,
                              is_start ? START_INK : GOAL_INK};
    }
    return (bit_at(drawing->on_path, node) ? drawing->on_path_glyphs : drawing->off_path_glyphs)[index];
}

/* Spells a row of a plain sheet with these three bytes, for wall, floor and path. */
static void spell_row(const struct drawing *drawing, int32_t y, const uint8_t symbols[3]) {
    const struct grid *grid = &drawing->maze->grid;
    const size_t first = grid_node_xy(grid, 0, y) / 8;
    machine_kernels()->spell(grid->bits + first, drawing->on_path + first, (size_t)grid->width / 32 + 1,
                             symbols, drawing->row);
}

static const uint8_t *symbols_of_row(struct drawing *drawing, int32_t y) {
    const struct sheet *sheet = drawing->sheet;
    if (sheet->cells)
        return sheet_row(sheet, y);
    spell_row(drawing, y,
              (const uint8_t[]){(uint8_t)sheet->wall, (uint8_t)sheet->floor, (uint8_t)sheet->floor});
    for (; drawing->next_rarity < sheet->rarities.count && sheet->rarities.items[drawing->next_rarity].y == y;
         drawing->next_rarity++)
        drawing->row[sheet->rarities.items[drawing->next_rarity].x] =
            sheet->rarities.items[drawing->next_rarity].symbol;
    return drawing->row;
}

static void draw_row(struct drawing *drawing, int32_t y) {
    static const char *const colors[] = {
        [PLAIN_INK] = "\033[0m",        [PATH_INK] = "\033[0;1;36m", [START_INK] = "\033[0;1;37;44m",
        [GOAL_INK] = "\033[0;1;37;42m", [WALL_INK] = "\033[0;2m",
    };
    struct out *out = &drawing->writer->out;
    const uint8_t *symbols = symbols_of_row(drawing, y);
    const node_id first = grid_node_xy(&drawing->maze->grid, 0, y);
    enum ink ink = PLAIN_INK;
    for (int32_t x = 0; x < drawing->sheet->width; x++) {
        const struct glyph glyph = glyph_at(drawing, first + (node_id)x, symbols[x]);
        if (drawing->writer->color && glyph.ink != ink) {
            ink = glyph.ink;
            out_text(out, colors[ink]);
        }
        for (const char *text = glyph.text; *text; text++)
            out_char(out, *text);
    }
    if (ink != PLAIN_INK)
        out_text(out, colors[PLAIN_INK]);
    out_char(out, '\n');
}

/* Most rows of a plain sheet are just three bytes over and over. */
static bool try_quick_row(struct drawing *drawing, int32_t y, const uint8_t *rows_with_ends) {
    const struct sheet *sheet = drawing->sheet;
    if (sheet->cells || drawing->writer->color || drawing->path_text[1] ||
        bit_at(rows_with_ends, (size_t)y) ||
        (drawing->next_rarity < sheet->rarities.count && sheet->rarities.items[drawing->next_rarity].y == y))
        return false;
    const struct symbol *symbols = sheet->symbols.items;
    spell_row(drawing, y,
              (const uint8_t[]){(uint8_t)symbols[sheet->wall].text[0], (uint8_t)symbols[sheet->floor].text[0],
                                (uint8_t)drawing->path_text[0]});
    drawing->row[sheet->width] = '\n';
    out_bytes(&drawing->writer->out, drawing->row, (size_t)sheet->width + 1);
    return true;
}

bool write_drawing(maze_writer *writer, const maze *m, const maze_search *search) {
    struct drawing drawing = {
        .writer = writer,
        .maze = m,
        .sheet = &m->sheet,
        .on_path = grid_new_bitmap(&m->grid, &writer->scratch),
        .is_end = grid_new_bitmap(&m->grid, &writer->scratch),
        .start = search->path.start,
        .marks_ends = marks_lose_nothing(m, search->path.start, &search->goals),
        .row = pool_alloc(&writer->scratch, (size_t)m->sheet.width + 32, 1),
    };
    uint8_t *rows_with_ends = pool_zeroed(&writer->scratch, (size_t)m->grid.height / 8 + 1, 1);
    if (!drawing.on_path || !drawing.is_end || !drawing.row || !rows_with_ends)
        return false;
    path_mark(&search->path, &search->space, drawing.on_path);
    for (size_t i = 0; i <= search->goals.count; i++) {
        const node_id end = i < search->goals.count ? search->goals.items[i] : drawing.start;
        set_bit(drawing.is_end, end);
        set_bit(rows_with_ends, (size_t)grid_point(&m->grid, end).y);
    }
    choose_symbols(&drawing, search);
    for (size_t i = 0; i < m->sheet.symbols.count; i++)
        choose_glyphs(&drawing, i);

    write_heading(writer);
    for (int32_t y = 0; y < m->sheet.height && !writer->out.failed; y++)
        if (!try_quick_row(&drawing, y, rows_with_ends))
            draw_row(&drawing, y);
    return true;
}
