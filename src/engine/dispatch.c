#include "engine/dispatch.h"

#include "engine/choose.h"
#include "engine/guide/guide.h"
#include "engine/inspect.h"
#include "engine/measure/measure.h"
#include "model/headings.h"
#include "solvers/table.h"

/* Someone who names a solver for one small maze wants that algorithm, and would not notice the time. */
static bool should_run_plainly(const maze_search *search, const struct options *options) {
    const struct solver *named = options->solver;
    const maze_point size = maze_size(search->maze);
    return named && !search->guide && !options->is_never_plain &&
           (uint64_t)size.x * (uint64_t)size.y * (uint64_t)size.z <= named->most_plain_cells;
}

static struct tuning tuning_for(const maze_search *search, const struct options *options) {
    struct tuning tuning = options->tuning;
    if (search->observer.function || should_run_plainly(search, options))
        tuning.short_cuts = 0;
    return tuning;
}

bool search_is_ping_with_short_cuts(const maze_search *search) {
    return strcmp(search->result.solver_name, ping_solver.choice.name) == 0 &&
           tuning_for(search, &search->solved_with).short_cuts;
}

/* A guide knows only the maze's own space: not one with headings, or with some doors shut. */
static bool is_known_to_guide(const maze_search *search, const struct space *space) {
    return space == &search->space && search->guide && search->guide->maze == search->maze;
}

void report_no_path(const maze_search *search, const struct problem *problem, struct result *result) {
    const struct solver *named = search->options.solver;
    result->outcome = named && named->may_give_up ? MAZE_GAVE_UP : MAZE_NO_PATH;
    result->is_optimal = false;
    result->short_cuts = 0;
    result->solver_name = named ? named->choice.name : solver_choice(0)->name;
    path_begin(&result->path, problem->space, problem->starts.items[0]);
}

bool check_named_solver(maze_search *search, const struct space *space) {
    const struct solver *named = search->options.solver;
    return !named || check_suitability(named, space, search->options.heuristic, &search->error);
}

/* *has_searched becomes false if no solver was needed. */
static bool find_path(maze_search *search, const struct problem *problem, struct result *result,
                      bool *has_searched) {
    const struct solver_run run = {.pool = &search->pool,
                                   .heuristic = search->options.heuristic,
                                   .tuning = tuning_for(search, &search->options),
                                   .observer = search->observer};
    const maze_guide *guide = is_known_to_guide(search, problem->space) ? guide_in_use(search) : NULL;
    const bool is_free = !search->options.solver && run.heuristic == HEURISTIC_AUTO && run.tuning.short_cuts;
    bool may_have_path =
        !(guide && is_free && ends_are_disconnected(&guide->survey.regions, problem->starts, problem->goals));
    const struct plan *champion = guide && is_free ? guide_plan_for(guide, problem) : NULL;
    const struct solver *solver = search->options.solver;
    /* An index answers so soon that it needs no help from --max-cost. */
    if (may_have_path && !(champion && guide->champion_index) && budget_is_tight(search, problem)) {
        if (!check_named_solver(search, problem->space) ||
            !budget_check(search, problem, result, &may_have_path))
            return false;
        /* A* goes no further than the flood went, and ping may look at the whole grid. */
        solver = is_free ? &astar_solver : solver;
        champion = NULL;
    }
    *has_searched = may_have_path;
    if (!may_have_path) {
        report_no_path(search, problem, result);
        return true;
    }
    if (champion)
        return run_plan(search, champion, problem, run, result);
    struct plan plan = solver ? (struct plan){{{.solver = solver}}} : plan_for(problem, &run);
    if (guide)
        guide_equip(guide, &plan);
    return run_plan(search, &plan, problem, run, result);
}

bool dispatch_as_it_is(maze_search *search, const struct problem *problem, struct result *result) {
    const uint64_t work_before = result->work;
    const uint64_t expanded_before = result->expanded;
    bool has_searched = false;
    if (!find_path(search, problem, result, &has_searched))
        return false;
    if (is_known_to_guide(search, problem->space))
        history_add(&search->history, has_searched ? problem : NULL, result->work - work_before,
                    result->expanded - expanded_before);
    return true;
}

double counted_turn_cost(const maze_search *search) {
    const struct solver *named = search->options.solver;
    return !named || named->exactness == ALWAYS_EXACT ? search->options.rules.turn_cost : 0;
}

static bool run_with_headings(maze_search *search, const struct problem *problem, struct result *result) {
    assert(search->options.rules.turn_cost > 0);
    struct turning_problem turning;
    const bool succeeded = turning_problem_set_up(&turning, &search->pool, problem, &search->options.rules) &&
                           find_path(search, &turning.problem, result, &(bool){false});
    if (succeeded)
        heading_space_unwrap(&turning.headings, &result->path);
    turning_problem_release(&turning, &search->pool);
    return succeeded;
}

bool dispatch(maze_search *search, const struct problem *problem, struct result *result) {
    if (counted_turn_cost(search) == 0)
        return dispatch_as_it_is(search, problem, result);
    /* Turns close no way, so a far quicker search without them shows whether there is any path. */
    if (!search->options.solver && tuning_for(search, &search->options).short_cuts) {
        if (!dispatch_as_it_is(search, problem, result))
            return false;
        if (result->outcome == MAZE_NO_PATH)
            return true;
    }
    return run_with_headings(search, problem, result);
}
