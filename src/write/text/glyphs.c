/* Chooses what each cell shows in the maze format. The drawing must read back as the same maze, so it keeps
 * the file's own symbols where it can, erases any earlier path, and never hides a cost. */
#include "write/text/glyphs.h"

#include <math.h>

/* ---- A new sheet for an edited maze ----
 *
 * If a maze has been edited, or came from an array, its sheet no longer gives the symbol of every cell. */

struct speller {
    const maze *maze;
    struct sheet *sheet;
    bool has_unspelt_cost;
};

/* Returns the index of a new symbol, or -1 if the sheet is full or already gives that text a meaning. */
static int add_symbol(struct sheet *sheet, char text, enum role role, double cost) {
    if (sheet->symbols.count == MOST_SYMBOLS || sheet_find(sheet, (const char[]){text, '\0'}) >= 0)
        return -1;
    sheet->symbols.items[sheet->symbols.count] =
        (struct symbol){{text}, .count = 1, .role = role, .cost = cost};
    return (int)sheet->symbols.count++;
}

/* Finds or adds a symbol for floor of this price. Returns -1 if there can be none. */
static int symbol_for_floor(struct sheet *sheet, double price) {
    if (price == 1 && sheet->floor >= 0)
        return sheet->floor;
    for (size_t i = 0; i < sheet->symbols.count; i++) {
        const struct symbol *symbol = &sheet->symbols.items[i];
        if (symbol->count && symbol->role == ROLE_FLOOR && symbol->cost == price && !symbol_is_kept(symbol))
            return (int)i;
    }
    /* If the maze uses 0 for floor, the reader would not take other digits for costs. */
    const int zero = sheet_find(sheet, "0");
    const bool is_digit =
        price <= 9 && price == floor(price) && (zero < 0 || sheet->symbols.items[zero].role == ROLE_WALL);
    return is_digit && !sheet->has_numbers ? add_symbol(sheet, (char)('0' + (int)price), ROLE_FLOOR, price)
                                           : -1;
}

static uint8_t spell_cell(struct speller *speller, node_id cell) {
    const maze *m = speller->maze;
    struct sheet *sheet = speller->sheet;
    const uint8_t own = symbol_of_node(m, cell);
    const struct symbol *symbol = &sheet->symbols.items[own];
    if (!is_drawn_open(m, cell))
        return symbol->role == ROLE_WALL ? own : (uint8_t)sheet->wall;
    const double price = grid_price(&m->drawn, cell);
    if (symbol->role >= ROLE_FLOOR && (symbol->cost == price || symbol_is_kept(symbol)))
        return own;
    const int other = symbol_for_floor(sheet, price);
    speller->has_unspelt_cost |= other < 0;
    return (uint8_t)(other >= 0 ? other : MAX(sheet->floor, SPACE_SYMBOL));
}

/* Turns the sheet into a table, in which each cell of plain floor is its cost, and each wall or cell of the
 * margin is a #. */
static bool make_table(const maze *m, struct sheet *sheet, struct pool *pool) {
    if (m->grid.layer)
        return FAIL(pool->error, MAZE_BAD_OPTION,
                    "floors cannot be drawn in text with costs that are no digits; use a picture");
    sheet->has_numbers = true;
    sheet->separator = sheet->layout == TABULAR ? sheet->separator : ",";
    sheet->layout = TABULAR;
    for (struct symbol *symbol = sheet->symbols.items; symbol != LIST_END(&sheet->symbols); symbol++) {
        symbol->is_any_number = true;
        if (symbol->role == ROLE_WALL)
            memcpy(symbol->text, "#", sizeof "#");
        else if (symbol->role < ROLE_START)
            symbol->role = ROLE_FLOOR;
    }
    for (int32_t y = 0; y < sheet->height; y++)
        for (int32_t x = 0; x < sheet->width; x++)
            if (!grid_is_open(&m->drawn, grid_row(&m->drawn, y) + (node_id)x))
                sheet_row(sheet, y)[x] = (uint8_t)sheet->wall;
    return true;
}

/* Makes a sheet that gives the symbol of every cell as it now is. The sheet keeps the maze's own symbols and
 * layout, but becomes a table if some cost has no symbol and is not a digit. Returns NULL if it has set the
 * pool's error. */
static const struct sheet *respell(const maze *m, struct pool *pool) {
    assert(!m->grid.east);
    struct sheet *sheet = pool_alloc(pool, 1, sizeof *sheet);
    struct symbol *symbols = pool_alloc(pool, MOST_SYMBOLS, sizeof *symbols);
    const size_t stride = (size_t)m->sheet.width + sizeof(uint64_t); /* a drawing reads that far past a row */
    uint8_t *cells = pool_zeroed(pool, stride, (size_t)m->sheet.height);
    if (!sheet || !symbols || !cells)
        return NULL;
    *sheet = m->sheet;
    sheet->symbols.items = memcpy(symbols, m->sheet.symbols.items, m->sheet.symbols.count * sizeof *symbols);
    sheet->cells = cells;
    sheet->stride = stride;
    if (sheet->wall < 0)
        sheet->wall = add_symbol(sheet, '#', ROLE_WALL, 1);
    if (sheet->wall < 0) {
        message_set(pool->error, MAZE_BAD_OPTION, NOWHERE,
                    "this maze has no symbol to draw a wall with; use --format=tiles");
        return NULL;
    }
    struct speller speller = {m, sheet, false};
    for (int32_t y = 0; y < sheet->height; y++)
        for (int32_t x = 0; x < sheet->width; x++)
            sheet_row(sheet, y)[x] = spell_cell(&speller, grid_row(&m->drawn, y) + (node_id)x);
    return (!speller.has_unspelt_cost && !sheet->has_numbers) || make_table(m, sheet, pool) ? sheet : NULL;
}

/* ---- Glyphs ---- */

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
    /* The reader takes B for a goal only if the start is A. */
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
    const bool is_puzzle = m->required.count || puzzle_has_objectives(&m->puzzle) ||
                           puzzle_changes_moves(&m->puzzle) || m->puzzle.other_starts.count;
    const bool runs_unbroken = result->outcome != MAZE_PARTIAL && !m->drawn.layer && !m->drawn.prices &&
                               !drawing->shows_explored && !is_puzzle;
    const size_t stars = MAX(path_steps(&result->path), result->cheapest.count);
    const bool could_be_walls = m->sheet.layout != RULED && stars > wall_count + 1;
    return m->sheet.star_is_free && runs_unbroken && !could_be_walls;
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

/* If a symbol is a digit, plain or raised, and costs as much as that digit says, returns the digit. Otherwise
 * returns 0. */
static int digit_of(const struct symbol *symbol) {
    for (int digit = 1; digit <= 9; digit++)
        if (symbol->cost == digit && (strcmp(symbol->text, raised_digit(digit)) == 0 ||
                                      (symbol->text[0] == '0' + digit && !symbol->text[1])))
            return digit;
    return 0;
}

/* Chooses a symbol's two glyphs. Off the path, a symbol that stood for an earlier path or mark becomes floor.
 * On the path, a symbol is replaced only if that hides neither a cost nor a meaning that an
 * option gave it. */
static void choose_glyphs(struct drawing *drawing, size_t index) {
    static const char digits[][2] = {"1", "2", "3", "4", "5", "6", "7", "8", "9"};
    const struct sheet *sheet = drawing->sheet;
    const struct symbol *symbol = &sheet->symbols.items[index];
    const int digit = digit_of(symbol);

    struct glyph off_path = {symbol->text, symbol->role == ROLE_WALL ? WALL_STYLE : PLAIN_STYLE};
    if (symbol_is_kept(symbol)) {
        drawing->off_path_glyphs[index] = off_path;
        drawing->on_path_glyphs[index] = (struct glyph){symbol->text, PATH_STYLE};
        return;
    }
    if (digit)
        off_path.text = digits[digit - 1];
    else if (symbol->role >= ROLE_PATH && symbol->cost == 1 && sheet->floor >= 0)
        off_path.text = sheet->symbols.items[sheet->floor].text;
    drawing->off_path_glyphs[index] = off_path;

    struct glyph on_path = {symbol->text, PATH_STYLE};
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
        return (struct glyph){strcmp(glyph.text, PATH_BULLET) == 0 ? PATH_TWICE : glyph.text, glyph.style};
    const enum text_style style = is_start ? START_STYLE : GOAL_STYLE;
    if (own->role == (is_start ? ROLE_START : ROLE_GOAL) || symbol_is_kept(own))
        return (struct glyph){own->text, style};
    /* A second mark of the start would not read back. */
    const char *mark = !is_start                       ? drawing->goal_text
                       : node == drawing->marked_start ? drawing->start_text
                                                       : NULL;
    if (!mark && !bit_at(drawing->on_path, node))
        glyph = drawing->off_path_glyphs[symbol];
    return (struct glyph){mark && drawing->marks_ends ? mark : glyph.text, style};
}

struct glyph glyph_if_explored(const struct drawing *drawing, node_id node, uint8_t symbol) {
    assert(drawing->shows_explored);
    const struct scene *scene = &drawing->scene;
    const size_t bin = bin_index(scene, bin_of_node(scene, node));
    uint8_t color = 0;
    bin_colors(scene, &scene->panels[0], bin, 1, scene->last_frame, &color);
    const bool is_explored = is_explored_color(color);
    struct glyph glyph = drawing->off_path_glyphs[symbol];
    if (is_explored && grid_price(&drawing->maze->drawn, node) == 1 &&
        !symbol_is_kept(&drawing->sheet->symbols.items[symbol]))
        glyph.text = EXPLORED_RING;
    if (is_explored || color == FRONTIER_COLOR)
        glyph.style = (enum text_style)(FIRST_SCENE_STYLE + color);
    return glyph;
}

void change_style(struct drawing *drawing, enum text_style style) {
    static const char *const colors[] = {
        [PLAIN_STYLE] = "\033[0m",         /* the terminal's own style */
        [PATH_STYLE] = "\033[0;1;36m",     /* bold cyan */
        [START_STYLE] = "\033[0;1;37;42m", /* bold white on green */
        [GOAL_STYLE] = "\033[0;1;37;41m",  /* bold white on red */
        [WALL_STYLE] = "\033[0;2m",        /* faint */
    };
    drawing->style = style;
    if (style < FIRST_SCENE_STYLE)
        out_text(&drawing->writer->out, colors[style]);
    else
        out_format(&drawing->writer->out, "\033[0;30;48;5;%um", terminal_color(style - FIRST_SCENE_STYLE));
}

/* ---- Setting up a drawing ---- */

static void mark_special(const struct drawing *drawing, node_id node) {
    const maze *m = drawing->maze;
    const maze_point at = point_of_node(m, node);
    set_bit(drawing->is_special, node);
    set_bit(drawing->has_special, (size_t)at.z * (size_t)m->grid.height + (size_t)at.y);
}

static void mark_path(const struct drawing *drawing) {
    const struct result *result = drawing->result;
    if (!result->stops.count) /* only objectives make a path cross itself */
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
