#include "write/glyphs.h"

#include "write/picture/build.h"
#include "write/respell.h"

/* The text that the file uses for its start or its goal, or NULL if it has none. */
static const char *mark_in_file(const struct sheet *sheet, enum role role) {
    for (size_t i = 0; i < sheet->symbols.count; i++)
        if (sheet->symbols.items[i].count && sheet->symbols.items[i].role == role)
            return sheet->symbols.items[i].text;
    return NULL;
}

/* An end keeps the file's own mark, or else gets one in the file's style. */
static void choose_marks(struct drawing *drawing, bool has_emoji_walls) {
    const struct sheet *sheet = drawing->sheet;
    const char *own_start = mark_in_file(sheet, ROLE_START);
    const char *own_goal = mark_in_file(sheet, ROLE_GOAL);
    drawing->start_text = own_start ? own_start : has_emoji_walls ? "🚩" : sheet_free_mark(sheet, ROLE_START);
    drawing->goal_text = own_goal ? own_goal : has_emoji_walls ? "🏁" : sheet_free_mark(sheet, ROLE_GOAL);
    /* The reader takes B for a goal as one of the pair A and B, so the start must be its partner. */
    const int a = sheet_find(sheet, "A");
    if (!own_start && own_goal && strcmp(own_goal, "B") == 0 && a >= 0 &&
        !symbol_is_kept(&sheet->symbols.items[a]))
        drawing->start_text = "A";
}

/* Many mazes use stars as walls. The reader takes them for a path only if they run unbroken from end to end
 * on one floor, and are not so many that they could be the walls. */
static bool stars_would_read_back(const struct drawing *drawing, size_t wall_count) {
    const maze *m = drawing->maze;
    const struct result *result = drawing->result;
    return m->sheet.star_is_free && result->outcome != MAZE_PARTIAL && !m->drawn.layer && !m->drawn.prices &&
           !m->required.count && !drawing->shows_explored && !puzzle_has_objectives(&m->puzzle) &&
           !puzzle_changes_moves(&m->puzzle) && !m->puzzle.other_starts.count &&
           (m->sheet.layout == RULED ||
            MAX(path_steps(&result->path), result->cheapest.count) <= wall_count + 1);
}

static void choose_symbols(struct drawing *drawing) {
    const struct sheet *sheet = drawing->sheet;
    const struct symbol wall = sheet->wall >= 0 ? sheet->symbols.items[sheet->wall] : (struct symbol){0};
    const bool has_emoji_walls = is_emoji(wall.text, strlen(wall.text));
    choose_marks(drawing, has_emoji_walls);
    if (has_emoji_walls && strcmp(wall.text, PATH_EMOJI) != 0 && sheet->floor >= 0 &&
        strcmp(sheet->symbols.items[sheet->floor].text, PATH_EMOJI) != 0)
        drawing->path_text = PATH_EMOJI;
    else if (stars_would_read_back(drawing, wall.count))
        drawing->path_text = PATH_STAR;
    else
        drawing->path_text = PATH_BULLET;
}

/* The digit, plain or raised, that a symbol is if it also costs that much; otherwise 0. */
static int digit_of(const struct symbol *symbol) {
    for (int digit = 1; digit <= 9; digit++)
        if (symbol->cost == digit && (strcmp(symbol->text, raised_digit(digit)) == 0 ||
                                      (symbol->text[0] == '0' + digit && !symbol->text[1])))
            return digit;
    return 0;
}

/* Off the path, a symbol loses any trace of an earlier path or mark. On the path, it is replaced only if that
 * hides neither a cost nor a meaning that an option gives it. */
static void choose_glyphs(struct drawing *drawing, size_t index) {
    static const char digits[][2] = {"1", "2", "3", "4", "5", "6", "7", "8", "9"};
    const struct sheet *sheet = drawing->sheet;
    const struct symbol *symbol = &sheet->symbols.items[index];
    const int digit = digit_of(symbol);

    struct glyph off_path = {symbol->text, symbol->role == ROLE_WALL ? WALL_INK : PLAIN_INK};
    if (symbol_is_kept(symbol)) {
        drawing->off_path_glyphs[index] = off_path;
        drawing->on_path_glyphs[index] = (struct glyph){symbol->text, PATH_INK};
        return;
    }
    if (digit)
        off_path.text = digits[digit - 1];
    else if (symbol->role >= ROLE_PATH && symbol->cost == 1 && sheet->floor >= 0)
        off_path.text = sheet->symbols.items[sheet->floor].text;
    drawing->off_path_glyphs[index] = off_path;

    struct glyph on_path = {symbol->text, PATH_INK};
    if (digit && drawing->maze->drawn.prices)
        on_path.text = raised_digit(digit);
    else if (symbol->cost == 1)
        on_path.text = drawing->path_text;
    drawing->on_path_glyphs[index] = on_path;
}

struct glyph glyph_if_special(const struct drawing *drawing, node_id node, uint8_t symbol) {
    const struct symbol *own = &drawing->sheet->symbols.items[symbol];
    const struct problem *problem = &drawing->result->problem;
    struct glyph glyph = drawing->on_path_glyphs[symbol];
    const bool is_start = node_set_has(problem->starts, node);
    if (!is_start && !node_set_has(problem->goals, node))
        return (struct glyph){strcmp(glyph.text, PATH_BULLET) == 0 ? PATH_TWICE : glyph.text, glyph.ink};
    const enum ink ink = is_start ? START_INK : GOAL_INK;
    if (own->role == (is_start ? ROLE_START : ROLE_GOAL) || symbol_is_kept(own))
        return (struct glyph){own->text, ink};
    /* A second mark of the start would not read back. */
    const char *mark = !is_start                       ? drawing->goal_text
                       : node == drawing->marked_start ? drawing->start_text
                                                       : NULL;
    if (!mark && !bit_at(drawing->on_path, node))
        glyph = drawing->off_path_glyphs[symbol];
    return (struct glyph){mark && drawing->marks_ends ? mark : glyph.text, ink};
}

struct glyph glyph_if_explored(const struct drawing *drawing, node_id node, uint8_t symbol) {
    assert(drawing->shows_explored);
    const struct scene *scene = &drawing->scene;
    const size_t bin = bin_index(scene, bin_of_node(scene, node));
    const enum palette_color color = bin_color(scene, &scene->panels[0], bin, scene->last_frame);
    const bool is_explored = color >= FIRST_FORWARD; /* so is one that was abandoned */
    struct glyph glyph = drawing->off_path_glyphs[symbol];
    if (is_explored && grid_price(&drawing->maze->drawn, node) == 1 &&
        !symbol_is_kept(&drawing->sheet->symbols.items[symbol]))
        glyph.text = EXPLORED_RING;
    if (is_explored || color == FRONTIER_COLOR)
        glyph.ink = (enum ink)(FIRST_SCENE_INK + color);
    return glyph;
}

void change_ink(struct drawing *drawing, enum ink ink) {
    static const char *const colors[] = {
        [PLAIN_INK] = "\033[0m",         /* the terminal's own style */
        [PATH_INK] = "\033[0;1;36m",     /* bold cyan */
        [START_INK] = "\033[0;1;37;44m", /* bold white on blue */
        [GOAL_INK] = "\033[0;1;37;42m",  /* bold white on green */
        [WALL_INK] = "\033[0;2m",        /* faint */
    };
    drawing->ink = ink;
    if (ink < FIRST_SCENE_INK)
        out_text(&drawing->writer->out, colors[ink]);
    else
        out_format(&drawing->writer->out, "\033[0;30;48;5;%um", terminal_color(ink - FIRST_SCENE_INK));
}

static void mark_special(const struct drawing *drawing, node_id node) {
    const maze *m = drawing->maze;
    const maze_point at = point_of_node(m, node);
    set_bit(drawing->is_special, node);
    set_bit(drawing->has_special, (size_t)at.z * (size_t)m->grid.height + (size_t)at.y);
}

static void mark_path(const struct drawing *drawing) {
    const struct result *result = drawing->result;
    if (!result->stops.count) /* only an errand makes a path cross itself */
        path_mark(&result->path, result->problem.space, drawing->on_path);
    for (struct path_walk walk = result_walk(result); result->stops.count && walk_next(&walk);) {
        if (bit_at(drawing->on_path, walk.node))
            mark_special(drawing, walk.node);
        set_bit(drawing->on_path, walk.node);
    }
    for (size_t i = 0; i < result->cheapest.count; i++)
        set_bit(drawing->on_path, result->cheapest.items[i]);
}

static void mark_ends(struct drawing *drawing) {
    const maze *m = drawing->maze;
    const struct problem *problem = &drawing->result->problem;
    for (size_t i = 0; i < problem->starts.count; i++)
        mark_special(drawing, problem->starts.items[i]);
    /* With --nearest a goal may be in a wall, and a mark there would read back as an opening. */
    for (size_t i = 0; i < problem->goals.count; i++)
        if (grid_is_open(&m->drawn, problem->goals.items[i]))
            mark_special(drawing, problem->goals.items[i]);
    drawing->marked_start = problem->starts.count > 1 ? m->start : problem->starts.items[0];
    drawing->marks_ends =
        marks_lose_nothing(m, drawing->marked_start, problem->goals.items, problem->goals.count);
}

bool drawing_begin(struct drawing *drawing, maze_writer *writer, const struct report *report) {
    assert(report->result);
    const maze *m = report->maze;
    *drawing = (struct drawing){.writer = writer,
                                .maze = m,
                                .result = report->result,
                                .sheet = m->differs_from_sheet ? respell(m, &writer->scratch) : &m->sheet,
                                .shows_explored = writer->shows_explored};
    drawing->on_path = grid_new_bitmap(&m->grid, &writer->scratch);
    drawing->is_special = grid_new_bitmap(&m->grid, &writer->scratch);
    drawing->has_special = pool_zeroed(&writer->scratch, (size_t)m->sheet.height / 8 + 1, 1);
    if (!drawing->sheet || !drawing->on_path || !drawing->is_special || !drawing->has_special)
        return false;
    if (drawing->shows_explored) {
        if (!scene_build(&drawing->scene, writer, report, TEXT))
            return false;
        drawing->result = drawing->scene.panels[0].result; /* the path that goes with the explored cells */
    }
    mark_path(drawing);
    mark_ends(drawing);
    choose_symbols(drawing);
    for (size_t i = 0; i < drawing->sheet->symbols.count; i++)
        choose_glyphs(drawing, i);
    return true;
}
