/* A symbol is the text of one cell. This header says what symbols usually mean and what the options say
 * about them, and looks through the symbols that a sheet holds. */
#ifndef READ_CELLS_SYMBOLS_H
#define READ_CELLS_SYMBOLS_H

#include "read/reading.h"

/* A slice as a string, for the functions below. Text that is too long for a symbol is cut short. */
struct symbol_text {
    char text[SYMBOL_BYTES];
};

static inline struct symbol_text symbol_text_of(struct slice text) {
    struct symbol_text symbol = {""};
    memcpy(symbol.text, text.text, MIN(text.size, sizeof symbol.text - 1));
    return symbol;
}

/* Words that stand for values in a table */

bool is_infinity(struct slice text);
/* Whether the text is nan, NA, None or another word for a missing value. */
bool is_missing(struct slice text);
/* Whether the text is true or false. */
bool is_boolean(struct slice text);
/* Whether the text is an infinity, a missing value or a boolean. */
bool is_value_word(struct slice text);

/* What symbols mean by convention */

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
/* Whether the text is in `list`, which has a space before and after each of its items. */
bool symbol_is_among(const char *list, const char *text);

/* The key or door that the symbol would be under --keys. The second function also knows the arrows of
 * --one-way, and takes v for an arrow. */
enum fixture symbol_letter_fixture(const char *text);
enum fixture symbol_usual_fixture(const char *text);

/* What the options say about symbols */

/* Whether the symbol is in the list that an option such as --walls gives, which may be NULL. The list is
 * usually of characters. In a table, whose symbols may be longer, it may instead be one whole symbol, or
 * several with commas between. */
bool symbol_is_listed(const struct sheet *sheet, const char *list, const char *text);
/* The same for a list that can only be whole symbols with commas between. */
bool symbol_is_in_list(const char *list, const char *text);
/* Takes the next item off such a list. The list becomes NULL after its last item. */
struct slice take_listed(const char **list);

/* The word for a missing value, such as nan, that such a list holds; or an empty slice. */
struct slice missing_value_in(const char *list);
/* The first word for a missing value in any option. That word then stands for every missing value, however
 * the file spells it. */
struct slice given_missing_value(const maze_reader *options);
bool symbol_is_named(const given_end_list *ends, const char *text);
bool symbol_has_given_cost(const maze_reader *options, const char *text);
/* Whether an option that takes an end, such as --start, names the symbol. */
bool symbol_is_given_end(const maze_reader *options, const char *text);
/* Whether the options make the symbol something that stands on the floor: an end or a part of a puzzle. */
bool symbol_is_placed(const maze_reader *options, const char *text);
/* Whether any option may name the symbol. */
bool symbol_is_given(const maze_reader *options, const char *text);

/* A set of numbers that holds all that were added to it, and a few others. All zeros is empty. */
enum { NUMBER_FILTER_BITS = 15 };

struct number_filter {
    uint8_t bits[(1 << NUMBER_FILTER_BITS) / 8];
};

static inline size_t number_filter_slot(double number) {
    const uint64_t bits = bits_of_double(number);
    return (size_t)((bits ^ bits >> 32) * HASH_MULTIPLIER >> (64 - NUMBER_FILTER_BITS));
}

static inline void number_filter_add(struct number_filter *filter, double number) {
    set_bit(filter->bits, number_filter_slot(number));
}

static inline bool number_filter_has(const struct number_filter *filter, double number) {
    return bit_at(filter->bits, number_filter_slot(number));
}

/* A field of this many bytes or more is not read as a number. */
enum { LONGEST_NUMBER = 64 };

/* Adds every number that has a spelling for which symbol_is_given is true. */
void add_given_numbers(const maze_reader *options, struct number_filter *filter);

/* The symbols of a sheet. A search never finds a symbol that no cell holds. */

/* Numbers must leave some symbols for the walls and marks that come later in the file. Further costs share
 * one symbol, which has this text. */
enum { MOST_SYMBOLS_FOR_NUMBERS = MOST_SYMBOLS - 56 };

#define OTHER_NUMBERS "other numbers"

/* The index of a symbol in the maze's sheet, where it is added if it is new; or -1 on failure. */
int symbol_intern(struct reading *reading, const char *text, size_t size, struct place place);

/* Sets the error for a maze that has too many different symbols. */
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
    enum { FEWEST = 6 }; /* fewer cells than this may be alike by chance */
    return symbol->on_border >= FEWEST && 3 * symbol->on_border >= 2 * border_cells(sheet);
}

/* Whether `wall` is the outer wall of a maze whose passages are `floor`. Such a wall fills the border but
 * for a few openings, and covers at most five ninths of the inside. Open ground with obstacles on it does
 * not look like that. */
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
