#include "write/drawing.h"

static const char *own_mark(const struct sheet *sheet, enum role role, const char *otherwise) {
    for (size_t i = 0; i < sheet->symbols.count; i++)
        if (sheet->symbols.items[i].count && sheet->symbols.items[i].role == role)
            return sheet->symbols.items[i].text;
    return otherwise;
}

/* Stars are known for a path when they run unbroken from end to end, across one floor, over nothing else. */
static bool stars_would_read_back(const struct drawing *drawing, const struct result *result) {
    const maze *m = drawing->maze;
    return m->sheet.star_is_free && result->outcome != MAZE_PARTIAL && !m->drawn.layer && !m->drawn.prices &&
           !m->required.count && !drawing->scene.panel_count;
}

static void choose_symbols(struct drawing *drawing, const struct result *result) {
    const struct sheet *sheet = drawing->sheet;
    const struct symbol wall = sheet->wall >= 0 ? sheet->symbols.items[sheet->wall] : (struct symbol){0};
    const bool emoji = is_emoji(wall.text, strlen(wall.text));
    drawing->start_text = own_mark(sheet, ROLE_START, emoji ? "🚩" : "S");
    drawing->goal_text = own_mark(sheet, ROLE_GOAL, emoji ? "🏁" : "E");
    if (strcmp(drawing->goal_text, "B") == 0 && sheet_find(sheet, "A") >= 0 &&
        !own_mark(sheet, ROLE_START, NULL))
        drawing->start_text = "A";
    if (emoji && strcmp(wall.text, PATH_EMOJI) != 0 && sheet->floor >= 0 &&
        strcmp(sheet->symbols.items[sheet->floor].text, PATH_EMOJI) != 0)
        drawing->path_text = PATH_EMOJI;
    else if (stars_would_read_back(drawing, result) &&
             (sheet->layout == RULED || path_steps(&result->path) <= wall.count + 1))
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
    drawing->on_path_glyphs[index] =
        (struct glyph){digit && drawing->maze->drawn.prices        ? raised_digit(digit)
                       : symbol->cost == 1 && !symbol->is_required ? drawing->path_text
                                                                   : symbol->text,
                       PATH_INK};
}

struct glyph glyph_of_end(const struct drawing *drawing, node_id node, uint8_t symbol) {
    const struct symbol *own = &drawing->sheet->symbols.items[symbol];
    const bool is_start = node == drawing->result->path.start;
    const char *text = drawing->marks_ends ? (is_start ? drawing->start_text : drawing->goal_text)
                                           : drawing->on_path_glyphs[symbol].text;
    return (struct glyph){own->role == (is_start ? ROLE_START : ROLE_GOAL) || (own->is_required && !is_start)
                              ? own->text
                              : text,
                          is_start ? START_INK : GOAL_INK};
}

struct glyph glyph_if_explored(const struct drawing *drawing, node_id node, uint8_t symbol) {
    const struct scene *scene = &drawing->scene;
    const enum color color =
        spot_color(scene, scene->panels,
                   spot_index(scene, spot_of(scene, point_of_node(drawing->maze, node))), scene->last_frame);
    struct glyph glyph = drawing->off_path_glyphs[symbol];
    if (color >= FIRST_FORTH && grid_price(&drawing->maze->drawn, node) == 1)
        glyph.text = EXPLORED_RING;
    if (color >= FIRST_FORTH || color == FRONTIER_COLOR)
        glyph.ink = (enum ink)(FIRST_SCENE_INK + color);
    return glyph;
}

void change_ink(struct drawing *drawing, enum ink ink) {
    static const char *const colors[] = {
        [PLAIN_INK] = "\033[0m",        [PATH_INK] = "\033[0;1;36m", [START_INK] = "\033[0;1;37;44m",
        [GOAL_INK] = "\033[0;1;37;42m", [WALL_INK] = "\033[0;2m",
    };
    drawing->ink = ink;
    if (ink < FIRST_SCENE_INK)
        out_text(&drawing->writer->out, colors[ink]);
    else
        out_format(&drawing->writer->out, "\033[0;30;48;5;%um", terminal_color(ink - FIRST_SCENE_INK));
}

bool drawing_begin(struct drawing *drawing, maze_writer *writer, const struct report *report) {
    const maze *m = report->maze;
    const struct result *result = report->result;
    *drawing =
        (struct drawing){.writer = writer,
                         .maze = m,
                         .result = result,
                         .sheet = &m->sheet,
                         .on_path = grid_new_bitmap(&m->grid, &writer->scratch),
                         .is_end = grid_new_bitmap(&m->grid, &writer->scratch),
                         .marks_ends = marks_lose_nothing(m, result->path.start, result->problem.goals.items,
                                                          result->problem.goals.count)};
    if (!drawing->on_path || !drawing->is_end)
        return false;
    if (writer->shows_explored) {
        if (!scene_build(&drawing->scene, writer, report, TEXT))
            return false;
        result = drawing->scene.panels->result;
        drawing->result = result;
    }
    path_mark(&result->path, result->problem.space, drawing->on_path);
    set_bit(drawing->is_end, result->path.start);
    for (size_t i = 0; i < result->problem.goals.count; i++)
        if (grid_is_open(&m->drawn, result->problem.goals.items[i]))
            set_bit(drawing->is_end, result->problem.goals.items[i]);
    choose_symbols(drawing, result);
    for (size_t i = 0; i < m->sheet.symbols.count; i++)
        choose_glyphs(drawing, i);
    return true;
}
