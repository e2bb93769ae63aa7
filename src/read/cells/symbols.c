/* What symbols mean, by convention and by the options, and the list of those that a sheet holds. */
#include "read/cells/symbols.h"
#include "read/text/text.h"

/* What the options say */

bool symbol_is_named(const given_end_list *ends, const char *text) {
    for (size_t i = 0; i < ends->count; i++)
        if (strcmp(ends->items[i].text, text) == 0)
            return true;
    return false;
}

bool symbol_is_given_end(const maze_reader *options, const char *text) {
    return (options->start.text && strcmp(options->start.text, text) == 0) ||
           symbol_is_named(&options->goals, text) || symbol_is_named(&options->other_starts, text) ||
           symbol_is_named(&options->vias, text);
}

bool symbol_is_listed(const struct sheet *sheet, const char *list, const char *text) {
    if (!list)
        return false;
    if (sheet_find(sheet, list) >= 0)
        return strcmp(text, list) == 0;
    const bool commas_separate = strchr(list, ',') && sheet_find(sheet, ",") < 0;
    const bool names_missing = sheet->layout == TABULAR && missing_value_in(list).size;
    if (!commas_separate && !names_missing)
        return count_characters(slice_of(text)) == 1 && strstr(list, text);
    return symbol_is_in_list(list, text);
}

struct slice take_listed(const char **list) {
    const struct slice item = {*list, strcspn(*list, ",")};
    *list = item.text[item.size] ? item.text + item.size + 1 : NULL;
    return item;
}

bool symbol_is_in_list(const char *list, const char *text) {
    while (list)
        if (slices_equal(take_listed(&list), slice_of(text)))
            return true;
    return false;
}

struct slice missing_value_in(const char *list) {
    while (list) {
        const struct slice item = take_listed(&list);
        if (is_missing(item))
            return item;
    }
    return (struct slice){"", 0};
}

struct slice given_missing_value(const maze_reader *options) {
    struct slice word = missing_value_in(options->walls);
    if (!word.size)
        word = missing_value_in(options->open);
    for (size_t i = 0; i < options->costs.count && !word.size; i++)
        word = missing_value_in(options->costs.items[i].symbol);
    return word;
}

bool symbol_has_given_cost(const maze_reader *options, const char *text) {
    for (size_t i = 0; i < options->costs.count; i++)
        if (strcmp(options->costs.items[i].symbol, text) == 0)
            return true;
    return false;
}

/* Whether an option's list may name the symbol, as far as can be told before the sheet is known. In a list
 * such as --walls=1,2 the comma is a separator, so a comma counts as a symbol only at either end. */
static bool may_be_in(const char *list, const char *text) {
    if (!list)
        return false;
    if (missing_value_in(list).size) /* a word such as nan is not a list of one-letter symbols */
        return symbol_is_in_list(list, text);
    const char *at = strstr(list, text);
    return at && (strcmp(text, ",") != 0 || at == list || !at[1]);
}

bool symbol_is_placed(const maze_reader *options, const char *text) {
    return symbol_is_given_end(options, text) || may_be_in(options->items, text) ||
           may_be_in(options->portals, text) || given_door_with(options, text) ||
           (options->has_arrows && is_arrow(symbol_usual_fixture(text))) ||
           (options->has_keys && symbol_letter_fixture(text)) ||
           ((options->has_keys || options->doors.count) && strcmp(text, "@") == 0);
}

bool symbol_is_given(const maze_reader *options, const char *text) {
    return symbol_is_placed(options, text) || symbol_has_given_cost(options, text) ||
           may_be_in(options->walls, text) || may_be_in(options->open, text) ||
           may_be_in(options->required, text);
}

static void add_if_number(struct number_filter *filter, struct slice text) {
    double number = 0;
    if (parse_finite(text, &number))
        number_filter_add(filter, number);
}

void add_given_numbers(const maze_reader *options, struct number_filter *filter) {
    const char *const lists[] = {options->walls, options->open, options->required, options->items,
                                 options->portals};
    const given_end_list ends[] = {options->goals, options->other_starts, options->vias};
    /* Any part of a list may be a symbol, as may_be_in has it. */
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const char *at = lists[i]; at && *at; at++)
            for (size_t size = 1; size < LONGEST_NUMBER && at[size - 1]; size++)
                add_if_number(filter, (struct slice){at, size});
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        for (size_t j = 0; j < ends[i].count; j++)
            add_if_number(filter, slice_of(ends[i].items[j].text));
    for (size_t i = 0; i < options->costs.count; i++)
        add_if_number(filter, slice_of(options->costs.items[i].symbol));
    if (options->start.text)
        add_if_number(filter, slice_of(options->start.text));
}

/* Words that stand for values */

/* Most fields are numbers or single symbols, and need not be compared with any word. */
static bool could_be_word(struct slice text) {
    return text.size > 1 && !starts_with_digit(text);
}

bool is_infinity(struct slice text) {
    if (!could_be_word(text))
        return false;
    (void)(take_word(&text, "+") || take_word(&text, "np.") || take_word(&text, "math."));
    return slice_is(text, "inf") || slice_is(text, "infinity") || slice_is(text, "∞") ||
           slice_is(text, "float('inf')") || slice_is(text, "float(\"inf\")");
}

bool is_missing(struct slice text) {
    static const char *const words[] = {"nan", "na", "n/a", "#n/a", "<na>", "none", "null", "float('nan')"};
    if (!could_be_word(text) || !is_among(text.text[0], "nN-m#<f")) /* the ways that they begin */
        return false;
    (void)(take_word(&text, "-") || take_word(&text, "np.") || take_word(&text, "math."));
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (slice_is(text, words[i]))
            return true;
    return false;
}

bool is_boolean(struct slice text) {
    return slice_is(text, "true") || slice_is(text, "false");
}

bool is_value_word(struct slice text) {
    return is_missing(text) || is_infinity(text) || is_boolean(text);
}

/* Conventions */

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

static bool is_one_byte(const char *text) {
    return text[0] && !text[1];
}

enum wall_rank symbol_wall_rank(const char *text) {
    static const struct {
        const char *ascii, *others;
    } ranks[] = {
        [RANK_BLANK] = {" .", " "},
        [RANK_FLOOR_LIKE] = {"-_", " · ░ □ ⬜ "},
        [UNRANKED] = {"", " "},
        [RANK_ROUND] = {"0Oo", " "},
        [RANK_STAR] = {"*", " "},
        [RANK_ONE] = {"1", " "},
        [RANK_CROSS] = {"Xx", " "},
        [RANK_SIGN] = {"%@", " "},
        [RANK_SOLID] = {"#", " █ ▓ ■ ⬛ 🧱 "},
    };
    UNROLLED
    for (enum wall_rank rank = RANK_BLANK; rank <= RANK_SOLID; rank++)
        if (is_one_byte(text) ? is_among(text[0], ranks[rank].ascii)
                              : (uint8_t)text[0] >= 0x80 && symbol_is_among(ranks[rank].others, text))
            return rank;
    return UNRANKED;
}

enum role symbol_usual_role(const char *text) {
    if (is_one_byte(text) ? is_among(text[0], "SsAPp") : strcmp(text, "🚩") == 0)
        return ROLE_START;
    if (is_one_byte(text) ? is_among(text[0], "EeGgFT") : strcmp(text, "🏁") == 0)
        return ROLE_GOAL;
    if ((uint8_t)text[0] < 0x80)
        return ROLE_UNKNOWN;
    for (int digit = 1; digit <= 9; digit++)
        if (strcmp(text, raised_digit(digit)) == 0)
            return ROLE_PATH;
    return symbol_is_among(" " PATH_BULLET " " PATH_TWICE " " EXPLORED_RING " ", text) ? ROLE_PATH
                                                                                       : ROLE_UNKNOWN;
}

enum fixture symbol_usual_fixture(const char *text) {
    static const char *const arrows[] = {" ^ ↑ ⬆ ", " > → ➡ ", " v ↓ ⬇ ", " < ← ⬅ "};
    for (unsigned way = 0; way < COUNT_OF(arrows); way++)
        if (symbol_is_among(arrows[way], text))
            return (enum fixture)(FIRST_ARROW + way);
    return symbol_letter_fixture(text);
}

enum fixture symbol_letter_fixture(const char *text) {
    if (!is_letter((uint8_t)text[0]) || text[1])
        return NO_FIXTURE;
    return (enum fixture)(text[0] >= 'a' ? FIRST_KEY + text[0] - 'a' : FIRST_DOOR + text[0] - 'A');
}

/* The sheet's list */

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
