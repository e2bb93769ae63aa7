/* Infers the legend, which says what each symbol of a sheet means. The rules run in order of authority,
 * and each but the first decides only symbols that are still undecided: the user's options, a puzzle's
 * symbols, marks, a drawn path, costs, and last the two main symbols. A symbol that is then left over is
 * an error. */
#include "read/cells/cells.h"
#include "read/cells/symbols.h"
#include "read/puzzle.h"
#include "read/text/text.h"

#include <stdio.h>

/* Options and marks */

static bool names_symbol(const struct given_end *end, const struct symbol *symbol) {
    return end->text && !end->dimensions && has_text(symbol, end->text);
}

static void apply_options(struct sheet *sheet, const maze_reader *options) {
    EACH_SYMBOL (symbol, sheet) {
        symbol->uses = symbol_is_listed(sheet, options->required, symbol->text) ? IS_REQUIRED : 0;
        if (symbol->uses || symbol_is_listed(sheet, options->open, symbol->text))
            symbol->role = ROLE_FLOOR;
        /* A symbol that no cell holds must not give the grid prices. Spaces that pad a row are not counted.
         */
        const bool may_occur = symbol->count || has_text(symbol, " ");
        for (size_t i = 0; may_occur && i < options->costs.count; i++) {
            if (has_text(symbol, options->costs.items[i].symbol)) {
                /* An S or E that --cost names still marks an end if only one cell holds that letter.
                 * Otherwise the letter is a kind of terrain. */
                const enum role usual = symbol_usual_role(symbol->text);
                symbol->role = usual != ROLE_UNKNOWN && symbol->count == 1 ? usual : ROLE_FLOOR;
                symbol->cost = options->costs.items[i].cost;
            }
        }
        if (symbol_is_listed(sheet, options->walls, symbol->text))
            symbol->role = ROLE_WALL;
        for (size_t i = 0; i < options->goals.count; i++)
            if (names_symbol(&options->goals.items[i], symbol))
                symbol->role = ROLE_GOAL;
        if (names_symbol(&options->start, symbol)) {
            symbol->uses |=
                symbol->role == ROLE_GOAL && symbol_is_named(&options->goals, symbol->text) ? IS_HOME : 0;
            symbol->role = ROLE_START;
        }
    }
}

/* In a Pac-Man layout % is the wall and P the start. The dots are goals, unless there is an E or the options
 * give the goals. Ghosts (G) and capsules (o) are floor, though a G is the goal if nothing else could be. */
static void assign_pac_man_marks(struct sheet *sheet, const maze_reader *options) {
    if (!find_symbol(sheet, "%") || !find_symbol(sheet, "P") || !find_symbol(sheet, " ") ||
        find_symbol(sheet, "#"))
        return;
    if (!find_symbol(sheet, "E") && !options->goals.count)
        assign_role(sheet, ".", ROLE_GOAL);
    if (find_symbol(sheet, ".") || find_symbol(sheet, "E"))
        assign_role(sheet, "G", ROLE_FLOOR);
    assign_role(sheet, "o", ROLE_FLOOR);
}

static void assign_marks(struct sheet *sheet, const maze_reader *options) {
    /* A mark that the options overrule is treated like an old path, so it is floor and may be drawn over. */
    const enum role start = options->start.text ? ROLE_PATH : ROLE_START;
    const enum role goal = options->goals.count ? ROLE_PATH : ROLE_GOAL;
    assign_pac_man_marks(sheet, options);
    const struct symbol *a = find_symbol(sheet, "A");
    if (a && !a->fixture)
        assign_role(sheet, "B", goal);
    EACH_SYMBOL (symbol, sheet) {
        /* A letter that runs round the border is the wall, as T is for trees, and not a mark. */
        if (!is_undecided(symbol) || (fills_border(sheet, symbol) && is_letter((uint8_t)symbol->text[0])))
            continue;
        const enum role usual = symbol_usual_role(symbol->text);
        symbol->role = usual == ROLE_START ? start : usual == ROLE_GOAL ? goal : usual;
        for (int digit = 1; digit <= 9; digit++)
            if (has_text(symbol, raised_digit(digit)))
                symbol->cost = digit;
    }
}

/* Whether another symbol in --require usually marks the same end as this one. S and E have no rivals. */
static bool has_required_rival(const struct sheet *sheet, const struct symbol *mark) {
    EACH_SYMBOL (other, sheet)
        if (other != mark && other->count && other->uses & IS_REQUIRED &&
            symbol_usual_role(other->text) == symbol_usual_role(mark->text))
            return !has_text(mark, "S") && !has_text(mark, "E");
    return false;
}

/* A symbol in --require is floor, so that it may be any letter. But a lone mark is still an end if nothing
 * else gives that end. The start is taken off the list of required cells, because a maze with no goal may use
 * its required cells as goals. */
static void restore_required_marks(struct sheet *sheet, const maze_reader *options) {
    EACH_SYMBOL (symbol, sheet) {
        const enum role usual = symbol_usual_role(symbol->text);
        const bool is_given = usual == ROLE_START ? options->start.text != NULL : options->goals.count > 0;
        if (symbol->uses == IS_REQUIRED && !symbol->fixture && symbol->role == ROLE_FLOOR &&
            symbol->count == 1 && usual >= ROLE_START && !is_given && !commonest(sheet, usual) &&
            !has_required_rival(sheet, symbol))
            symbol->role = usual;
        if (symbol->role == ROLE_START)
            symbol->uses &= (uint8_t)~IS_REQUIRED;
    }
}

/* A path that an earlier run drew */

/* Stores whether the cells of a symbol join up as a drawn path does. Each cell of a path has another, or
 * an end, both before and after it, so the 3x3 cells around it hold at least three cells of the path.
 * Three rows are unpacked at a time, and each new row replaces the oldest. */
static bool check_for_path(struct reading *reading, const struct symbol *drawn, bool *is_path) {
    const struct sheet *sheet = &reading->maze->sheet;
    const size_t width = (size_t)sheet->width;
    const size_t stride = 1 + width + ROW_SLACK;
    const uint8_t own = (uint8_t)(drawn - sheet->symbols.items);
    uint8_t *rows = pool_zeroed(&reading->scratch, 3, stride); /* each begins with a space */
    struct row_cursor cursor = {reading->cells.store, 0};
    *is_path = rows && (commonest(sheet, ROLE_START) || commonest(sheet, ROLE_PATH));
    for (size_t below = 0; *is_path && below <= (size_t)sheet->height; below++) {
        uint8_t *next = rows + below % 3 * stride + 1;
        if (below < (size_t)sheet->height)
            cells_unpack_row(reading, &cursor, below, next);
        else
            memset(next, SPACE_SYMBOL, width);
        next[width] = SPACE_SYMBOL;
        const uint8_t *row = rows + (below + 2) % 3 * stride + 1;
        for (const uint8_t *at = row; (at = memchr(at, own, width - (size_t)(at - row))); at++) {
            int near = 0;
            for (size_t i = 0; i < 9; i++) {
                const uint8_t symbol = rows[i / 3 * stride + (size_t)(at - row) + i % 3];
                near += symbol == own ||
                        (symbol != SPACE_SYMBOL && sheet->symbols.items[symbol].role >= ROLE_PATH);
            }
            *is_path &= near >= 3;
        }
    }
    return rows != NULL;
}

/* Stars may be walls or a path. They are a path if they join up, and some symbol that looks more like a wall
 * is at least as common. */
static bool assign_drawn_path(struct reading *reading) {
    struct sheet *sheet = &reading->maze->sheet;
    struct symbol *star = find_undecided(sheet, PATH_STAR);
    bool has_solid_wall = false;
    bool outnumbered = false;
    bool is_path = false;
    EACH_SYMBOL (wall, sheet) {
        has_solid_wall |= wall->count && symbol_wall_rank(wall->text) == RANK_SOLID;
        outnumbered |= star && wall->count >= star->count && symbol_wall_rank(wall->text) > RANK_STAR;
    }
    if (outnumbered && !check_for_path(reading, star, &is_path))
        return false;
    if (is_path)
        star->role = ROLE_PATH;
    if (has_solid_wall)
        assign_role(sheet, PATH_EMOJI, ROLE_PATH);
    return true;
}

/* Costs */

static bool parse_cost(const struct symbol *symbol, double *cost) {
    return parse_finite(slice_of(symbol->text), cost) && is_cost(*cost);
}

static bool is_infinite(const struct symbol *symbol) {
    return is_infinity(slice_of(symbol->text));
}

/* Whether an undecided symbol shows that the cells are costs, by being an infinity or a cost other than 1. */
static bool has_sign_of_costs(const struct sheet *sheet) {
    double cost = 0;
    EACH_SYMBOL (symbol, sheet)
        if (is_undecided(symbol) && (is_infinite(symbol) || (parse_cost(symbol, &cost) && cost != 1)))
            return true;
    return false;
}

/* A mark that the options overrule has the role of a path too, but this program did not draw it. */
static bool is_drawn_path(const struct symbol *symbol) {
    return symbol->count && symbol->role == ROLE_PATH && symbol_usual_role(symbol->text) < ROLE_START &&
           !has_text(symbol, "B");
}

/* Whether nothing in the maze could be a wall but a 1, and nothing shows that it has costs. */
static bool has_only_ones_for_walls(const struct sheet *sheet) {
    EACH_SYMBOL (symbol, sheet)
        if (symbol->count && !has_text(symbol, "1") &&
            (symbol->role == ROLE_WALL || symbol->cost != 1 ||
             (symbol->role == ROLE_UNKNOWN && symbol_wall_rank(symbol->text) >= UNRANKED)))
            return false;
    return find_undecided(sheet, "1") && !sheet->has_numbers;
}

/* Among numbers, a missing value could be a wall or the cheapest floor. The exception is a drawing of 1s
 * round empty fields. */
static void doubt_missing_values(struct reading *reading) {
    const struct sheet *sheet = &reading->maze->sheet;
    const struct symbol *missing = NULL;
    bool has_numbers = sheet->has_numbers;
    EACH_SYMBOL (symbol, sheet) {
        const struct slice text = {symbol->text, strlen(symbol->text)};
        double number = 0;
        has_numbers |= is_undecided(symbol) && parse_finite(text, &number);
        if (!missing && is_undecided(symbol) &&
            (has_text(symbol, " ") ? reading->has_empty_fields : is_missing(text)))
            missing = symbol;
    }
    if (missing && has_numbers)
        doubt(reading, missing->places[0],
              "a value is missing here; say --walls=nan if such cells are walls, "
              "or --cost=nan=1 if they can be entered at that cost%s",
              has_only_ones_for_walls(sheet) ? ", or --walls=1 if they are the floor between walls of 1"
                                             : "");
}

/* An infinity is a wall. Numbers are costs unless the maze has a 0 that may be floor, which shows that the
 * numbers stand for walls and floor. If --cost names 0, the numbers are still costs unless they are all 0
 * or 1. */
static void assign_costs(struct reading *reading) {
    struct sheet *sheet = &reading->maze->sheet;
    const maze_reader *options = reading->options;
    const struct symbol *zero = find_symbol(sheet, "0");
    const struct symbol *one = find_undecided(sheet, "1");
    const struct symbol *blank = find_undecided(sheet, " ");
    const bool are_costs =
        !zero || zero->role == ROLE_WALL || (symbol_has_given_cost(options, "0") && has_sign_of_costs(sheet));
    /* A cost of 1 would be no different from the floor, so in a maze that has another floor symbol, 1 is
     * the wall. A drawn path may have covered all of the other floor. */
    const bool has_floor = find_undecided(sheet, ".") ||
                           (blank && (!reading->has_empty_fields || (one && encloses(sheet, one, blank))));
    const bool has_covered_floor =
        !blank && (find_symbol(sheet, PATH_STAR) || find_symbol(sheet, PATH_BULLET));
    if (has_only_ones_for_walls(sheet) && (has_floor || has_covered_floor)) {
        assign_role(sheet, "1", ROLE_WALL);
        return;
    }
    doubt_missing_values(reading);
    if (are_costs && one && fills_border(sheet, one) && (blank || find_undecided(sheet, ".")) &&
        !options->walls && !options->open)
        doubt(reading, one->places[0],
              "1 runs round the border, so it could be the wall or a cost; say --walls=1 or --open=1");
    EACH_SYMBOL (symbol, sheet) {
        double cost = 0;
        if (is_undecided(symbol) && is_infinite(symbol)) {
            symbol->role = ROLE_WALL;
        } else if (are_costs && is_undecided(symbol) && parse_cost(symbol, &cost)) {
            symbol->role = ROLE_FLOOR;
            symbol->cost = cost;
        }
    }
}

/* The main symbols are the two that fill most of a maze. The more wall-like is the wall, and the other is
 * the floor. */

/* How likely a symbol is to be a main one; 0 if it cannot be. A ranked symbol scores its count. An unranked
 * one scores only if there is a lot of it, and then less than 1, so that any ranked symbol beats it. */
static double score_of(const struct sheet *sheet, const struct symbol *symbol) {
    enum { FEWEST_CELLS = 4 };
    const double least_share = 0.2; /* of the cells; a rarer symbol is more likely a mark or a typo */
    const double share = (double)symbol->count / ((double)sheet->width * sheet->height);
    const enum wall_rank rank = symbol_wall_rank(symbol->text);
    if (!is_undecided(symbol))
        return 0;
    if (rank == UNRANKED) {
        const bool is_plentiful = symbol->count >= FEWEST_CELLS && share >= least_share;
        return fills_border(sheet, symbol) || is_plentiful ? share / 2 : 0;
    }
    /* Space and dot are one floor, so where both occur the space scores for both. */
    if (has_text(symbol, ".") && find_undecided(sheet, " "))
        return 0;
    const struct symbol *dot = has_text(symbol, " ") ? find_undecided(sheet, ".") : NULL;
    return (double)(symbol->count + (dot ? dot->count : 0));
}

static struct symbol *best_scoring(const struct sheet *sheet, const struct symbol *other_than) {
    struct symbol *best = NULL;
    double most = 0;
    EACH_SYMBOL (symbol, sheet) {
        const double score = symbol == other_than ? 0 : score_of(sheet, symbol);
        if (score > most) {
            most = score;
            best = symbol;
        }
    }
    return best;
}

static bool is_more_wall_like(const struct symbol *a, const struct symbol *b) {
    const enum wall_rank rank = symbol_wall_rank(a->text);
    const enum wall_rank other = symbol_wall_rank(b->text);
    return rank != other ? rank > other : a->on_border > b->on_border;
}

/* A symbol that is left undecided will be reported as unknown, which is better than a wrong guess.
 * `by_elimination` says that an option has named the symbols of the opposite role. */
static bool is_too_doubtful(const struct sheet *sheet, const struct symbol *symbol, enum role role,
                            bool by_elimination) {
    const enum wall_rank rank = symbol_wall_rank(symbol->text);
    if (role == ROLE_WALL)
        return rank == UNRANKED && !by_elimination && !fills_border(sheet, symbol);
    if (rank == UNRANKED)
        return commonest(sheet, ROLE_FLOOR) || !commonest(sheet, ROLE_WALL);
    return rank >= RANK_CROSS && !by_elimination;
}

/* Makes the symbol the wall or the floor, unless that is too doubtful. */
static bool decide(struct reading *reading, struct symbol *symbol, enum role role) {
    struct sheet *sheet = &reading->maze->sheet;
    const maze_reader *options = reading->options;
    const enum wall_rank rank = symbol_wall_rank(symbol->text);
    const bool by_elimination = role == ROLE_WALL ? options->open != NULL : options->walls != NULL;
    if (is_too_doubtful(sheet, symbol, role, by_elimination))
        return true;
    symbol->role = role;
    if (rank == RANK_BLANK) {
        assign_role(sheet, " ", role);
        assign_role(sheet, ".", role);
    }
    return rank != UNRANKED || by_elimination ||
           warn(reading, symbol->places[0], "taking '%s' for %s; --walls and --open settle it", symbol->text,
                role == ROLE_WALL ? "the wall" : "the floor");
}

/* Decides the only candidate for a main symbol, from its rank and from which roles are already filled. */
static bool decide_alone(struct reading *reading, struct symbol *symbol, bool has_wall) {
    const enum wall_rank rank = symbol_wall_rank(symbol->text);
    const bool has_floor = commonest(&reading->maze->sheet, ROLE_FLOOR) || reading->padding;
    if (!has_wall && (rank >= RANK_CROSS || (has_floor && rank >= UNRANKED)))
        return decide(reading, symbol, ROLE_WALL);
    /* Beside a known wall and a known floor, a symbol that looks like a wall could be either. */
    if (has_floor && rank >= RANK_CROSS)
        return true;
    return decide(reading, symbol, ROLE_FLOOR);
}

static struct symbol *find_word(const struct sheet *sheet, const char *word) {
    EACH_SYMBOL (symbol, sheet)
        if (symbol->count && slice_is(slice_of(symbol->text), word))
            return symbol;
    return NULL;
}

/* True is the wall, as 1 is, unless an option or an outer wall of false says otherwise. */
static bool decide_booleans(struct reading *reading) {
    const struct sheet *sheet = &reading->maze->sheet;
    struct symbol *yes = find_word(sheet, "true");
    struct symbol *no = find_word(sheet, "false");
    const bool is_guess = yes && no && is_undecided(yes) && is_undecided(no) && encloses(sheet, no, yes);
    const bool is_inverted = is_guess || (yes && yes->role >= ROLE_FLOOR) || (no && no->role == ROLE_WALL);
    if (yes && is_undecided(yes))
        yes->role = is_inverted ? ROLE_FLOOR : ROLE_WALL;
    if (no && is_undecided(no))
        no->role = is_inverted ? ROLE_WALL : ROLE_FLOOR;
    return !is_guess ||
           warn(reading, no->places[0],
                "taking '%s' for the wall, as it runs round the border; --walls settles it", no->text);
}

/* Whether the only wall symbols so far are missing values, or letters that usually mark a goal, such as a T
 * that here means a trap. --walls may name just those, and leave the ordinary walls to be inferred. */
static bool has_only_stray_walls(const struct sheet *sheet) {
    EACH_SYMBOL (symbol, sheet)
        if (symbol->count && symbol->role == ROLE_WALL && !is_missing(slice_of(symbol->text)) &&
            (symbol_usual_role(symbol->text) != ROLE_GOAL || fills_border(sheet, symbol)))
            return false;
    return commonest(sheet, ROLE_WALL) != NULL;
}

static bool decide_most_common(struct reading *reading) {
    const struct sheet *sheet = &reading->maze->sheet;
    struct symbol *first = best_scoring(sheet, NULL);
    struct symbol *second = best_scoring(sheet, first);
    const bool has_wall = reading->options->walls || commonest(sheet, ROLE_WALL);
    if (!first)
        return true;
    if (!second)
        return decide_alone(reading, first, has_wall);
    struct symbol *wall = is_more_wall_like(first, second) ? first : second;
    if ((!has_wall || has_only_stray_walls(sheet)) && !decide(reading, wall, ROLE_WALL))
        return false;
    return decide(reading, wall == first ? second : first, ROLE_FLOOR);
}

static bool assign_wall_and_floor(struct reading *reading) {
    const struct sheet *sheet = &reading->maze->sheet;
    if (!decide_booleans(reading) || !decide_most_common(reading))
        return false;
    /* Beside walls that are words or letters, such as inf, a solid symbol is a wall too. */
    const struct symbol *wall = commonest(sheet, ROLE_WALL);
    EACH_SYMBOL (symbol, sheet)
        if (is_undecided(symbol) && symbol_wall_rank(symbol->text) == RANK_SOLID && wall &&
            symbol_wall_rank(wall->text) == UNRANKED)
            symbol->role = ROLE_WALL;
    return true;
}

/* Reporting what is left over */

/* In a grid of bits, two other numbers that each occur once are usually its ends. Stores those two, with
 * the lower first, and returns whether there are just two. */
static bool find_numbered_ends(const struct sheet *sheet, const struct symbol *ends[2]) {
    double first_number = 0;
    size_t count = 0;
    EACH_SYMBOL (symbol, sheet) {
        double number = 0;
        if (!is_undecided(symbol) || has_text(symbol, "1") || !parse_cost(symbol, &number))
            continue;
        if (symbol->count > 1 || count == 2)
            return false;
        const size_t slot = count && number > first_number;
        first_number = number;
        ends[1] = ends[0];
        ends[slot] = symbol;
        count++;
    }
    return count == 2;
}

static bool comes_before(struct place a, struct place b) {
    return a.line != b.line ? a.line < b.line : a.column < b.column;
}

/* Fails at the first cell of the file whose symbol has no role. */
static bool refuse_leftovers(const struct reading *reading) {
    const struct sheet *sheet = &reading->maze->sheet;
    const struct symbol *first = NULL;
    EACH_SYMBOL (symbol, sheet)
        if (is_undecided(symbol) && (!first || comes_before(symbol->places[0], first->places[0])))
            first = symbol;
    if (!first)
        return true;
    struct slice rest = {first->text, strlen(first->text)};
    double number = 0;
    const bool is_numeric = take_number(&rest, &number) && rest.size == 0;
    if (is_numeric && number != 0 && !is_cost(number))
        return FAIL_AT(reading->error, first->places[0],
                       "'%s' cannot be a cost, which must be from %g to %g; "
                       "if it is a symbol, say what it is with --walls, --open or --cost",
                       first->text, 1 / MOST_COST, MOST_COST);
    const struct symbol *zero = find_symbol(sheet, "0");
    const struct symbol *cost = is_numeric && first != zero ? first : NULL;
    EACH_SYMBOL (symbol, sheet)
        if (first == zero && !cost && symbol->count && parse_cost(symbol, &number))
            cost = symbol;
    const struct symbol *ends[2] = {NULL, NULL};
    if (zero && cost && find_numbered_ends(sheet, ends))
        return FAIL_AT(reading->error, first->places[0],
                       "%s and %s have no meaning yet; if they are the ends, say --start=%s --goal=%s, "
                       "and if they are costs, say what 0 is with --walls=0 or --cost=0=N",
                       ends[0]->text, ends[1]->text, ends[0]->text, ends[1]->text);
    if (zero && cost)
        return FAIL_AT(reading->error, zero->places[0],
                       "the '%s' on line %zu looks like a cost, but 0 cannot be one; say what 0 is with "
                       "--walls=0 or --cost=0=N, or what '%s' is with --walls, --open, --start or --goal",
                       cost->text, cost->places[0].line, cost->text);
    return FAIL_AT(reading->error, first->places[0],
                   "unknown symbol '%s'; say what it is with --walls, --open, --cost, --start or --goal%s",
                   first->text, puzzle_hint(reading, first).text);
}

/* Of two letters that may mark a goal, one is often something else, as T is for a trap. */
static void doubt_rival_goals(struct reading *reading) {
    const struct sheet *sheet = &reading->maze->sheet;
    const struct symbol *goal = find_symbol(sheet, "E");
    goal = goal && goal->role == ROLE_GOAL ? goal : commonest(sheet, ROLE_GOAL);
    EACH_SYMBOL (other, sheet)
        if (!reading->options->goals.count && other->count && other->role == ROLE_GOAL && other != goal)
            doubt(reading, other->places[0],
                  "both '%s' and '%s' could mark a goal; "
                  "choose with --goal=%s, which makes the other floor, or say --walls=%s",
                  goal->text, other->text, goal->text, other->text);
}

/* The whole legend */

static bool explain_role(struct reading *reading, enum role role, const char *noun) {
    char list[200] = "";
    EACH_SYMBOL (symbol, &reading->maze->sheet) {
        const size_t used = strlen(list);
        if (symbol->fixture)
            continue;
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

/* Chooses the symbols that writers draw walls, floor and a path with. */
static void choose_main_symbols(struct sheet *sheet) {
    const struct symbol *wall = commonest(sheet, ROLE_WALL);
    const struct symbol *star = find_symbol(sheet, PATH_STAR);
    const struct symbol *floor = NULL;
    EACH_SYMBOL (symbol, sheet)
        if (symbol->role == ROLE_FLOOR && symbol->cost == 1 && !symbol_is_kept(symbol) &&
            symbol->count > (floor ? floor->count : 0))
            floor = symbol;
    sheet->wall = index_of(sheet, wall);
    sheet->floor = index_of(sheet, floor);
    sheet->star_is_free = sheet->layout == RULED ? !star
                                                 : wall && symbol_wall_rank(wall->text) > RANK_STAR &&
                                                       (!star || (star->role == ROLE_PATH && floor));
}

bool legend_infer(struct reading *reading) {
    struct sheet *sheet = &reading->maze->sheet;
    apply_options(sheet, reading->options);
    EACH_SYMBOL (symbol, sheet)
        if (symbol->uses & IS_REQUIRED && symbol->role == ROLE_WALL)
            return FAIL(reading->error, MAZE_BAD_OPTION, "'%s' cannot be in both --require and --walls",
                        symbol->text);
    if (!puzzle_assign_symbols(reading))
        return false;
    assign_marks(sheet, reading->options);
    restore_required_marks(sheet, reading->options);
    if (!assign_drawn_path(reading))
        return false;
    EACH_SYMBOL (symbol, sheet)
        reading->is_our_output |= is_drawn_path(symbol);
    assign_costs(reading);
    if (sheet->layout == RULED) /* a line drawing's walls are not cells, so it has no wall symbol to find */
        assign_role(sheet, " ", ROLE_FLOOR);
    else if (!assign_wall_and_floor(reading))
        return false;
    if (!refuse_leftovers(reading))
        return false;
    /* Spaces that only pad rows are floor if nothing else is, or if a drawn path may have covered all the
     * other spaces. */
    struct symbol *space = &sheet->symbols.items[SPACE_SYMBOL];
    if (space->role == ROLE_UNKNOWN &&
        (!commonest(sheet, ROLE_FLOOR) || (reading->is_our_output && reading->padding)))
        space->role = ROLE_FLOOR;
    choose_main_symbols(sheet);
    doubt_rival_goals(reading);
    return explain_role(reading, ROLE_WALL, "wall") && explain_role(reading, ROLE_FLOOR, "floor") &&
           explain_role(reading, ROLE_PATH, "drawn on the floor");
}
