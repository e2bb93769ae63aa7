/* What symbols usually mean, and the list of those that a sheet holds. */
#include "read/reading.h"

/* `list` is symbols with a space before and after each. */
static bool is_among(const char *list, const char *text) {
    const size_t size = strlen(text);
    for (const char *at = list; size && (at = strstr(at + 1, text));)
        if (at[-1] == ' ' && at[size] == ' ')
            return true;
    return false;
}

enum wallness symbol_wallness(const char *text) {
    static const char *const ranks[] = {
        [FLOOR_LIKE] = " - _ · ░ □ ⬜ ",
        [UNRANKED] = " ",
        [ROUND] = " 0 O o ",
        [STAR] = " * ",
        [ONE] = " 1 ",
        [CROSS] = " X x ",
        [SIGN] = " % @ ",
        [SOLID] = " # █ ▓ ■ ⬛ 🧱 ",
    };
    if (strcmp(text, " ") == 0 || strcmp(text, ".") == 0)
        return BLANK;
    for (enum wallness rank = FLOOR_LIKE; rank <= SOLID; rank++)
        if (is_among(ranks[rank], text))
            return rank;
    return UNRANKED;
}

enum role symbol_usual_role(const char *text) {
    if (is_among(" S s A P p 🚩 ", text))
        return ROLE_START;
    if (is_among(" E e G g F T 🏁 ", text))
        return ROLE_GOAL;
    for (int digit = 1; digit <= 9; digit++)
        if (strcmp(text, raised_digit(digit)) == 0)
            return ROLE_PATH;
    return strcmp(text, PATH_BULLET) == 0 ? ROLE_PATH : ROLE_UNKNOWN;
}

int symbol_index(struct reading *reading, const char *text, size_t size, struct place place) {
    struct sheet *sheet = &reading->maze->sheet;
    if (size >= SYMBOL_BYTES) {
        message_set(reading->error, MAZE_BAD_INPUT, place, "this cell is too long to be a symbol");
        return -1;
    }
    for (size_t i = 0; i < sheet->symbols.count; i++)
        if (memcmp(sheet->symbols.items[i].text, text, size) == 0 && !sheet->symbols.items[i].text[size])
            return (int)i;
    if (sheet->symbols.count == MOST_SYMBOLS) {
        message_set(reading->error, MAZE_OVER_LIMIT, place, "a maze may have at most %d different symbols",
                    MOST_SYMBOLS);
        return -1;
    }
    struct symbol symbol = {.cost = 1};
    memcpy(symbol.text, text, size);
    return LIST_PUSH(&reading->maze->pool, &sheet->symbols, symbol) ? (int)sheet->symbols.count - 1 : -1;
}
