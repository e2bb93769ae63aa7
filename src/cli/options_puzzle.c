/* The options that give a maze the rules of a puzzle. */
#include "cli/config.h"

#include <string.h>

static const char *set_via(struct config *config, const struct setting *setting) {
    config->request.has_errands = true;
    return reader_refusal(config, maze_reader_add_via(config->reader, setting->value));
}

static const char *set_collect(struct config *config, const struct setting *setting) {
    config->request.has_errands = true;
    return reader_refusal(config, maze_reader_set_collect(config->reader, setting->value));
}

static const char *set_keys(struct config *config, const struct setting *setting) {
    (void)setting;
    config->request.has_errands = true;
    maze_reader_set_keys(config->reader, true);
    return NULL;
}

static const char *set_portals(struct config *config, const struct setting *setting) {
    return reader_refusal(config, maze_reader_set_portals(config->reader, setting->value));
}

static const char *set_one_way(struct config *config, const struct setting *setting) {
    (void)setting;
    maze_reader_set_one_way(config->reader, true);
    return NULL;
}

static const char *set_wrap(struct config *config, const struct setting *setting) {
    maze_reader_set_wrap(config->reader, strchr(setting->value, 'x'), strchr(setting->value, 'y'));
    return NULL;
}

static const char *set_also_start(struct config *config, const struct setting *setting) {
    return reader_refusal(config, maze_reader_add_start(config->reader, setting->value));
}

static const char *set_max_cost(struct config *config, const struct setting *setting) {
    config->request.has_max_cost = true;
    return search_refusal(config, maze_search_set_max_cost(config->search, setting->number));
}

static const char *set_all_paths(struct config *config, const struct setting *setting) {
    (void)setting;
    config->request.wants_all_paths = true;
    maze_search_set_all_paths(config->search, true);
    return NULL;
}

static const struct option rows[] = {
    {"via", 0, "END", "pass this on the way; may be repeated", .heading = "Puzzles", .handler = set_via,
     .repetition = EACH_COUNTS, .clashes = WORDS("scen")},
    {"collect", 0, "SYMBOLS", "visit all of these, in the cheapest order", .handler = set_collect,
     .repetition = ONLY_ONCE},
    {"keys", .help = "a to z are keys, and A to Z their doors", .handler = set_keys},
    {"portals", 0, "SYMBOLS", "each of these joins its two cells", .handler = set_portals,
     .repetition = ONLY_ONCE},
    {"one-way", .help = "^ > v < can be left only that way", .handler = set_one_way},
    {"wrap", .words = WORDS("x", "y", "xy"), .help = "join those opposite edges", .handler = set_wrap,
     .repetition = ONLY_ONCE},
    {"also-start", 0, "END", "another start; the cheapest wins", .handler = set_also_start,
     .repetition = EACH_COUNTS, .clashes = WORDS(QUERY_OPTIONS)},
    /* The formats that count turns are those whose costs come from a search. */
    {"max-cost", 0, "N", "a dearer path counts as none", .handler = set_max_cost, .kind = VALUE_NUMBER,
     .format_trait = WITH_TRAIT(MAZE_TRAIT_TURN_COSTS)},
    {"all-paths", .help = "show every cell on some cheapest path", .handler = set_all_paths,
     .clashes = WORDS("compare"), .format_trait = WITH_TRAIT(MAZE_TRAIT_ALL_PATHS)},
};

const struct option_table PUZZLE_OPTIONS = {rows, LENGTH(rows)};
