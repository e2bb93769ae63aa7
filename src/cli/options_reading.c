/* The options that say how to read a maze. */
#include "cli/config.h"

#include <stdlib.h>
#include <string.h>

static const char *set_input(struct config *config, const struct setting *setting) {
    config->request.dialect = setting->choice;
    return reader_refusal(config, maze_reader_set_dialect(config->reader, setting->value));
}

static const char *set_walls(struct config *config, const struct setting *setting) {
    return reader_refusal(config, maze_reader_set_walls(config->reader, setting->value));
}

static const char *set_open(struct config *config, const struct setting *setting) {
    return reader_refusal(config, maze_reader_set_open(config->reader, setting->value));
}

static const char *set_cost(struct config *config, const struct setting *setting) {
    /* The symbol may itself be an equals sign, so the last one divides the two. */
    const char *equals = strrchr(setting->value, '=');
    double cost = 0;
    if (!equals || equals == setting->value || !parse_number(equals + 1, &cost))
        return "give a symbol and a number, such as --cost='~=5'";
    char *symbol = new_text("%.*s", (int)(equals - setting->value), setting->value);
    const maze_status status = maze_reader_set_cost(config->reader, symbol, cost);
    free(symbol);
    return reader_refusal(config, status);
}

static const char *set_threshold(struct config *config, const struct setting *setting) {
    const double white = 255;
    if (setting->number < 0 || setting->number > white)
        return "give a fraction from 0 to 1, or a level up to 255";
    const double lightness = setting->number > 1 ? setting->number / white : setting->number;
    return reader_refusal(config, maze_reader_set_threshold(config->reader, lightness));
}

static const char *set_invert(struct config *config, const struct setting *setting) {
    (void)setting;
    maze_reader_set_inverted(config->reader, true);
    return NULL;
}

static const char *set_unknown(struct config *config, const struct setting *setting) {
    maze_reader_set_unknown_open(config->reader, strcmp(setting->value, "open") == 0);
    return NULL;
}

static const char *set_world(struct config *config, const struct setting *setting) {
    (void)setting;
    maze_reader_set_world(config->reader, true);
    return NULL;
}

static const char *set_directed(struct config *config, const struct setting *setting) {
    (void)setting;
    maze_reader_set_directed(config->reader, true);
    return NULL;
}

static const char *set_header(struct config *config, const struct setting *setting) {
    maze_reader_set_header(config->reader, strcmp(setting->value, "yes") == 0);
    return NULL;
}

static const char *set_index(struct config *config, const struct setting *setting) {
    maze_reader_set_index(config->reader, strcmp(setting->value, "yes") == 0);
    return NULL;
}

static const char *set_columns(struct config *config, const struct setting *setting) {
    const char *comma = strchr(setting->value, ',');
    if (!comma)
        return "give two columns, such as --columns=from,to";
    char *source = new_text("%.*s", (int)(comma - setting->value), setting->value);
    const maze_status status = maze_reader_set_columns(config->reader, source, comma + 1);
    free(source);
    return reader_refusal(config, status);
}

static const char *set_weight(struct config *config, const struct setting *setting) {
    return reader_refusal(config, maze_reader_set_weight(config->reader, setting->value));
}

static const char *set_coordinates(struct config *config, const struct setting *setting) {
    config->request.coordinates = setting->value;
    return reader_refusal(config, maze_reader_set_coordinates(config->reader, setting->value));
}

static const char *set_max_cells(struct config *config, const struct setting *setting) {
    return reader_refusal(config, maze_reader_set_max_cells(config->reader, setting->whole));
}

static const char *set_explain(struct config *config, const struct setting *setting) {
    (void)setting;
    config->request.explains = true;
    return NULL;
}

static const struct option rows[] = {
    {"input", 0, "NAME", "the dialect of the maze", .heading = "Reading", .handler = set_input,
     .list = FROM_LIST(MAZE_DIALECTS)},
    {"walls", 0, "SYMBOLS", "these symbols are walls", .is_common = true, .handler = set_walls,
     .repetition = ONLY_ONCE},
    {"open", 0, "SYMBOLS", "these symbols are floor", .handler = set_open, .repetition = ONLY_ONCE},
    {"cost", 0, "SYMBOL=N", "entering that symbol costs N; may be repeated", .handler = set_cost,
     .repetition = EACH_COUNTS},
    {"threshold", 0, "N", "darker pixels are wall: 0 to 1, or 2 to 255", .handler = set_threshold,
     .kind = VALUE_NUMBER},
    {"invert", .help = "a picture's walls are lighter than its floor", .handler = set_invert},
    {"unknown", .words = WORDS("wall", "open"), .help = "what unknown space is, in a ROS map",
     .handler = set_unknown},
    {"world", .help = "take and print points in metres, in a ROS map", .handler = set_world,
     .clashes = WORDS("scen")},
    {"header", .words = WORDS("yes", "no"), .help = "whether a table's first row labels its columns",
     .handler = set_header},
    {"index", .words = WORDS("yes", "no"), .help = "whether its first column labels its rows",
     .handler = set_index},
    {"columns", 0, "FROM,TO", "the columns that hold an edge's nodes", .handler = set_columns},
    {"weight", 0, "NAME", "the column that holds an edge's cost, or none", .handler = set_weight},
    {"directed", .help = "a graph's edges run only one way", .handler = set_directed},
    {"coordinates", 0, "FILE", "NAME X Y lines, for A* in a graph", .handler = set_coordinates,
     .kind = VALUE_INPUT_FILE},
    {"max-cells", 0, "N", "refuse a larger maze (default 2147483648)", .handler = set_max_cells,
     .kind = VALUE_WHOLE, .least = 1, .most = UINT64_MAX},
    {"explain", .help = "say how each file was read, and why", .is_common = true, .handler = set_explain},
};

const struct option_table READING_OPTIONS = {rows, LENGTH(rows)};
