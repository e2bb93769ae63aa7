#include "read/symbols.h"

bool symbol_is_among(const char *list, const char *text) {
    assert(list[0] == ' ');
    const size_t size = strlen(text);
    if (size == 0)
        return false;
    for (const char *at = strstr(list + 1, text); at; at = strstr(at + 1, text))
        if (at[-1] == ' ' && at[size] == ' ')
            return true;
    return false;
}

bool symbol_is_given_end(const maze_reader *options, const char *text) {
    bool given = options->start.text && strcmp(options->start.text, text) == 0;
    for (size_t i = 0; i < options->goals.count; i++)
        given |= strcmp(options->goals.items[i].text, text) == 0;
    return given;
}

bool symbol_is_given(const maze_reader *options, const char *text) {
    /* In a list such as --walls=1,2 the comma is a separator. It is a symbol only at either end of a list. */
    const bool can_be_listed = strcmp(text, ",") != 0;
    const char *const lists[] = {options->walls, options->open, options->required};
    bool given = symbol_is_given_end(options, text);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const char *at = lists[i] ? strstr(lists[i], text) : NULL;
        given |= at && (can_be_listed || at == lists[i] || !at[1]);
    }
    for (size_t i = 0; i < options->costs.count; i++)
        given |= strcmp(options->costs.items[i].symbol, text) == 0;
    return given;
}

enum wall_rank symbol_wall_rank(const char *text) {
    static const char *const ranks[] = {
        [RANK_FLOOR_LIKE] = " - _ · ░ □ ⬜ ",
        [UNRANKED] = " ",
        [RANK_ROUND] = " 0 O o ",
        [RANK_STAR] = " * ",
        [RANK_ONE] = " 1 ",
        [RANK_CROSS] = " X x ",
        [RANK_SIGN] = " % @ ",
        [RANK_SOLID] = " # █ ▓ ■ ⬛ 🧱 ",
    };
    if (strcmp(text, " ") == 0 || strcmp(text, ".") == 0)
        return RANK_BLANK;
    for (enum wall_rank rank = RANK_FLOOR_LIKE; rank <= RANK_SOLID; rank++)
        if (symbol_is_among(ranks[rank], text))
            return rank;
    return UNRANKED;
}

enum role symbol_usual_role(const char *text) {
    if (symbol_is_among(" S s A P p 🚩 ", text))
        return ROLE_START;
    if (symbol_is_among(" E e G g F T 🏁 ", text))
        return ROLE_GOAL;
    for (int digit = 1; digit <= 9; digit++)
        if (strcmp(text, raised_digit(digit)) == 0)
            return ROLE_PATH;
    return strcmp(text, PATH_BULLET) == 0 || strcmp(text, EXPLORED_RING) == 0 ? ROLE_PATH : ROLE_UNKNOWN;
}

void refuse_more_symbols(const struct reading *reading, struct place place) {
    message_set(reading->error, MAZE_OVER_LIMIT, place, "a maze may have at most %d different symbols",
                MOST_SYMBOLS);
}

int symbol_intern(struct reading *reading, const char *text, size_t size, struct place place) {
    struct sheet *sheet = &reading->maze->sheet;
    if (size >= SYMBOL_BYTES) {
        message_set(reading->error, MAZE_BAD_INPUT, place, "this cell is too long to be a symbol");
        return -1;
    }
    for (size_t i = 0; i < sheet->symbols.count; i++)
        if (memcmp(sheet->symbols.items[i].text, text, size) == 0 && !sheet->symbols.items[i].text[size])
            return (int)i;
    if (sheet->symbols.count == MOST_SYMBOLS) {
        refuse_more_symbols(reading, place);
        return -1;
    }
    struct symbol symbol = {.cost = 1};
    memcpy(symbol.text, text, size);
    return LIST_PUSH(&reading->maze->pool, &sheet->symbols, symbol) ? (int)sheet->symbols.count - 1 : -1;
}
