/* Which symbols are a puzzle's items, portals, arrows, keys and doors. */
#include "read/cells/symbols.h"
#include "read/puzzle.h"
#include "read/reading.h"

#include <stdio.h>

static bool is_s_or_e(const struct symbol *symbol) {
    return has_text(symbol, "S") || has_text(symbol, "E");
}

static bool is_named_end(const maze_reader *options, const struct symbol *symbol) {
    return (options->start.text && has_text(symbol, options->start.text)) ||
           symbol_is_named(&options->goals, symbol->text);
}

/* The same letter in the other case, or NULL. */
static const struct symbol *partner_of(const struct sheet *sheet, const struct symbol *letter) {
    return find_symbol(sheet, (const char[]){(char)(letter->text[0] ^ ('a' ^ 'A')), '\0'});
}

/* The option that names the symbol, or NULL. */
static const char *assign_named(const struct sheet *sheet, const maze_reader *options,
                                struct symbol *symbol) {
    const char *option = NULL;
    if (symbol_is_named(&options->other_starts, symbol->text)) {
        symbol->uses |= IS_OTHER_START;
        option = "also-start";
    }
    if (symbol_is_named(&options->vias, symbol->text)) {
        symbol->uses |= IS_VIA;
        option = "via";
    }
    if (symbol_is_listed(sheet, options->items, symbol->text)) {
        symbol->uses |= IS_ITEM;
        option = "collect";
    }
    if (symbol_is_listed(sheet, options->portals, symbol->text)) {
        symbol->fixture = PORTAL;
        option = "portals";
    }
    return option;
}

/* What --one-way and --keys make of a symbol. They take none that another option has made a terrain. */
static enum fixture fixture_of(const struct sheet *sheet, const maze_reader *options,
                               const struct symbol *symbol) {
    if (symbol->role == ROLE_WALL || symbol_is_listed(sheet, options->open, symbol->text))
        return NO_FIXTURE;
    if (options->has_arrows && is_arrow(symbol_usual_fixture(symbol->text)))
        return symbol_usual_fixture(symbol->text);
    const enum fixture letter = symbol_letter_fixture(symbol->text);
    if (!options->has_keys || !letter || fills_border(sheet, symbol) ||
        (symbol_has_given_cost(options, symbol->text) && !partner_of(sheet, symbol)))
        return NO_FIXTURE;
    const bool is_mark = is_named_end(options, symbol) || symbol->uses & (IS_ITEM | IS_OTHER_START) ||
                         (is_s_or_e(symbol) && !partner_of(sheet, symbol));
    return is_door(letter) && is_mark ? NO_FIXTURE : letter;
}

/* With keys, S may be a door, so the start has another symbol. */
static void assign_at_sign(struct sheet *sheet, const maze_reader *options) {
    struct symbol *at = find_undecided(sheet, "@");
    if (!at || fills_border(sheet, at) || find_undecided(sheet, "S") || commonest(sheet, ROLE_START))
        return;
    at->role = options->start.text ? ROLE_PATH : ROLE_START;
}

bool puzzle_assign_symbols(struct reading *reading) {
    struct sheet *sheet = &reading->maze->sheet;
    const maze_reader *options = reading->options;
    EACH_SYMBOL (symbol, sheet) {
        if (!symbol->count)
            continue;
        const char *option = assign_named(sheet, options, symbol);
        if (option && symbol->role == ROLE_WALL)
            return FAIL(reading->error, MAZE_BAD_OPTION, "'%s' cannot be in both --%s and --walls",
                        symbol->text, option);
        if (symbol->fixture == PORTAL && symbol->count != 2)
            return FAIL_AT(reading->error, symbol->places[0],
                           "the portal '%s' is on %zu cell%s, but must be on two", symbol->text,
                           symbol->count, symbol->count == 1 ? "" : "s");
        if (!symbol->fixture)
            symbol->fixture = (uint8_t)fixture_of(sheet, options, symbol);
        /* A route may pass its own start or goal on the way, so those stay marks. */
        const bool is_mark = is_s_or_e(symbol) && symbol->count == 1 && !symbol->fixture;
        if (symbol->fixture ? !is_named_end(options, symbol)
                            : symbol->role == ROLE_UNKNOWN && symbol->uses && !is_mark)
            symbol->role = ROLE_FLOOR;
    }
    if (options->has_keys)
        assign_at_sign(sheet, options);
    return true;
}

/* Keys are few. Where letters fill the maze they are terrain, such as the heights of a map. */
static bool has_key_and_door(const struct sheet *sheet) {
    size_t keys = 0;
    bool has_pair = false;
    EACH_SYMBOL (symbol, sheet) {
        if (!symbol->count || !is_key(symbol_letter_fixture(symbol->text)))
            continue;
        keys += symbol->count;
        has_pair |= partner_of(sheet, symbol) && !is_s_or_e(partner_of(sheet, symbol));
    }
    return has_pair && 2 * keys < (size_t)sheet->width * (size_t)sheet->height;
}

struct hint puzzle_hint(const struct reading *reading, const struct symbol *unknown) {
    struct hint hint = {""};
    const bool is_of_keys = symbol_letter_fixture(unknown->text) || has_text(unknown, "@");
    if (is_of_keys && !reading->options->has_keys && has_key_and_door(&reading->maze->sheet))
        snprintf(hint.text, sizeof hint.text, "; if the letters are keys and doors, add --keys");
    else if (is_arrow(symbol_usual_fixture(unknown->text)))
        snprintf(hint.text, sizeof hint.text, "; if it is a one-way tile, add --one-way");
    else if (symbol_is_among(" $ ¢ € £ ◆ ♦ ★ 💎 🪙 ", unknown->text))
        snprintf(hint.text, sizeof hint.text, "; if it is to be picked up, name it in --collect");
    else if (reading->maze->sheet.layout == TABULAR && reading->maze->sheet.width <= 3 && unknown->text[1])
        snprintf(hint.text, sizeof hint.text, "; if the rows are the edges of a graph, say --input=edges");
    else if (unknown->count == 2)
        snprintf(hint.text, sizeof hint.text, "; if its two cells are a portal, name it in --portals");
    return hint;
}
