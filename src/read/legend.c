/* Decides what each symbol of a sheet means: first by the user's flags, then as a mark, a drawn path or a
 * cost, and last as one of the two symbols that fill the maze. Any symbol left over is an error. */
#include "read/legend.h"

#include <stdio.h>

/* A flag lists characters. In a table, whose symbols may be longer, it may instead be one whole symbol, or
 * several with commas between. */
static bool is_listed(const struct sheet *sheet, const char *list, const struct symbol *symbol) {
    const char *text = symbol->text;
    if (!list || sheet_find(sheet, list) >= 0)
        return list && is(symbol, list);
    if (!strchr(list, ',') || sheet_find(sheet, ",") >= 0)
        return count_characters((struct line){text, strlen(text)}) == 1 && strstr(list, text);
    for (const char *item = list;; item++) {
        const size_t size = strcspn(item, ",");
        if (size == strlen(text) && memcmp(item, text, size) == 0)
            return true;
        item += size;
        if (!*item)
            return false;
    }
}

static bool names(const struct given_end *end, const struct symbol *symbol) {
    return end->text && !end->dimensions && is(symbol, end->text);
}

static void apply_flags(const struct sheet *sheet, const maze_reader *options) {
    EACH_SYMBOL (symbol, sheet) {
        symbol->is_required = is_listed(sheet, options->required, symbol);
        if (symbol->is_required || is_listed(sheet, options->open, symbol))
            symbol->role = ROLE_FLOOR;
        for (size_t i = 0; i < options->costs.count; i++) {
            if (is(symbol, options->costs.items[i].symbol)) {
                const enum role usual = symbol_usual_role(symbol->text);
                symbol->role = usual != ROLE_UNKNOWN && symbol->count == 1 ? usual : ROLE_FLOOR;
                symbol->cost = options->costs.items[i].cost;
            }
        }
        if (is_listed(sheet, options->walls, symbol))
            symbol->role = ROLE_WALL;
        if (names(&options->start, symbol))
            symbol->role = ROLE_START;
        for (size_t i = 0; i < options->goals.count; i++)
            if (names(&options->goals.items[i], symbol))
                symbol->role = ROLE_GOAL;
    }
}

static void find_marks(const struct sheet *sheet, const maze_reader *options) {
    /* A mark that the flags overrule is drawn over like an old path. */
    const enum role start = options->start.text ? ROLE_PATH : ROLE_START;
    const enum role goal = options->goals.count ? ROLE_PATH : ROLE_GOAL;
    if (find(sheet, "%") && find(sheet, "P") && find(sheet, " ") && !find(sheet, "#")) { /* Pac-Man */
        const bool dots_are_goals = find(sheet, ".") && !find(sheet, "E");
        if (dots_are_goals && goal == ROLE_GOAL)
            assign(sheet, ".", ROLE_GOAL);
        if (find(sheet, ".") || find(sheet, "E"))
            assign(sheet, "G", ROLE_FLOOR);
        assign(sheet, "o", ROLE_FLOOR);
    }
    if (find(sheet, "A"))
        assign(sheet, "B", goal);
    EACH_SYMBOL (symbol, sheet) {
        if (!is_undecided(symbol) || (fills_border(sheet, symbol) && is_letter((uint8_t)symbol->text[0])))
            continue;
        const enum role usual = symbol_usual_role(symbol->text);
        symbol->role = usual == ROLE_START ? start : usual == ROLE_GOAL ? goal : usual;
        for (int digit = 1; digit <= 9; digit++)
            if (is(symbol, raised_digit(digit)))
                symbol->cost = digit;
    }
}

static bool is_on_path(const struct sheet *sheet, int32_t x, int32_t y, const struct symbol *drawn) {
    if (x < 0 || y < 0 || x >= sheet->width || y >= sheet->height)
        return false;
    const struct symbol *symbol = &sheet->symbols.items[sheet_row(sheet, y)[x]];
    return symbol == drawn || symbol->role >= ROLE_PATH;
}

/* Each cell of a drawn path has another, or an end, both before and after it. */
static bool forms_a_path(const struct sheet *sheet, const struct symbol *drawn) {
    if (!sheet->cells || !(commonest(sheet, ROLE_START) || commonest(sheet, ROLE_PATH)))
        return false;
    for (int32_t y = 0; y < sheet->height; y++) {
        for (int32_t x = 0; x < sheet->width; x++) {
            if (&sheet->symbols.items[sheet_row(sheet, y)[x]] != drawn)
                continue;
            int near = 0;
            for (int32_t i = 0; i < 9; i++)
                near += is_on_path(sheet, x + i % 3 - 1, y + i / 3 - 1, drawn);
            if (near < 3)
                return false;
        }
    }
    return true;
}

static void find_drawn_path(const struct sheet *sheet) {
    struct symbol *star = find_undecided(sheet, PATH_STAR);
    bool has_solid_wall = false;
    bool outnumbered = false;
    EACH_SYMBOL (wall, sheet) {
        has_solid_wall |= wall->count && symbol_wallness(wall->text) == SOLID;
        outnumbered |= star && wall->count >= star->count && symbol_wallness(wall->text) > STAR;
    }
    if (outnumbered && forms_a_path(sheet, star))
        star->role = ROLE_PATH;
    if (has_solid_wall)
        assign(sheet, PATH_EMOJI, ROLE_PATH);
}

static bool parse_cost(const struct symbol *symbol, double *cost) {
    return is_number((struct line){symbol->text, strlen(symbol->text)}, cost) && is_cost(*cost);
}

static void find_costs(const struct sheet *sheet) {
    const struct symbol *zero = find(sheet, "0");
    if (zero && zero->role != ROLE_WALL)
        return;
    /* A drawn path may have covered every 0 of a 0/1 grid. */
    size_t undecided = 0;
    EACH_SYMBOL (symbol, sheet)
        undecided += is_undecided(symbol);
    if (!zero && undecided == 1 && find_undecided(sheet, "1") &&
        (find(sheet, PATH_STAR) || find(sheet, PATH_BULLET))) {
        assign(sheet, "1", ROLE_WALL);
        return;
    }
    EACH_SYMBOL (symbol, sheet) {
        double cost = 0;
        if (is_undecided(symbol) && parse_cost(symbol, &cost)) {
            symbol->role = ROLE_FLOOR;
            symbol->cost = cost;
        }
    }
}

static bool comes_before(struct place a, struct place b) {
    return a.line != b.line ? a.line < b.line : a.column < b.column;
}

static bool refuse_leftovers(const struct reading *reading) {
    const struct sheet *sheet = &reading->maze->sheet;
    const struct symbol *first = NULL;
    EACH_SYMBOL (symbol, sheet)
        if (is_undecided(symbol) && (!first || comes_before(symbol->places[0], first->places[0])))
            first = symbol;
    if (!first)
        return true;
    struct line rest = {first->text, strlen(first->text)};
    double number = 0;
    const bool is_numeric = take_number(&rest, &number) && rest.size == 0;
    if (is_numeric && number != 0 && !is_cost(number))
        return FAIL_AT(
            reading->error, first->places[0],
            "'%s' cannot be a cost, which must be from %g to %g; if it is a symbol, say what it is "
            "with --walls, --open or --cost",
            first->text, 1 / MOST_COST, MOST_COST);
    const bool is_numeral = is_digit((uint8_t)first->text[0]) && find(sheet, "0");
    return FAIL_AT(reading->error, first->places[0],
                   "unknown symbol '%s'%s; say what it is with --walls, --open, --cost, --start or --goal",
                   first->text, is_numeral ? " (digits are costs only where no 0 is floor)" : "");
}

static bool warn_of_doubts(struct reading *reading) {
    const struct sheet *sheet = &reading->maze->sheet;
    const maze_reader *options = reading->options;
    const struct symbol *goal = commonest(sheet, ROLE_GOAL);
    EACH_SYMBOL (other, sheet)
        if (!options->goals.count && other->count && other->role == ROLE_GOAL && other != goal)
            return warn(reading, other->places[0],
                        "both '%s' and '%s' are taken for goals; --goal names just one", goal->text,
                        other->text);
    const struct symbol *one = find(sheet, "1");
    if (one && !options->walls && !options->open && !commonest(sheet, ROLE_WALL) &&
        fills_border(sheet, one) && (find(sheet, " ") || find(sheet, ".")))
        return warn(reading, one->places[0],
                    "taking '1' for a cost, as there is no 0; if it is the wall, use --walls=1");
    return true;
}

static bool explain_role(struct reading *reading, enum role role, const char *noun) {
    char list[200] = "";
    EACH_SYMBOL (symbol, &reading->maze->sheet) {
        const size_t used = strlen(list);
        if (symbol->count && symbol->role == role && symbol->cost == 1)
            snprintf(list + used, sizeof list - used, " '%s'", symbol->text);
        else if (symbol->count && symbol->role == role)
            snprintf(list + used, sizeof list - used, " '%s'=%g", symbol->text, symbol->cost);
    }
    const char *why = reading->options->walls ? " (as --walls says)"
                                              : " (the most wall-like of the symbols that fill the maze)";
    return !*list || explain(reading, "%s:%s%s", noun, list, role == ROLE_WALL ? why : "");
}

static int index_of(const struct sheet *sheet, const struct symbol *symbol) {
    return symbol ? (int)(symbol - sheet->symbols.items) : -1;
}

static void choose_main_symbols(struct sheet *sheet) {
    const struct symbol *wall = commonest(sheet, ROLE_WALL);
    const struct symbol *star = find(sheet, PATH_STAR);
    const struct symbol *floor = NULL;
    EACH_SYMBOL (symbol, sheet)
        if (symbol->role == ROLE_FLOOR && symbol->cost == 1 && !symbol->is_required &&
            symbol->count > (floor ? floor->count : 0))
            floor = symbol;
    sheet->wall = index_of(sheet, wall);
    sheet->floor = index_of(sheet, floor);
    sheet->star_is_free = sheet->layout == RULED ? !star
                                                 : wall && symbol_wallness(wall->text) > STAR &&
                                                       (!star || (star->role == ROLE_PATH && floor));
}

bool legend_infer(struct reading *reading) {
    struct sheet *sheet = &reading->maze->sheet;
    apply_flags(sheet, reading->options);
    EACH_SYMBOL (symbol, sheet)
        if (symbol->is_required && symbol->role == ROLE_WALL)
            return FAIL(reading->error, MAZE_BAD_OPTION, "'%s' cannot be in both --require and --walls",
                        symbol->text);
    find_marks(sheet, reading->options);
    find_drawn_path(sheet);
    find_costs(sheet);
    if (sheet->layout == RULED) /* its walls are not cells */
        assign(sheet, " ", ROLE_FLOOR);
    if ((sheet->layout != RULED && !find_fillers(reading)) || !refuse_leftovers(reading))
        return false;
    /* Spaces that only pad rows are floor if nothing else is. */
    struct symbol *space = &sheet->symbols.items[SPACE_SYMBOL];
    if (space->role == ROLE_UNKNOWN && !commonest(sheet, ROLE_FLOOR))
        space->role = ROLE_FLOOR;
    choose_main_symbols(sheet);
    return warn_of_doubts(reading) && explain_role(reading, ROLE_WALL, "wall") &&
           explain_role(reading, ROLE_FLOOR, "floor") &&
           explain_role(reading, ROLE_PATH, "drawn on the floor");
}
