/* The options that say which path to look for, and how. */
#include "cli/config.h"

#include <stdlib.h>
#include <string.h>

static const char *const corner_rules[] = {
    [MAZE_CUT_NEVER] = "never", [MAZE_CUT_ONE] = "one", [MAZE_CUT_BOTH] = "both", NULL};

static const char *set_algo(struct config *config, const struct setting *setting) {
    struct request *request = &config->request;
    if (request->solver_count == MOST_COMPARED)
        request->solver_count--; /* The last one must be kept, since it is the one that runs. */
    request->solvers[request->solver_count++] = setting->choice;
    return search_refusal(config, maze_search_set_solver(config->search, setting->value));
}

static const char *set_start(struct config *config, const struct setting *setting) {
    struct request *request = &config->request;
    if (request->start && strcmp(request->start, setting->value) != 0)
        request->ignored_start = request->start;
    request->start = setting->value;
    return reader_refusal(config, maze_reader_set_start(config->reader, setting->value));
}

static const char *set_goal(struct config *config, const struct setting *setting) {
    return reader_refusal(config, maze_reader_add_goal(config->reader, setting->value));
}

static const char *set_moves(struct config *config, const struct setting *setting) {
    config->request.has_moves = true;
    return search_refusal(config,
                          maze_search_set_moves(config->search, (int)strtol(setting->value, NULL, 10)));
}

static const char *set_cut_corners(struct config *config, const struct setting *setting) {
    const maze_corners corners = (maze_corners)setting->choice;
    config->request.cuts_corners = corners != MAZE_CUT_NEVER;
    return search_refusal(config, maze_search_set_corners(config->search, corners));
}

static const char *set_heuristic(struct config *config, const struct setting *setting) {
    config->request.has_heuristic = true;
    return search_refusal(config, maze_search_set_heuristic(config->search, setting->value));
}

static const char *set_no_short_cuts(struct config *config, const struct setting *setting) {
    (void)setting;
    maze_search_set_short_cuts(config->search, false);
    return NULL;
}

static const char *set_nearest(struct config *config, const struct setting *setting) {
    (void)setting;
    maze_search_set_nearest(config->search, true);
    return NULL;
}

static const char *set_radius(struct config *config, const struct setting *setting) {
    return reader_refusal(config, maze_reader_set_radius(config->reader, setting->number));
}

static const char *set_clearance(struct config *config, const struct setting *setting) {
    return reader_refusal(config, maze_reader_set_clearance(config->reader, setting->number));
}

static const char *set_turn_cost(struct config *config, const struct setting *setting) {
    return search_refusal(config, maze_search_set_turn_cost(config->search, setting->number));
}

static const char *set_facing(struct config *config, const struct setting *setting) {
    return search_refusal(config, maze_search_set_facing(config->search, setting->value));
}

static const char *set_smooth(struct config *config, const struct setting *setting) {
    (void)setting;
    maze_search_set_smooth(config->search, true);
    return NULL;
}

static const char *set_analyze(struct config *config, const struct setting *setting) {
    (void)setting;
    config->request.analyzes = true;
    maze_writer_set_analysis(config->writer, true);
    return NULL;
}

static const char *set_require(struct config *config, const struct setting *setting) {
    return reader_refusal(config, maze_reader_set_required(config->reader, setting->value));
}

static const char *set_queries(struct config *config, const struct setting *setting) {
    config->request.queries = setting->value;
    return NULL;
}

static const char *set_scen(struct config *config, const struct setting *setting) {
    config->request.scenario = setting->value;
    return NULL;
}

static const char *set_verify(struct config *config, const struct setting *setting) {
    (void)setting;
    config->request.verifies = true;
    return NULL;
}

static const struct option rows[] = {
    {"algo", 'a', "NAME", "the solver", .heading = "Search", .is_common = true, .handler = set_algo,
     .list = FROM_LIST(MAZE_SOLVERS), .repetition = EACH_COUNTS},
    {"start", 's', "END", "a point X,Y, a symbol, a node, a colour or centre", .is_common = true,
     .handler = set_start, .repetition = EACH_COUNTS, .clashes = WORDS(QUERY_OPTIONS)},
    {"goal", 'g', "END", "a goal; of several, the cheapest to reach wins", .is_common = true,
     .handler = set_goal, .repetition = EACH_COUNTS, .clashes = WORDS(QUERY_OPTIONS)},
    {"moves", .words = WORDS("4", "8", "6", "26"), .help = "8 allows diagonals; 6 and 26 are for floors",
     .is_common = true, .handler = set_moves},
    {"cut-corners", .words = corner_rules, .help = "how many walls a diagonal may brush past",
     .handler = set_cut_corners},
    {"heuristic", 0, "NAME", "the estimate that astar and greedy go by", .handler = set_heuristic,
     .list = FROM_LIST(MAZE_HEURISTICS)},
    {"no-short-cuts", .help = "solvers take their plain form, at any size", .handler = set_no_short_cuts},

    {"nearest", .help = "if there is no path, go as near as can be", .heading = "Shaping the route",
     .handler = set_nearest, .clashes = WORDS("compare", "verify"),
     .format_trait = WITH_TRAIT(MAZE_TRAIT_PATH)},
    {"radius", 0, "R", "keep at least R from every wall's edge", .handler = set_radius, .kind = VALUE_NUMBER},
    {"clearance", 0, "W", "prefer the middle of passages, this strongly", .handler = set_clearance,
     .kind = VALUE_NUMBER, .format_trait = WITH_TRAIT(MAZE_TRAIT_CELL_COSTS)},
    {"turn-cost", 0, "N", "each quarter turn costs N", .handler = set_turn_cost, .kind = VALUE_NUMBER,
     .format_trait = WITH_TRAIT(MAZE_TRAIT_TURN_COSTS)},
    {"facing", .words = WORDS("N", "E", "S", "W"), .help = "the way that the start faces",
     .handler = set_facing, .needs = "turn-cost"},
    {"smooth", .help = "give waypoints joined by straight lines", .handler = set_smooth,
     .format_trait = WITH_TRAIT(MAZE_TRAIT_WAYPOINTS)},

    {"analyze", .help = "count regions, dead ends, loops and shortest paths", .heading = "Checking a level",
     .handler = set_analyze, .clashes = WORDS(QUERY_OPTIONS, "compare", "animate", "explored", "smooth"),
     .format_trait = WITH_TRAIT(MAZE_TRAIT_ANALYSIS)},
    {"require", 0, "SYMBOLS", "every one of these must be reachable", .handler = set_require,
     .repetition = ONLY_ONCE, .clashes = WORDS(QUERY_OPTIONS), .format_trait = WITH_TRAIT(MAZE_TRAIT_PATH)},

    {"queries", 0, "FILE", "answer lines: X,Y X,Y or set X,Y wall|COST",
     .heading = "Many queries on one maze", .handler = set_queries, .repetition = ONLY_ONCE,
     .kind = VALUE_INPUT_FILE, .clashes = WORDS("scen"), .format_trait = WITH_TRAIT(MAZE_TRAIT_QUERIES)},
    {"scen", 0, "FILE", "run a Moving AI scenario, with diagonals", .handler = set_scen,
     .repetition = ONLY_ONCE, .kind = VALUE_INPUT_FILE, .format_trait = WITH_TRAIT(MAZE_TRAIT_QUERIES)},
    {"verify", .help = "check the scenario's published costs", .handler = set_verify, .needs = "scen"},
};

const struct option_table SEARCH_OPTIONS = {rows, LENGTH(rows)};
