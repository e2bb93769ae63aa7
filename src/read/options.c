#include "read/options.h"

#include <stdlib.h>

maze_reader *maze_reader_new(void) {
    maze_reader *reader = calloc(1, sizeof *reader);
    if (reader) {
        reader->pool.error = &reader->error;
        reader->max_cells = DEFAULT_MAX_CELLS;
        reader->threshold = 0.5;
    }
    return reader;
}

void maze_reader_free(maze_reader *reader) {
    if (reader)
        pool_release_all(&reader->pool);
    free(reader);
}

const maze_message *maze_reader_error(const maze_reader *reader) {
    return &reader->error;
}

/* Stores a copy of `text` in `*field`. On failure the field keeps its old value. */
static maze_status replace_text(maze_reader *reader, char **field, const char *text, const char *noun) {
    if (!*text)
        return REFUSE(&reader->error, "%s cannot be empty", noun);
    char *copy = pool_copy_text(&reader->pool, text);
    if (!copy)
        return reader->error.status;
    pool_release(&reader->pool, *field);
    *field = copy;
    return MAZE_OK;
}

/* Text is read without the selector that keyboards put after some emoji, so a symbol must lose it too. */
static maze_status replace_symbol(maze_reader *reader, char **field, const char *text, const char *noun) {
    static const char selector[] = "\xef\xb8\x8f";
    const maze_status status = replace_text(reader, field, text, noun);
    const size_t size = strlen(text);
    if (status == MAZE_OK && *field && size > strlen(selector) &&
        strcmp(text + size - strlen(selector), selector) == 0)
        (*field)[size - strlen(selector)] = '\0';
    return status;
}

maze_status maze_reader_set_walls(maze_reader *reader, const char *symbols) {
    return replace_text(reader, &reader->walls, symbols, "the wall symbols");
}

maze_status maze_reader_set_open(maze_reader *reader, const char *symbols) {
    return replace_text(reader, &reader->open, symbols, "the open symbols");
}

maze_status maze_reader_set_cost(maze_reader *reader, const char *symbol, double cost) {
    if (!is_cost(cost))
        return REFUSE(&reader->error, "a cost must be from %g to %g", 1 / MOST_COST, MOST_COST);
    struct given_cost given = {NULL, cost};
    if (replace_symbol(reader, &given.symbol, symbol, "a symbol") != MAZE_OK)
        return reader->error.status;
    return status_of(LIST_PUSH(&reader->pool, &reader->costs, given), &reader->error);
}

/* Text that is not a point is no error here, since it may be a symbol or the name of a node. */
static maze_status set_end(maze_reader *reader, struct given_end *end, const char *text) {
    if (replace_symbol(reader, &end->text, text, "an end") != MAZE_OK)
        return reader->error.status;
    parse_point((struct slice){text, strlen(text)}, end);
    return MAZE_OK;
}

maze_status maze_reader_set_start(maze_reader *reader, const char *end) {
    return set_end(reader, &reader->start, end);
}

static maze_status add_end(maze_reader *reader, given_end_list *ends, const char *text) {
    struct given_end end = {0};
    return status_of(set_end(reader, &end, text) == MAZE_OK && LIST_PUSH(&reader->pool, ends, end),
                     &reader->error);
}

maze_status maze_reader_add_goal(maze_reader *reader, const char *end) {
    return add_end(reader, &reader->goals, end);
}

maze_status maze_reader_add_start(maze_reader *reader, const char *end) {
    return add_end(reader, &reader->other_starts, end);
}

maze_status maze_reader_add_via(maze_reader *reader, const char *end) {
    return add_end(reader, &reader->vias, end);
}

maze_status maze_reader_set_collect(maze_reader *reader, const char *symbols) {
    return replace_text(reader, &reader->items, symbols, "the symbols to collect");
}

void maze_reader_set_keys(maze_reader *reader, bool keys) {
    reader->has_keys = keys;
}

const struct given_door *given_door_with(const maze_reader *options, const char *symbol) {
    for (const struct given_door *given = options->doors.items; given != LIST_END(&options->doors); given++)
        if (strcmp(given->key, symbol) == 0 || strcmp(given->door, symbol) == 0)
            return given;
    return NULL;
}

maze_status maze_reader_add_key(maze_reader *reader, const char *key, const char *door) {
    const struct given_door *with_key = given_door_with(reader, key);
    const struct given_door *with_door = given_door_with(reader, door);
    const char *both = strcmp(key, door) == 0 || (with_key && strcmp(with_key->door, key) == 0) ? key
                       : with_door && strcmp(with_door->key, door) == 0                         ? door
                                                                                                : NULL;
    if (both)
        return REFUSE(&reader->error, "'%.60s' cannot be both a key and a door", both);
    if (with_door && strcmp(with_door->key, key) != 0)
        return REFUSE(&reader->error, "the door '%.60s' can have only one key", door);
    struct given_door given = {0};
    if (replace_symbol(reader, &given.key, key, "a key") != MAZE_OK ||
        replace_symbol(reader, &given.door, door, "a door") != MAZE_OK)
        return reader->error.status;
    return status_of(LIST_PUSH(&reader->pool, &reader->doors, given), &reader->error);
}

maze_status maze_reader_set_portals(maze_reader *reader, const char *symbols) {
    return replace_text(reader, &reader->portals, symbols, "the symbols of portals");
}

void maze_reader_set_one_way(maze_reader *reader, bool one_way) {
    reader->has_arrows = one_way;
}

void maze_reader_set_wrap(maze_reader *reader, bool x, bool y) {
    reader->wraps_x = x;
    reader->wraps_y = y;
}

maze_status maze_reader_set_max_cells(maze_reader *reader, uint64_t cells) {
    if (cells == 0)
        return REFUSE(&reader->error, "the limit on cells must be at least 1");
    reader->max_cells = cells;
    return MAZE_OK;
}

maze_status maze_reader_set_threshold(maze_reader *reader, double lightness) {
    if (!(lightness >= 0 && lightness <= 1))
        return REFUSE(&reader->error, "a threshold runs from black, 0, to white");
    reader->threshold = lightness;
    reader->has_threshold = true;
    return MAZE_OK;
}

void maze_reader_set_inverted(maze_reader *reader, bool inverted) {
    reader->is_inverted = inverted;
}

void maze_reader_set_unknown_open(maze_reader *reader, bool open) {
    reader->has_unknown = true;
    reader->unknown_is_open = open;
}

void maze_reader_set_world(maze_reader *reader, bool metres) {
    reader->in_metres = metres;
}

void maze_reader_set_directed(maze_reader *reader, bool directed) {
    reader->is_directed = directed;
}

void maze_reader_set_header(maze_reader *reader, bool has_header) {
    reader->has_header = has_header ? SAID_YES : SAID_NO;
}

void maze_reader_set_index(maze_reader *reader, bool has_index) {
    reader->has_index = has_index ? SAID_YES : SAID_NO;
}

maze_status maze_reader_set_columns(maze_reader *reader, const char *source, const char *target) {
    char *copy = NULL;
    if (replace_text(reader, &copy, source, "the name of a column") != MAZE_OK ||
        replace_text(reader, &reader->target_column, target, "the name of a column") != MAZE_OK) {
        pool_release(&reader->pool, copy);
        return reader->error.status;
    }
    pool_release(&reader->pool, reader->source_column);
    reader->source_column = copy;
    return MAZE_OK;
}

maze_status maze_reader_set_weight(maze_reader *reader, const char *column) {
    return replace_text(reader, &reader->weight, column, "the name of a column");
}

maze_status maze_reader_set_coordinates(maze_reader *reader, const char *path) {
    return replace_text(reader, &reader->coordinates, path, "the name of a file");
}

void maze_reader_set_file_check(maze_reader *reader, maze_file_check *check, void *context) {
    reader->file_check = check;
    reader->file_check_context = context;
}

maze_status maze_reader_set_required(maze_reader *reader, const char *symbols) {
    return replace_text(reader, &reader->required, symbols, "the required symbols");
}

static maze_status set_amount(maze_reader *reader, double *field, double amount, const char *noun) {
    if (!(amount >= 0 && amount <= MOST_COST))
        return REFUSE(&reader->error, "%s must be from 0 to %g", noun, MOST_COST);
    *field = amount;
    return MAZE_OK;
}

maze_status maze_reader_set_radius(maze_reader *reader, double radius) {
    return set_amount(reader, &reader->radius, radius, "a radius");
}

maze_status maze_reader_set_clearance(maze_reader *reader, double weight) {
    return set_amount(reader, &reader->clearance, weight, "the weight of clearance");
}

const char *first_option_outside(const maze_reader *options, unsigned allowed) {
    const struct {
        const char *name;
        unsigned option;
        bool is_set;
    } all[] = {
        {"walls", OPTION_WALLS, options->walls != NULL},
        {"open", OPTION_OPEN, options->open != NULL},
        {"cost", OPTION_COST, options->costs.count > 0},
        {"require", OPTION_REQUIRE, options->required != NULL},
        {"collect", OPTION_PUZZLE_SYMBOLS, options->items != NULL},
        {"keys", OPTION_PUZZLE_SYMBOLS, options->has_keys},
        {"key", OPTION_PUZZLE_SYMBOLS, options->doors.count > 0},
        {"portals", OPTION_PUZZLE_SYMBOLS, options->portals != NULL},
        {"one-way", OPTION_PUZZLE_SYMBOLS, options->has_arrows},
        {"threshold", OPTION_THRESHOLD, options->has_threshold},
        {"invert", OPTION_INVERT, options->is_inverted},
        {"unknown", OPTION_UNKNOWN, options->unknown_is_open},
        {"world", OPTION_WORLD, options->in_metres},
        {"directed", OPTION_DIRECTED, options->is_directed},
        {"header", OPTION_LABELS, options->has_header != UNSAID},
        {"index", OPTION_LABELS, options->has_index != UNSAID},
        {"columns", OPTION_COLUMNS, options->source_column != NULL},
        {"weight", OPTION_COLUMNS, options->weight != NULL},
        {"coordinates", OPTION_COORDINATES, options->coordinates != NULL},
    };
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (all[i].is_set && !(all[i].option & allowed))
            return all[i].name;
    return NULL;
}
