#include "cli/compare.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Among the solvers and among the heuristics, this name leaves the choice to the library. */
static const char AUTOMATIC[] = "auto";

static bool is_automatic(size_t solver) {
    return strcmp(maze_list_name(MAZE_SOLVERS, solver), AUTOMATIC) == 0;
}

static maze_search *new_search(const struct plan *plan, size_t solver) {
    struct config config;
    config_set_up_again(&config, plan->arguments);
    maze_search *search = config.search;
    config.search = NULL;
    config_free(&config);
    maze_search_set_solver(search, maze_list_name(MAZE_SOLVERS, solver));
    return search;
}

static maze_status add_solver(struct comparison *comparison, const struct plan *plan, const maze *m,
                              size_t solver) {
    assert(comparison->count < MOST_COMPARED);
    maze_search *search = new_search(plan, solver);
    const double began = platform_seconds();
    maze_status status = maze_solve(search, m);
    /* A solver that refuses the heuristic still takes part, without it. */
    if (status == MAZE_BAD_OPTION && plan->request.has_heuristic) {
        maze_search_set_heuristic(search, AUTOMATIC);
        status = maze_solve(search, m);
    }
    comparison->seconds[comparison->count] = platform_seconds() - began;
    comparison->searches[comparison->count] = search;
    comparison->count++;
    return status;
}

static void drop_last(struct comparison *comparison) {
    comparison->count--;
    maze_search_free(comparison->searches[comparison->count]);
}

/* A solver that refuses the options is left out. If the first refuses them, the options are at fault. */
static maze_status add_every_solver(struct comparison *comparison, const struct plan *plan, const maze *m) {
    for (size_t solver = 0; maze_list_name(MAZE_SOLVERS, solver); solver++) {
        if (is_automatic(solver) || maze_list_has(MAZE_SOLVERS, solver, MAZE_TRAIT_TEACHING))
            continue;
        const maze_status status = add_solver(comparison, plan, m, solver);
        if (status == MAZE_BAD_OPTION && comparison->count > 1)
            drop_last(comparison);
        else if (status != MAZE_OK)
            return status;
    }
    return MAZE_OK;
}

struct comparison *comparison_run(const struct plan *plan, const maze *m) {
    const struct request *request = &plan->request;
    struct comparison *comparison = or_exit(calloc(1, sizeof *comparison));
    maze_status status = MAZE_OK;
    if (request->solver_count == 0 || is_automatic(request->solvers[request->solver_count - 1]))
        status = add_every_solver(comparison, plan, m);
    else
        for (size_t i = 0; i < request->solver_count && status == MAZE_OK; i++)
            status = add_solver(comparison, plan, m, request->solvers[i]);
    comparison->status = status;
    if (status != MAZE_OK)
        comparison->error = maze_search_error(comparison->searches[comparison->count - 1]);
    return comparison;
}

maze_search *comparison_worst(const struct comparison *comparison) {
    for (size_t i = 0; i < comparison->count; i++)
        if (maze_search_outcome(comparison->searches[i]) != MAZE_SOLVED)
            return comparison->searches[i];
    return comparison->searches[0];
}

void comparison_free(struct comparison *comparison) {
    while (comparison && comparison->count)
        drop_last(comparison);
    free(comparison);
}
