#include "write/drawing_rows.h"

#include "base/kernels/kernels.h"
#include "write/phrases.h"
#include "write/runs.h"

/* The rows must be drawn from the top down, because the sheet's outliers are taken in order. */
struct rows {
    struct drawing *drawing;
    uint8_t *row;        /* a byte for each cell of the current row */
    uint8_t *open;       /* and room for a bit for each */
    uint8_t *is_special; /* a row of bits, set if a cell's symbol does not say what it shows */
    size_t next_outlier;
    int32_t y; /* the current row, and its symbols */
    const uint8_t *symbols;
    struct runs runs;
};

/* Fills rows->row from the grid of a plain sheet, with these bytes for wall, floor and path. */
static void spell_row(struct rows *rows, int32_t y, uint8_t wall, uint8_t floor, uint8_t path) {
    const maze *m = rows->drawing->maze;
    const size_t first = grid_row(&m->drawn, y) / 8;
    const size_t blocks = (size_t)m->drawn.width / 32 + 1;
    const uint8_t *open = m->drawn.bits + first;
    /* The margin of a text is floor again, as its author wrote it. */
    if (m->margin && !m->is_picture) {
        for (size_t i = 0; i < 4 * blocks; i++)
            rows->open[i] = open[i] | m->margin[first + i];
        open = rows->open;
    }
    machine_kernels()->spell(open, rows->drawing->on_path + first, blocks,
                             (const uint8_t[]){wall, floor, wall, path}, rows->row);
}

static bool has_outlier(const struct rows *rows, int32_t y) {
    const struct sheet *sheet = rows->drawing->sheet;
    return rows->next_outlier < sheet->outliers.count && sheet->outliers.items[rows->next_outlier].y == y;
}

/* The symbol of each cell of a row. A plain sheet does not store them, so they are rebuilt. */
static const uint8_t *load_symbols(struct rows *rows, int32_t y) {
    const struct sheet *sheet = rows->drawing->sheet;
    if (sheet->cells)
        return sheet_row(sheet, y);
    spell_row(rows, y, (uint8_t)sheet->wall, (uint8_t)sheet->floor, (uint8_t)sheet->floor);
    for (; has_outlier(rows, y); rows->next_outlier++) {
        const struct outlier *outlier = &sheet->outliers.items[rows->next_outlier];
        assert(outlier->x < sheet->width);
        rows->row[outlier->x] = outlier->symbol;
    }
    return rows->row;
}

static bool is_end_ink(enum ink ink) {
    return ink == START_INK || ink == GOAL_INK;
}

/* Fills two columns. An emoji does so by itself, a mark is followed by a space, and all else is doubled. */
static void draw_wide(struct drawing *drawing, struct glyph glyph) {
    draw_glyph(drawing, glyph);
    if (!is_emoji(glyph.text, strlen(glyph.text)))
        draw_glyph(drawing, (struct glyph){is_end_ink(glyph.ink) ? " " : glyph.text, glyph.ink});
}

/* Draws a field of a table. A cost keeps its value, and gains a star if it is on the path. */
static void draw_field(struct drawing *drawing, struct glyph glyph, uint8_t index, int32_t x, int32_t y) {
    const struct sheet *sheet = drawing->sheet;
    const struct symbol *symbol = &sheet->symbols.items[index];
    const double number = sheet->numbers ? sheet->numbers[(size_t)y * (size_t)sheet->width + (size_t)x] : 0;
    const bool is_mark = drawing->marks_ends && is_end_ink(glyph.ink);
    /* Where spaces are both the separator and the floor, a star would push the row out of line. */
    const bool is_spaced_out = sheet->separator[0] == ' ' && sheet->symbols.items[SPACE_SYMBOL].count > 0;
    const bool is_cost = !is_mark && !is_spaced_out && !symbol_is_kept(symbol) &&
                         drawing->maze->drawn.prices && symbol->role == ROLE_FLOOR &&
                         (number > 0 || strspn(symbol->text, "0123456789") > 0);
    if (x > 0)
        draw_glyph(drawing, (struct glyph){sheet->separator, PLAIN_INK});
    if (!is_cost) {
        draw_glyph(drawing, glyph);
        return;
    }
    use_ink(drawing, glyph.ink);
    if (number > 0)
        out_trimmed_number(&drawing->writer->out, number);
    else
        out_text(&drawing->writer->out, symbol->text);
    if (glyph.ink != PLAIN_INK && glyph.ink < FIRST_SCENE_INK)
        out_char(&drawing->writer->out, '*');
}

static void draw_cell(void *context, int32_t x) {
    const struct rows *rows = context;
    struct drawing *drawing = rows->drawing;
    const uint8_t symbol = rows->symbols[x];
    const struct glyph glyph =
        glyph_at(drawing, grid_row(&drawing->maze->drawn, rows->y) + (node_id)x, symbol);
    if (drawing->sheet->layout == TILED)
        draw_glyph(drawing, glyph);
    else if (drawing->sheet->layout == WIDE)
        draw_wide(drawing, glyph);
    else
        draw_field(drawing, glyph, symbol, x, rows->y);
}

static bool are_all_special(const struct drawing *drawing) {
    return drawing->shows_explored || drawing->sheet->numbers;
}

static void draw_row(struct rows *rows, int32_t y) {
    const struct drawing *drawing = rows->drawing;
    const size_t first = grid_row(&drawing->maze->drawn, y) / 8;
    const bool are_some_special = bit_at(drawing->has_special, (size_t)y) && !are_all_special(drawing);
    rows->y = y;
    rows->symbols = load_symbols(rows, y);
    runs_draw(&rows->runs, (struct run_row){rows->symbols, drawing->on_path + first,
                                            are_some_special ? drawing->is_special + first : rows->is_special,
                                            drawing->sheet->width});
}

/* Whether each cell is one byte, for wall, floor or path, but in rows with an end or an outlier. */
static bool has_simple_rows(const struct drawing *drawing) {
    const struct sheet *sheet = drawing->sheet;
    return !sheet->cells && sheet->layout == TILED && !drawing->writer->color && sheet->wall >= 0 &&
           !sheet->symbols.items[sheet->wall].text[1] && !sheet->symbols.items[sheet->floor].text[1] &&
           !drawing->path_text[1];
}

/* Writes what draw_row would, but many cells at a time. */
static void draw_simple_row(struct rows *rows, int32_t y) {
    const struct drawing *drawing = rows->drawing;
    const struct sheet *sheet = drawing->sheet;
    assert(sheet->wall >= 0 && sheet->floor >= 0);
    const struct symbol *symbols = sheet->symbols.items;
    spell_row(rows, y, (uint8_t)symbols[sheet->wall].text[0], (uint8_t)symbols[sheet->floor].text[0],
              (uint8_t)drawing->path_text[0]);
    rows->row[sheet->width] = '\n';
    out_bytes(&drawing->writer->out, rows->row, (size_t)sheet->width + 1);
}

bool draw_rows(struct drawing *drawing) {
    maze_writer *writer = drawing->writer;
    const struct sheet *sheet = drawing->sheet;
    struct rows rows = {.drawing = drawing};
    rows.row = pool_zeroed(&writer->scratch, (size_t)sheet->width + ROW_SLACK, 1);
    rows.open = pool_alloc(&writer->scratch, (size_t)sheet->width / 8 + 4, 1);
    const bool is_simple = has_simple_rows(drawing);
    rows.is_special = pool_alloc(&writer->scratch, plane_bytes((size_t)sheet->width), 1);
    if (!rows.row || !rows.open || !rows.is_special ||
        !runs_begin(&rows.runs, drawing, is_simple ? 0 : drawing->maze->drawn.nodes, draw_cell, &rows))
        return false;
    memset(rows.is_special, are_all_special(drawing) ? 0xff : 0, plane_bytes((size_t)sheet->width));
    for (int32_t y = 0; y < sheet->height && !writer->out.failed; y++) {
        separate_floors(writer, drawing->maze, y);
        if (is_simple && !bit_at(drawing->has_special, (size_t)y) && !has_outlier(&rows, y))
            draw_simple_row(&rows, y);
        else
            draw_row(&rows, y);
    }
    return true;
}
