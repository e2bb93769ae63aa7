/* Of the two symbols that fill a maze, the more wall-like is the wall. */
#include "read/legend.h"

/* How strong a symbol's claim is to be one of the two that fill the maze; 0 for none. Space and dot claim
 * together, and a symbol that is not in the table claims only if there is a lot of it, and then weakly. */
static double claim(const struct sheet *sheet, const struct symbol *symbol) {
    const double share = (double)symbol->count / ((double)sheet->width * sheet->height);
    const enum wallness wallness = symbol_wallness(symbol->text);
    if (!is_undecided(symbol))
        return 0;
    if (wallness == UNRANKED)
        return fills_border(sheet, symbol) || (symbol->count >= 4 && share >= 0.2) ? share / 2 : 0;
    const struct symbol *twin = wallness == BLANK ? find_undecided(sheet, is(symbol, ".") ? " " : ".") : NULL;
    if (twin && is(symbol, "."))
        return 0;
    return (double)(symbol->count + (twin ? twin->count : 0));
}

static struct symbol *strongest_claim(const struct sheet *sheet, const struct symbol *other_than) {
    struct symbol *best = NULL;
    double most = 0;
    EACH_SYMBOL (symbol, sheet) {
        const double strength = symbol == other_than ? 0 : claim(sheet, symbol);
        if (strength > most) {
            most = strength;
            best = symbol;
        }
    }
    return best;
}

static bool is_more_wall_like(const struct symbol *a, const struct symbol *b) {
    const enum wallness rank = symbol_wallness(a->text);
    const enum wallness other = symbol_wallness(b->text);
    return rank != other ? rank > other : a->on_border > b->on_border;
}

static bool decide(struct reading *reading, struct symbol *symbol, enum role role) {
    const struct sheet *sheet = &reading->maze->sheet;
    const maze_reader *options = reading->options;
    const enum wallness wallness = symbol_wallness(symbol->text);
    const bool by_elimination = role == ROLE_WALL ? options->open != NULL : options->walls != NULL;
    if (role == ROLE_FLOOR && !by_elimination && wallness >= CROSS)
        return true;
    if (wallness == UNRANKED &&
        (role == ROLE_WALL ? !by_elimination && !fills_border(sheet, symbol)
                           : commonest(sheet, ROLE_FLOOR) || !commonest(sheet, ROLE_WALL)))
        return true;
    symbol->role = role;
    if (wallness == BLANK) {
        assign(sheet, " ", role);
        assign(sheet, ".", role);
    }
    return wallness != UNRANKED || by_elimination ||
           warn(reading, symbol->places[0], "taking '%s' for %s; --walls and --open settle it", symbol->text,
                role == ROLE_WALL ? "the wall" : "the floor");
}

bool find_fillers(struct reading *reading) {
    const struct sheet *sheet = &reading->maze->sheet;
    struct symbol *first = strongest_claim(sheet, NULL);
    struct symbol *second = strongest_claim(sheet, first);
    const bool has_wall = reading->options->walls || commonest(sheet, ROLE_WALL);
    if (!first)
        return true;
    if (!second) {
        const enum wallness wallness = symbol_wallness(first->text);
        const bool has_floor = commonest(sheet, ROLE_FLOOR) || reading->padding;
        const bool is_wall = !has_wall && (wallness >= CROSS || (has_floor && wallness >= UNRANKED));
        return (!is_wall && has_floor && wallness >= CROSS) ||
               decide(reading, first, is_wall ? ROLE_WALL : ROLE_FLOOR);
    }
    struct symbol *wall = is_more_wall_like(first, second) ? first : second;
    return (has_wall || decide(reading, wall, ROLE_WALL)) &&
           decide(reading, wall == first ? second : first, ROLE_FLOOR);
}
