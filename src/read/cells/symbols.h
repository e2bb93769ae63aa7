/* What symbols usually mean, and the list of those that a sheet holds. A symbol is the text of one cell. */
#ifndef READ_CELLS_SYMBOLS_H
#define READ_CELLS_SYMBOLS_H

#include "read/reading.h"

/* Room for one UTF-8 character and a 0 byte. */
enum { CHARACTER_BYTES = 5 };

/* How much a symbol looks like a wall, from least to most. symbols.c lists the symbols of each rank. */
enum wall_rank {
    RANK_BLANK, /* space and dot */
    RANK_FLOOR_LIKE,
    UNRANKED, /* any symbol that is not listed */
    RANK_ROUND,
    RANK_STAR,
    RANK_ONE,
    RANK_CROSS, /* from here up, a symbol is floor only if an option implies it */
    RANK_SIGN,
    RANK_SOLID
};

enum wall_rank symbol_wall_rank(const char *text);
/* What the symbol means by convention: ROLE_START, ROLE_GOAL, ROLE_PATH or ROLE_UNKNOWN. */
enum role symbol_usual_role(const char *text);
/* `list` is symbols with a space before and after each. */
bool symbol_is_among(const char *list, const char *text);

/* What the symbol would be under --keys, and under --one-way as well, which makes v an arrow. */
enum fixture symbol_letter_fixture(const char *text);
enum fixture symbol_usual_fixture(const char *text);

/* Whether it is in the list of an option such as --walls, which may be NULL. That is a list of characters. In
 * a table, whose symbols may be longer, it may instead be one whole symbol, or several with commas between.
 */
bool symbol_is_listed(const struct sheet *sheet, const char *list, const char *text);
/* The same for a list that can only be whole symbols with commas between. */
bool symbol_is_in_list(const char *list, const char *text);
/* The word for a missing value, such as nan, that such a list holds; or no text. */
struct slice missing_value_in(const char *list);
/* The first that any option names. That word then stands for every missing value, however it is spelled. */
struct slice given_missing_value(const maze_reader *options);
bool symbol_is_named(const given_end_list *ends, const char *text);
bool symbol_has_given_cost(const maze_reader *options, const char *text);
/* Whether an option that takes an end, such as --start, names the symbol. */
bool symbol_is_given_end(const maze_reader *options, const char *text);
/* Whether it may be an end or a part of a puzzle: something that stands on the floor. */
bool symbol_is_placed(const maze_reader *options, const char *text);
/* Whether any option may name the symbol. */
bool symbol_is_given(const maze_reader *options, const char *text);

/* The index of a symbol in the maze's sheet, where it is added if it is new; or -1 on failure. */
int symbol_intern(struct reading *reading, const char *text, size_t size, struct place place);

/* Sets the error that it gives if there are too many. */
void refuse_more_symbols(const struct reading *reading, struct place place);

/* NOLINTBEGIN(bugprone-macro-parentheses): `each` is declared here */
#define EACH_SYMBOL(each, sheet)                                                                             \
    for (struct symbol *each = (sheet)->symbols.items;                                                       \
         each && each < (sheet)->symbols.items + (sheet)->symbols.count; each++)

/* NOLINTEND(bugprone-macro-parentheses) */

static inline bool has_text(const struct symbol *symbol, const char *text) {
    return strcmp(symbol->text, text) == 0;
}

static inline bool is_undecided(const struct symbol *symbol) {
    return symbol->count && symbol->role == ROLE_UNKNOWN;
}

/* These three return NULL if there is no such symbol. */

static inline struct symbol *find_symbol(const struct sheet *sheet, const char *text) {
    const int index = sheet_find(sheet, text);
    return index < 0 ? NULL : &sheet->symbols.items[index];
}

static inline struct symbol *find_undecided(const struct sheet *sheet, const char *text) {
    struct symbol *symbol = find_symbol(sheet, text);
    return symbol && is_undecided(symbol) ? symbol : NULL;
}

static inline struct symbol *commonest(const struct sheet *sheet, enum role role) {
    struct symbol *best = NULL;
    EACH_SYMBOL (symbol, sheet)
        if (symbol->role == role && symbol->count > (best ? best->count : 0))
            best = symbol;
    return best;
}

static inline size_t border_cells(const struct sheet *sheet) {
    const size_t width = (size_t)sheet->width;
    const size_t height = (size_t)sheet->height;
    return MIN(width, height) <= 2 ? width * height : 2 * (width + height) - 4;
}

/* Whether the symbol is in two thirds of the border's cells, as the outer wall would be. */
static inline bool fills_border(const struct sheet *sheet, const struct symbol *symbol) {
    enum { FEWEST = 6 };
    return symbol->on_border >= FEWEST && 3 * symbol->on_border >= 2 * border_cells(sheet);
}

/* Whether one symbol is the outer wall of a maze whose passages are another: it fills the border but for a
 * few openings, and the other fills much of the inside. Open ground with obstacles on it does not look like
 * that. */
static inline bool encloses(const struct sheet *sheet, const struct symbol *wall,
                            const struct symbol *floor) {
    enum { MOST_OPENINGS = 4 };
    const size_t inside = (size_t)sheet->width * (size_t)sheet->height - border_cells(sheet);
    return fills_border(sheet, wall) && wall->on_border + MOST_OPENINGS >= border_cells(sheet) &&
           9 * (wall->count - wall->on_border) <= 5 * inside && floor->count > floor->on_border;
}

/* Gives a symbol a role, if the sheet holds it and it has none yet. */
static inline void assign_role(struct sheet *sheet, const char *text, enum role role) {
    struct symbol *symbol = find_undecided(sheet, text);
    if (symbol)
        symbol->role = role;
}

#endif
