/* The result of applying mazesolve's options. Most options pass their value straight to one of the library's
 * handles, and the rest fill in a request. Each thread needs handles of its own, so the command line is
 * applied once for each thread. */
#ifndef CLI_CONFIG_H
#define CLI_CONFIG_H

#include "cli/command_line.h"

enum { MOST_COMPARED = 32 }; /* searches under --compare: each solver, with each heuristic that it takes */
enum color_choice { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER };

/* The different values that an option was given, as indexes into one of the library's lists. */
struct choice_list {
    size_t items[MOST_COMPARED];
    size_t count;
};

/* The options that the program itself acts on. All zeros is the default. */
struct request {
    const char *output; /* NULL for standard output */
    const char *out_dir;
    const char *queries, *scenario, *coordinates;
    const char *format;
    const char *start, *ignored_start; /* the last --start, and an earlier one that it overrules */
    size_t dialect;                    /* an index into MAZE_DIALECTS */
    struct choice_list solvers, heuristics;
    size_t threads;
    enum color_choice color;
    bool has_objectives; /* there are keys, items to collect or vias */
    bool has_moves, forbids_short_cuts, has_fps, has_max_cost, wants_all_paths, cuts_corners;
    bool analyzes, verifies, compares, animates, shows_explored, is_unsolved, shows_stats, explains, labels,
        quiet;
};

struct config {
    maze_reader *reader;
    maze_search *search;
    maze_writer *writer;
    struct request request;
};

extern const struct program MAZESOLVE;

/* Makes the handles and applies the arguments. Reports why if it returns false. The config must be freed
 * either way. */
bool config_set_up(struct config *config, const struct arguments *arguments);
/* The same for arguments that have been accepted before. It can fail only for lack of memory, and then
 * ends the program. */
void config_set_up_again(struct config *config, const struct arguments *arguments);
void config_free(struct config *config);

static inline bool has_queries(const struct request *request) {
    return request->queries || request->scenario;
}

#endif
