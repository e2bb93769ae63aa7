/* What mazesolve's options come to. Most handlers pass their value straight to one of the library's handles,
 * and each thread needs handles of its own, so the command line is applied once for each thread. */
#ifndef CLI_CONFIG_H
#define CLI_CONFIG_H

#include "cli/arguments.h"

enum { MOST_COMPARED = 32 };
enum color_choice { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER };

/* The options that the program itself acts on. All zeros is the default. */
struct request {
    const char *output; /* NULL for standard output */
    const char *out_dir;
    const char *queries, *scenario, *coordinates;
    const char *format;
    const char *start, *ignored_start; /* the last --start, and any other that it overrules */
    size_t dialect;                    /* an index into MAZE_DIALECTS */
    size_t solvers[MOST_COMPARED];     /* each --algo, as an index into MAZE_SOLVERS */
    size_t solver_count;
    size_t threads;
    enum color_choice color;
    bool has_moves, has_heuristic, has_fps, has_errands, has_max_cost, wants_all_paths, cuts_corners;
    bool analyzes, verifies, compares, animates, shows_explored, shows_stats, explains, labels, quiet;
};

struct config {
    maze_reader *reader;
    maze_search *search;
    maze_writer *writer;
    struct request request;
};

extern const struct program MAZESOLVE;
extern const struct option_table SEARCH_OPTIONS, PUZZLE_OPTIONS, OUTPUT_OPTIONS, READING_OPTIONS;

/* For the clashes of an option that makes no sense when there are many queries. */
#define QUERY_OPTIONS "queries", "scen"

/* Reports why if it returns false. Free the config either way. */
bool config_set_up(struct config *config, const struct arguments *arguments);
/* The same for options that have been accepted before, so that only memory can be lacking. */
void config_set_up_again(struct config *config, const struct arguments *arguments);
void config_free(struct config *config);

/* These turn a setter's status into what a handler returns. */
const char *reader_refusal(const struct config *config, maze_status status);
const char *search_refusal(const struct config *config, maze_status status);
const char *writer_refusal(const struct config *config, maze_status status);

static inline bool has_queries(const struct request *request) {
    return request->queries || request->scenario;
}

#endif
