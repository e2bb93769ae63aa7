/* --compare: decides which searches to set side by side, and runs them. Each has a search of its own, so that
 * its peak memory is its own. */
#include "cli/job.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* The name of the solver, and also of the heuristic, that leaves the choice to the library. */
static const char AUTOMATIC[] = "auto";

static bool is_named(size_t solver, const char *name) {
    return strcmp(maze_list_name(MAZE_SOLVERS, solver), name) == 0;
}

static void drop_last(struct solver_comparison *comparison) {
    comparison->count--;
    maze_search_free(comparison->searches[comparison->count]);
}

/* What is being compared. */
struct contest {
    struct solver_comparison *comparison;
    const struct run_plan *plan;
    const maze *maze;
    bool is_open; /* no solver was named, so one that refuses the options is just left out */
};

/* Runs a search that has the options of the command line, but for the three that are given here. */
static void add_search(const struct contest *contest, size_t solver, const char *heuristic, bool short_cuts) {
    struct solver_comparison *comparison = contest->comparison;
    if (comparison->error)
        return;
    assert(comparison->count < MOST_COMPARED);
    struct config config;
    config_set_up_again(&config, contest->plan->arguments);
    maze_search *search = config.search;
    config.search = NULL;
    config_free(&config);
    maze_search_set_solver(search, maze_list_name(MAZE_SOLVERS, solver));
    maze_search_set_heuristic(search, heuristic);
    maze_search_set_short_cuts(search, short_cuts);

    const double began = platform_seconds();
    const maze_status status = maze_solve(search, contest->maze);
    comparison->seconds[comparison->count] = platform_seconds() - began;
    comparison->searches[comparison->count++] = search;
    /* Ping is listed first and takes every option, so if the first search is refused, the options are at
     * fault. */
    if (status == MAZE_BAD_OPTION && contest->is_open && comparison->count > 1)
        drop_last(comparison);
    else if (status != MAZE_OK)
        comparison->error = maze_search_error(search);
}

/* A solver that takes a heuristic runs once with each. Ping runs in its plain form and then with its short
 * cuts. */
static void add_solver(const struct contest *contest, size_t solver) {
    const struct request *request = &contest->plan->request;
    const bool short_cuts = !request->forbids_short_cuts;
    if (is_named(solver, "ping")) {
        add_search(contest, solver, AUTOMATIC, false);
        contest->comparison->ping_with_short_cuts = short_cuts ? contest->comparison->count : 0;
        if (short_cuts)
            add_search(contest, solver, AUTOMATIC, true);
        contest->comparison->has_ping = true;
    } else if (request->heuristics.count && maze_list_has(MAZE_SOLVERS, solver, MAZE_TRAIT_HEURISTIC)) {
        for (size_t i = 0; i < request->heuristics.count; i++)
            add_search(contest, solver, maze_list_name(MAZE_HEURISTICS, request->heuristics.items[i]),
                       short_cuts);
    } else {
        add_search(contest, solver, AUTOMATIC, short_cuts);
    }
}

struct solver_comparison *comparison_run(const struct run_plan *plan, const maze *m) {
    const struct choice_list *named = &plan->request.solvers;
    const struct contest contest = {or_exit(calloc(1, sizeof *contest.comparison)), plan, m,
                                    named->count == 0 ||
                                        (named->count == 1 && is_named(named->items[0], AUTOMATIC))};
    for (size_t solver = 0; contest.is_open && maze_list_name(MAZE_SOLVERS, solver); solver++)
        if (!is_named(solver, AUTOMATIC) && !maze_list_has(MAZE_SOLVERS, solver, MAZE_TRAIT_TEACHING))
            add_solver(&contest, solver);
    for (size_t i = 0; !contest.is_open && i < named->count; i++)
        add_solver(&contest, named->items[i]);
    return contest.comparison;
}

maze_status comparison_write(const struct solver_comparison *comparison, maze_writer *writer, const maze *m,
                             bool as_panels, struct channel to) {
    const maze_search *searches[MOST_COMPARED];
    double seconds[MOST_COMPARED];
    size_t count = 0;
    for (size_t i = 0; i < comparison->count; i++) {
        if (as_panels && i > 0 && i == comparison->ping_with_short_cuts)
            continue;
        searches[count] = comparison->searches[i];
        seconds[count++] = comparison->seconds[i];
    }
    return maze_write_comparison(writer, m, searches, seconds, count, to.sink, to.context);
}

maze_search *comparison_worst(const struct solver_comparison *comparison) {
    for (size_t i = 0; i < comparison->count; i++)
        if (maze_search_outcome(comparison->searches[i]) != MAZE_SOLVED)
            return comparison->searches[i];
    return comparison->searches[0];
}

void comparison_free(struct solver_comparison *comparison) {
    while (comparison && comparison->count)
        drop_last(comparison);
    free(comparison);
}
