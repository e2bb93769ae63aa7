/* Draws a maze whose cells stand in plain rows: tiles, wide tiles, a table, or hex digits. */
#include "write/drawing.h"

#include "write/comparison.h"
#include "write/phrases.h"

struct rows {
    struct drawing drawing;
    uint8_t *row, *has_end;
    size_t next_outlier;
};

/* Spells a row of a plain sheet with these three bytes, for wall, floor and path. */
static void spell_row(const struct rows *rows, int32_t y, const uint8_t symbols[3]) {
    const struct grid *grid = &rows->drawing.maze->drawn;
    const size_t first = grid_row(grid, y) / 8;
    machine_kernels()->spell(grid->bits + first, rows->drawing.on_path + first, (size_t)grid->width / 32 + 1,
                             symbols, rows->row);
}

static bool has_outlier(const struct rows *rows, int32_t y) {
    const struct sheet *sheet = rows->drawing.sheet;
    return rows->next_outlier < sheet->outliers.count && sheet->outliers.items[rows->next_outlier].y == y;
}

static const uint8_t *symbols_of_row(struct rows *rows, int32_t y) {
    const struct sheet *sheet = rows->drawing.sheet;
    if (sheet->cells)
        return sheet_row(sheet, y);
    spell_row(rows, y, (const uint8_t[]){(uint8_t)sheet->wall, (uint8_t)sheet->floor, (uint8_t)sheet->floor});
    for (; has_outlier(rows, y); rows->next_outlier++)
        rows->row[sheet->outliers.items[rows->next_outlier].x] =
            sheet->outliers.items[rows->next_outlier].symbol;
    return rows->row;
}

static void draw_wide(struct drawing *drawing, struct glyph glyph) {
    draw_glyph(drawing, glyph);
    if (!is_emoji(glyph.text, strlen(glyph.text)))
        draw_glyph(drawing, (struct glyph){glyph.ink == START_INK || glyph.ink == GOAL_INK ? " " : glyph.text,
                                           glyph.ink});
}

/* A number on the path keeps its value, and gains a star. */
static void draw_field(struct drawing *drawing, struct glyph glyph, int32_t x, int32_t y) {
    const struct sheet *sheet = drawing->sheet;
    const struct symbol *symbol = &sheet->symbols.items[sheet_row(sheet, y)[x]];
    const double number = sheet->numbers ? sheet->numbers[(size_t)y * (size_t)sheet->width + (size_t)x] : 0;
    const bool is_mark = drawing->marks_ends && (glyph.ink == START_INK || glyph.ink == GOAL_INK);
    const bool is_cost = !is_mark && drawing->maze->drawn.prices && symbol->role == ROLE_FLOOR &&
                         (number > 0 || strspn(symbol->text, "0123456789"));
    if (x)
        draw_glyph(drawing, (struct glyph){sheet->separator, PLAIN_INK});
    draw_glyph(drawing, (struct glyph){!is_cost ? glyph.text : number > 0 ? "" : symbol->text, glyph.ink});
    if (is_cost && number > 0)
        out_trimmed_number(&drawing->writer->out, number);
    if (is_cost && glyph.ink != PLAIN_INK && glyph.ink < FIRST_SCENE_INK)
        out_char(&drawing->writer->out, '*');
}

static void draw_row(struct rows *rows, int32_t y) {
    struct drawing *drawing = &rows->drawing;
    const uint8_t *symbols = symbols_of_row(rows, y);
    const node_id first = grid_row(&drawing->maze->drawn, y);
    for (int32_t x = 0; x < drawing->sheet->width; x++) {
        const struct glyph glyph = glyph_at(drawing, first + (node_id)x, symbols[x]);
        if (drawing->sheet->layout == TILED)
            draw_glyph(drawing, glyph);
        else if (drawing->sheet->layout == WIDE)
            draw_wide(drawing, glyph);
        else
            draw_field(drawing, glyph, x, y);
    }
    end_row(drawing);
}

/* Most rows of a plain sheet are just three bytes over and over. */
static bool try_quick_row(struct rows *rows, int32_t y) {
    const struct drawing *drawing = &rows->drawing;
    const struct sheet *sheet = drawing->sheet;
    if (sheet->cells || drawing->writer->color || drawing->path_text[1] || bit_at(rows->has_end, (size_t)y) ||
        has_outlier(rows, y))
        return false;
    const struct symbol *symbols = sheet->symbols.items;
    spell_row(rows, y,
              (const uint8_t[]){(uint8_t)symbols[sheet->wall].text[0], (uint8_t)symbols[sheet->floor].text[0],
                                (uint8_t)drawing->path_text[0]});
    rows->row[sheet->width] = '\n';
    out_bytes(&drawing->writer->out, rows->row, (size_t)sheet->width + 1);
    return true;
}

/* This dialect has its own way to show a path: as moves, after the entry and the exit. */
static bool write_hex(maze_writer *writer, const maze *m, const struct result *result) {
    struct out *out = &writer->out;
    for (int32_t y = 0; y < m->grid.height; y++) {
        for (int32_t x = 0; x < m->grid.width; x++)
            out_char(out, "0123456789ABCDEF"[~open_sides(&m->grid, grid_node_xy(&m->grid, x, y)) & 15]);
        out_char(out, '\n');
    }
    const node_id ends[] = {result->path.start, result_goal(result)};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        out_char(out, '\n');
        out_point(out, m, point_of_node(m, ends[i]));
    }
    out_char(out, '\n');
    out_moves(out, result);
    return true;
}

static bool write_drawing(maze_writer *writer, const struct report *report) {
    const maze *m = report->maze;
    const struct result *result = report->result;
    write_heading(writer);
    if (m->sheet.layout == HEXADECIMAL && writer->shows_explored)
        return FAIL(&writer->error, MAZE_BAD_OPTION,
                    "hex digits cannot show --explored; use -o FILE.png or --animate");
    if (m->sheet.layout == HEXADECIMAL)
        return write_hex(writer, m, result);
    struct rows rows = {.row = pool_alloc(&writer->scratch, (size_t)m->sheet.width + 32, 1),
                        .has_end = pool_zeroed(&writer->scratch, (size_t)m->sheet.height / 8 + 1, 1)};
    if (!rows.row || !rows.has_end || !drawing_begin(&rows.drawing, writer, report))
        return false;
    if (m->sheet.layout == RULED)
        return draw_ruled(&rows.drawing);
    for (size_t i = 0; i <= result->problem.goals.count; i++) {
        const maze_point end = point_of_node(
            m, i < result->problem.goals.count ? result->problem.goals.items[i] : result->path.start);
        set_bit(rows.has_end, (size_t)end.z * (size_t)m->grid.height + (size_t)end.y);
    }
    for (int32_t y = 0; y < m->sheet.height && !writer->out.failed; y++) {
        part_floors(writer, m, y);
        if (!try_quick_row(&rows, y))
            draw_row(&rows, y);
    }
    return true;
}

const struct format drawing_format = {
    .choice = {"maze", .summary = "the maze in its own symbols, with the path drawn in",
               .traits = PATH_TRAITS | TRAIT(WAYPOINTS) | TRAIT(EXPLORED) | TRAIT(COMPARISON) |
                         TRAIT(ANALYSIS) | TRAIT(QUERIES)},
    .write = write_drawing,
    .needs_grid = true,
    .write_comparison = write_comparison_table,
};
