/* What symbols usually mean, and the list of those that a sheet holds. A symbol is the text of one cell. */
#ifndef READ_SYMBOLS_H
#define READ_SYMBOLS_H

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

#endif
