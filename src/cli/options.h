/* The options of mazesolve, in the order of its help. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/arguments.h"

enum {
    OPT_ALGO,
    OPT_START,
    OPT_GOAL,
    OPT_MOVES,
    OPT_CUT_CORNERS,
    OPT_HEURISTIC,
    OPT_NEAREST,
    OPT_RADIUS,
    OPT_CLEARANCE,
    OPT_TURN_COST,
    OPT_FACING,
    OPT_SMOOTH,
    OPT_ANALYZE,
    OPT_REQUIRE,
    OPT_QUERIES,
    OPT_SCEN,
    OPT_VERIFY,
    OPT_FORMAT,
    OPT_OUTPUT,
    OPT_OUT_DIR,
    OPT_COLOR,
    OPT_STATS,
    OPT_QUIET,
    OPT_EXPLORED,
    OPT_HEATMAP,
    OPT_ANIMATE,
    OPT_COMPARE,
    OPT_SCALE,
    OPT_FPS,
    OPT_INPUT,
    OPT_WALLS,
    OPT_OPEN,
    OPT_COST,
    OPT_THRESHOLD,
    OPT_UNKNOWN,
    OPT_WORLD,
    OPT_DIRECTED,
    OPT_COORDINATES,
    OPT_MAX_CELLS,
    OPT_EXPLAIN,
    OPT_JOBS,
    OPT_HELP,
    OPT_VERSION,
    OPTION_COUNT
};

extern const struct option OPTIONS[OPTION_COUNT];

static inline bool has_queries(const struct arguments *arguments) {
    return given(arguments, OPT_QUERIES) || given(arguments, OPT_SCEN);
}

static inline bool reads_graph(const struct arguments *arguments) {
    return given_as(arguments, OPT_INPUT, "edges") || given_as(arguments, OPT_INPUT, "adjacency") ||
           given_as(arguments, OPT_INPUT, "incidence");
}

/* Complains of options that cannot go together. */
bool options_agree(const struct arguments *arguments);
bool options_suit_format(const struct arguments *arguments, const char *format);
bool is_picture_format(const char *format);
void print_brief_help(FILE *stream);
void print_help(const struct arguments *arguments);

#endif
