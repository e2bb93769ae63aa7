/* Where the parts of a puzzle are. */
#include "read/puzzle.h"

#include "read/cells/symbols.h"
#include "read/reading.h"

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

/* Appends the cells of a place that was named by a point, a node or what a picture shows. Those of a symbol
 * have been taken already. */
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

/* A misspelt symbol would let a check pass that checks nothing. */
static bool warn_of_absent_symbols(struct reading *reading, const char *option, const char *list) {
    const struct sheet *sheet = &reading->maze->sheet;
    if (!list || sheet_find(sheet, list) >= 0)
        return true;
    const bool has_commas = strchr(list, ',') && sheet_find(sheet, ",") < 0;
    for (struct slice rest = {list, strlen(list)}; rest.size;) {
        char symbol[SYMBOL_BYTES] = "";
        const char *first = rest.text;
        do
            take_character(&rest);
        while (has_commas && rest.size && rest.text[0] != ',');
        memcpy(symbol, first, MIN((size_t)(rest.text - first), sizeof symbol - 1));
        if (has_commas)
            take_word(&rest, ",");
        if (sheet_find(sheet, symbol) < 0 &&
            !warn(reading, NOWHERE, "--%s names '%s', which no cell holds", option, symbol))
            return false;
    }
    return true;
}

/* A letter without its partner may be no key or door at all. */
static bool check_letters(struct reading *reading) {
    const maze *m = reading->maze;
    const key_set keys = puzzle_keys(&m->puzzle);
    EACH_SYMBOL (letter, &m->sheet) {
        const bool lacks_key = is_door(letter->fixture) && !(keys >> (letter->fixture - FIRST_DOOR) & 1);
        if (is_key(letter->fixture) && letter->count > 2 && !letter->uses &&
            symbol_wall_rank(letter->text) > UNRANKED)
            doubt(reading, letter->places[0],
                  "'%s' could be a wall or a key; say --walls=%s, or --require=%s for a key", letter->text,
                  letter->text, letter->text);
        else if (lacks_key && !m->goals.count && symbol_usual_role(letter->text) == ROLE_GOAL)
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
    /* A level need not have every kind of item or portal, but it should have one. */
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
