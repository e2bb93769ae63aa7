/* The parts of a puzzle: items, portals, arrows, keys, doors, vias and other starts. */
#include "read/puzzle.h"
#include "read/cells/symbols.h"
#include "read/text/text.h"

#include <stdio.h>

/* Deciding which symbols are parts of the puzzle */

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

/* Applies the puzzle's options that name the symbol. Returns the name of the last of them, or NULL. */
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
    if (given_door_with(options, symbol->text))
        option = "key";
    if (symbol_is_listed(sheet, options->portals, symbol->text)) {
        symbol->fixture = PORTAL;
        option = "portals";
    }
    return option;
}

/* What --one-way and --keys make of a symbol. They leave alone a symbol that another option has made a
 * wall or a kind of floor. */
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

/* Keys are numbered from 0 to 25, and under --keys each letter has the number of its place in the alphabet.
 * This tells whether a symbol of the maze is already the key or the door with that number. */
static bool is_key_taken(const struct sheet *sheet, const maze_reader *options, unsigned key) {
    EACH_SYMBOL (symbol, sheet) {
        const bool is_letter = options->has_keys && symbol->count && !given_door_with(options, symbol->text);
        const unsigned fixture = is_letter ? symbol_letter_fixture(symbol->text) : symbol->fixture;
        if (fixture == FIRST_KEY + key || fixture == FIRST_DOOR + key)
            return true;
    }
    return false;
}

/* Gives a free number to each key that --key names, and to the doors that it opens. */
static bool assign_named_keys(const struct reading *reading) {
    struct sheet *sheet = &reading->maze->sheet;
    const maze_reader *options = reading->options;
    for (const struct given_door *first = options->doors.items; first != LIST_END(&options->doors); first++) {
        if (given_door_with(options, first->key) != first)
            continue;
        unsigned key = 0;
        while (is_key_taken(sheet, options, key))
            if (++key == MOST_KEYS)
                return FAIL(reading->error, MAZE_OVER_LIMIT, "a maze may have at most %d different keys",
                            MOST_KEYS);
        EACH_SYMBOL (symbol, sheet) {
            const struct given_door *given = symbol->count ? given_door_with(options, symbol->text) : NULL;
            if (given && strcmp(given->key, first->key) == 0)
                symbol->fixture = (uint8_t)((has_text(symbol, given->key) ? FIRST_KEY : FIRST_DOOR) + key);
        }
    }
    return true;
}

/* With keys, S may be a door, so @ may mark the start. */
static void assign_at_sign(struct sheet *sheet, const maze_reader *options) {
    struct symbol *at = find_undecided(sheet, "@");
    if (!at || fills_border(sheet, at) || find_undecided(sheet, "S") || commonest(sheet, ROLE_START))
        return;
    at->role = options->start.text ? ROLE_PATH : ROLE_START;
}

bool puzzle_assign_symbols(struct reading *reading) {
    struct sheet *sheet = &reading->maze->sheet;
    const maze_reader *options = reading->options;
    if (!assign_named_keys(reading))
        return false;
    EACH_SYMBOL (symbol, sheet) {
        if (!symbol->count)
            continue;
        const char *option = assign_named(sheet, options, symbol);
        if (symbol->fixture == PORTAL && given_door_with(options, symbol->text))
            return FAIL(reading->error, MAZE_BAD_OPTION, "'%s' cannot be in both --key and --portals",
                        symbol->text);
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
        const bool is_plain_floor = symbol->role == ROLE_UNKNOWN && symbol->uses && !is_mark;
        if (symbol->fixture ? !is_named_end(options, symbol) : is_plain_floor)
            symbol->role = ROLE_FLOOR;
    }
    if (options->has_keys || options->doors.count)
        assign_at_sign(sheet, options);
    return true;
}

/* Whether the letters look like keys and doors. Keys are few, so letters that fill the maze are terrain
 * instead, such as the heights of a map. */
static bool has_key_and_door(const struct sheet *sheet) {
    size_t keys = 0;
    bool has_pair = false;
    EACH_SYMBOL (symbol, sheet) {
        if (!symbol->count || !is_key(symbol_letter_fixture(symbol->text)))
            continue;
        keys += symbol->count;
        const struct symbol *door = partner_of(sheet, symbol);
        has_pair |= door && !is_s_or_e(door);
    }
    return has_pair && 2 * keys < (size_t)sheet->width * (size_t)sheet->height;
}

struct puzzle_hint puzzle_hint(const struct reading *reading, const struct symbol *unknown) {
    struct puzzle_hint hint = {""};
    const bool is_of_keys = symbol_letter_fixture(unknown->text) || has_text(unknown, "@");
    if (is_of_keys && !reading->options->has_keys && has_key_and_door(&reading->maze->sheet))
        snprintf(hint.text, sizeof hint.text, "; if the letters are keys and doors, add --keys");
    else if (symbol_is_among(" K D 🔑 🗝 🚪 ", unknown->text))
        snprintf(hint.text, sizeof hint.text, "; if it is a key or a door, name both, as in --key=K:D");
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

/* Listing the cells of those parts */

static bool take_fixture(maze *m, unsigned fixture, node_id cell) {
    struct puzzle *puzzle = &m->puzzle;
    if (!puzzle->fixtures)
        puzzle->fixtures = pool_zeroed(&m->pool, m->grid.nodes, sizeof *puzzle->fixtures);
    if (!puzzle->fixtures)
        return false;
    puzzle->fixtures[cell] = (uint8_t)fixture;
    puzzle->has_arrows |= is_arrow(fixture);
    node_list *list = is_door(fixture) ? &puzzle->doors : is_key(fixture) ? &puzzle->keys : &puzzle->portals;
    return is_arrow(fixture) || LIST_PUSH(&m->pool, list, cell);
}

bool puzzle_take_cell(struct reading *reading, const struct symbol *symbol, node_id cell) {
    maze *m = reading->maze;
    return (!symbol->fixture || take_fixture(m, symbol->fixture, cell)) &&
           (!(symbol->uses & IS_ITEM) || LIST_PUSH(&m->pool, &m->puzzle.items, cell)) &&
           (!(symbol->uses & IS_OTHER_START) || LIST_PUSH(&m->pool, &m->puzzle.other_starts, cell)) &&
           (!(symbol->uses & IS_VIA) || LIST_PUSH(&reading->scratch, &reading->via_cells, cell));
}

static const struct symbol *symbol_at(const maze *m, node_id cell) {
    return &m->sheet.symbols.items[symbol_of_node(m, cell)];
}

static bool pair_portals(maze *m) {
    struct puzzle *puzzle = &m->puzzle;
    for (size_t i = 0; i < puzzle->portals.count; i++) {
        size_t twin = 0;
        while (twin == i ||
               symbol_at(m, puzzle->portals.items[twin]) != symbol_at(m, puzzle->portals.items[i]))
            twin++;
        if (!LIST_PUSH(&m->pool, &puzzle->exits, puzzle->portals.items[twin]))
            return false;
    }
    return true;
}

/* Appends the cells of a place that an option gives as a point, a node or something in a picture. If the
 * option gives a symbol, puzzle_take_cell has already listed its cells. */
static bool add_place(const struct reading *reading, const char *noun, const char *option,
                      const struct given_end *end, node_list *cells) {
    maze *m = reading->maze;
    node_id node = NO_NODE;
    if (m->graph || end->dimensions)
        return (m->graph ? locate_text(m, noun, end->text, &node, reading->error)
                         : locate_given(m, noun, end, &node, reading->error)) &&
               LIST_PUSH(&m->pool, cells, node);
    const size_t before = cells->count;
    for (size_t i = 0; i < reading->seen_places.count; i++)
        if (reading->seen_places.items[i].end == end &&
            !LIST_PUSH(&m->pool, cells, reading->seen_places.items[i].cell))
            return false;
    const struct symbol *symbol = find_symbol(&m->sheet, end->text);
    return cells->count > before || (symbol && symbol_is_kept(symbol)) ||
           FAIL_AT(reading->error, NOWHERE, "--%s=%.60s is neither a point X,Y nor a %s in this maze", option,
                   end->text, m->is_picture ? "mark" : "symbol");
}

static bool add_via_symbol(const struct reading *reading, const char *text) {
    maze *m = reading->maze;
    const struct symbol *symbol = find_symbol(&m->sheet, text);
    if (symbol->count > 1)
        return FAIL_AT(reading->error, symbol->places[1],
                       "--via=%s needs one cell, but this is a second; give a point, or use --collect", text);
    size_t i = 0;
    while (symbol_at(m, reading->via_cells.items[i]) != symbol)
        i++;
    return LIST_PUSH(&m->pool, &m->puzzle.vias, reading->via_cells.items[i]);
}

static bool find_given_places(struct reading *reading) {
    const maze_reader *options = reading->options;
    struct puzzle *puzzle = &reading->maze->puzzle;
    for (size_t i = 0; i < options->other_starts.count; i++)
        if (!add_place(reading, "start", "also-start", &options->other_starts.items[i],
                       &puzzle->other_starts))
            return false;
    for (size_t i = 0; i < options->vias.count; i++)
        if (!add_place(reading, "via", "via", &options->vias.items[i], &puzzle->vias) ||
            (puzzle->vias.count == i && !add_via_symbol(reading, options->vias.items[i].text)))
            return false;
    return true;
}

/* Checking the puzzle */

/* A radius or a margin may have closed a cell since its symbol was read. */
static bool check_open(const struct reading *reading, const char *noun, const node_list *cells) {
    const maze *m = reading->maze;
    for (size_t i = 0; i < cells->count; i++) {
        const node_id cell = cells->items[i];
        if (!grid_is_open(&m->grid, cell))
            return FAIL_AT(reading->error, place_of_node(m, cell), "the %s at %s is %s", noun,
                           point_text(m, point_of_node(m, cell)).text,
                           grid_is_open(&m->drawn, cell) ? "too near a wall for that --radius to fit"
                                                         : "outside the walls");
    }
    return true;
}

static bool check_cells(const struct reading *reading) {
    const struct puzzle *puzzle = &reading->maze->puzzle;
    if (puzzle->items.count > MOST_ITEMS)
        return FAIL(reading->error, MAZE_OVER_LIMIT,
                    "there are %zu cells to collect, and the cheapest order can be found for at most %d",
                    puzzle->items.count, MOST_ITEMS);
    return check_open(reading, "item", &puzzle->items) && check_open(reading, "key", &puzzle->keys) &&
           check_open(reading, "portal", &puzzle->portals) && check_open(reading, "via", &puzzle->vias) &&
           check_open(reading, "start", &puzzle->other_starts);
}

static bool join_edges(const struct reading *reading) {
    const maze_reader *options = reading->options;
    maze *m = reading->maze;
    m->puzzle.wraps_x = options->wraps_x;
    m->puzzle.wraps_y = options->wraps_y;
    if (!options->wraps_x && !options->wraps_y)
        return true;
    if (m->graph || m->grid.east || m->margin)
        return FAIL(reading->error, MAZE_BAD_OPTION,
                    "--wrap needs a grid whose walls are cells, and that reaches its edges");
    if (options->radius > 0 || options->clearance > 0)
        return FAIL(reading->error, MAZE_BAD_OPTION, "--wrap cannot go with --%s",
                    options->radius > 0 ? "radius" : "clearance");
    return true;
}

/* Warns of each symbol in an option's list that no cell holds. A misspelt symbol would otherwise let a
 * check of the level pass without checking anything. */
static bool warn_of_absent_symbols(struct reading *reading, const char *option, const char *list) {
    const struct sheet *sheet = &reading->maze->sheet;
    if (!list || sheet_find(sheet, list) >= 0)
        return true;
    const bool has_commas = strchr(list, ',') && sheet_find(sheet, ",") < 0;
    for (struct slice rest = {list, strlen(list)}; rest.size;) {
        struct slice item = take_character_text(&rest);
        const size_t more = has_commas ? span_until(rest, ",") : 0;
        item.size += more;
        rest = slice_after(rest, more);
        const struct symbol_text symbol = symbol_text_of(item);
        if (has_commas)
            take_word(&rest, ",");
        if (sheet_find(sheet, symbol.text) < 0 &&
            !warn(reading, NOWHERE, "--%s names '%s', which no cell holds", option, symbol.text))
            return false;
    }
    return true;
}

/* Raises a doubt about a letter that may be no key or door at all, and warns of a door that has no key. */
static bool check_letters(struct reading *reading) {
    const maze *m = reading->maze;
    const key_set keys = puzzle_keys(&m->puzzle);
    EACH_SYMBOL (letter, &m->sheet) {
        const bool is_named = given_door_with(reading->options, letter->text);
        const bool lacks_key = is_door(letter->fixture) && !(keys >> (letter->fixture - FIRST_DOOR) & 1);
        if (is_key(letter->fixture) && !is_named && letter->count > 2 && !letter->uses &&
            symbol_wall_rank(letter->text) > UNRANKED)
            doubt(reading, letter->places[0],
                  "'%s' could be a wall or a key; say --walls=%s, or --require=%s for a key", letter->text,
                  letter->text, letter->text);
        else if (lacks_key && !is_named && !m->goals.count && symbol_usual_role(letter->text) == ROLE_GOAL)
            doubt(reading, letter->places[0],
                  "'%s' could be the goal or a door with no key; say --goal=%s or --walls=%s", letter->text,
                  letter->text, letter->text);
        else if (lacks_key &&
                 !warn(reading, letter->places[0], "the door '%s' has no key, so it is a wall", letter->text))
            return false;
    }
    return true;
}

static bool check_symbols(struct reading *reading) {
    const maze_reader *options = reading->options;
    const struct puzzle *puzzle = &reading->maze->puzzle;
    if (options->doors.count && !puzzle->keys.count && !puzzle->doors.count &&
        !warn(reading, NOWHERE, "--key names '%.60s' and '%.60s', which no cell holds",
              options->doors.items->key, options->doors.items->door))
        return false;
    /* A level need not hold every kind of item or portal that the options list, but should hold at least
     * one of them. */
    return warn_of_absent_symbols(reading, "require", options->required) &&
           (puzzle->items.count || warn_of_absent_symbols(reading, "collect", options->items)) &&
           (puzzle->portals.count || warn_of_absent_symbols(reading, "portals", options->portals)) &&
           check_letters(reading);
}

static bool explain_count(struct reading *reading, const char *noun, const node_list *cells) {
    return !cells->count || explain(reading, "%s: %zu", noun, cells->count);
}

static bool explain_puzzle(struct reading *reading) {
    const struct puzzle *puzzle = &reading->maze->puzzle;
    return explain_count(reading, "other starts", &puzzle->other_starts) &&
           explain_count(reading, "vias", &puzzle->vias) && explain_count(reading, "items", &puzzle->items) &&
           explain_count(reading, "keys", &puzzle->keys) && explain_count(reading, "doors", &puzzle->doors) &&
           explain_count(reading, "cells with portals", &puzzle->portals);
}

bool puzzle_finish(struct reading *reading) {
    maze *m = reading->maze;
    return join_edges(reading) && find_given_places(reading) && (m->graph || check_cells(reading)) &&
           pair_portals(m) && check_symbols(reading) && explain_puzzle(reading);
}
