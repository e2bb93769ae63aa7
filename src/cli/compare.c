#include "cli/compare.h"

#include <string.h>

/* A heuristic is only for the solvers that take one. */
static maze_status run(struct field *field, const struct plan *plan, const maze *m, const char *solver) {
    maze_search *search = field->searches[field->count++] = needed(maze_search_new());
    search_set_up(search, plan->arguments);
    maze_search_set_solver(search, solver);
    const double began = platform_seconds();
    maze_status status = maze_solve(search, m);
    if (status == MAZE_BAD_OPTION && given(plan->arguments, OPT_HEURISTIC)) {
        maze_search_set_heuristic(search, "auto");
        status = maze_solve(search, m);
    }
    field->seconds[field->count - 1] = platform_seconds() - began;
    return status;
}

const maze_message *field_run(struct field *field, const struct plan *plan, const maze *m) {
    const struct arguments *arguments = plan->arguments;
    const bool runs_all = !given(arguments, OPT_ALGO) || given_as(arguments, OPT_ALGO, "auto");
    maze_status status = MAZE_OK;
    field->count = 0;
    for (size_t i = 0;
         !runs_all && i < arguments->setting_count && status == MAZE_OK && field->count < MOST_RUNNERS; i++)
        if (arguments->settings[i].option == OPT_ALGO)
            status = run(field, plan, m, arguments->settings[i].value);
    const char *solver = NULL;
    for (size_t i = 0; runs_all && (solver = maze_list_name(MAZE_SOLVERS, i)) && status == MAZE_OK; i++) {
        status = strcmp(solver, "auto") == 0 ? MAZE_OK : run(field, plan, m, solver);
        if (status == MAZE_BAD_OPTION && field->count > 1) {
            maze_search_free(field->searches[--field->count]);
            status = MAZE_OK;
        }
    }
    return status == MAZE_OK ? NULL : maze_search_error(field->searches[field->count - 1]);
}

void field_free(struct field *field) {
    while (field->count)
        maze_search_free(field->searches[--field->count]);
}
