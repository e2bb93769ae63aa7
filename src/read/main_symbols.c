#include "read/main_symbols.h"

#include "read/cells/symbols.h"
#include "read/reading.h"
#include "read/tokens.h"

/* How likely a symbol is to be a main one; 0 if it cannot be. A ranked symbol scores its count. An unranked
 * one scores only if there is a lot of it, and then less than 1, so that any ranked symbol beats it. */
static double score_of(const struct sheet *sheet, const struct symbol *symbol) {
    const double share = (double)symbol->count / ((double)sheet->width * sheet->height);
    const enum wall_rank rank = symbol_wall_rank(symbol->text);
    if (!is_undecided(symbol))
        return 0;
    if (rank == UNRANKED)
        return fills_border(sheet, symbol) || (symbol->count >= 4 && share >= 0.2) ? share / 2 : 0;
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

/* With only one candidate, the roles that are already filled say which it is. */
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
        if (symbol->count && slice_is((struct slice){symbol->text, strlen(symbol->text)}, word))
            return symbol;
    return NULL;
}

/* True is the wall, as 1 is, unless an option or an outer wall of false says otherwise. */
static bool decide_truths(struct reading *reading) {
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

/* --walls may name only a trap's letter or a missing value, and leave the plain walls to be inferred. */
static bool has_only_stray_walls(const struct sheet *sheet) {
    EACH_SYMBOL (symbol, sheet)
        if (symbol->count && symbol->role == ROLE_WALL &&
            !is_missing((struct slice){symbol->text, strlen(symbol->text)}) &&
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

bool main_symbols_infer(struct reading *reading) {
    const struct sheet *sheet = &reading->maze->sheet;
    if (!decide_truths(reading) || !decide_most_common(reading))
        return false;
    /* Beside walls that are words or letters, such as inf, a solid symbol is a wall too. */
    const struct symbol *wall = commonest(sheet, ROLE_WALL);
    EACH_SYMBOL (symbol, sheet)
        if (is_undecided(symbol) && symbol_wall_rank(symbol->text) == RANK_SOLID && wall &&
            symbol_wall_rank(wall->text) == UNRANKED)
            symbol->role = ROLE_WALL;
    return true;
}
