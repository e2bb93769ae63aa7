#include "engine/dispatch.h"

#include "engine/choose.h"
#include "engine/guide/guide.h"
#include "engine/measure/measure.h"
#include "model/headings.h"
#include "solvers/table.h"

/* Each solver has its own, which is made when it is first needed. NULL when memory runs out. */
static void *find_scratch(maze_search *search, const struct solver *solver) {
    for (size_t i = 0; i < search->scratches.count; i++)
        if (search->scratches.items[i].solver == solver)
            return search->scratches.items[i].memory;
    const struct scratch scratch = {solver, pool_zeroed(&search->pool, 1, solver->scratch_size)};
    return scratch.memory && LIST_PUSH(&search->pool, &search->scratches, scratch) ? scratch.memory : NULL;
}

/* Someone who names a solver for one small maze wants that algorithm, and would not notice the time. */
static bool should_run_plainly(const maze_search *search) {
    const struct solver *named = search->options.solver;
    const maze_point size = maze_size(search->maze);
    return named && !search->guide && !search->options.is_never_plain &&
           (uint64_t)size.x * (uint64_t)size.y * (uint64_t)size.z <= named->most_plain_cells;
}

static struct tuning tuning_for(const maze_search *search) {
    struct tuning tuning = search->options.tuning;
    if (search->observer.function || should_run_plainly(search))
        tuning.short_cuts = 0;
    return tuning;
}

/* A guide knows only the maze's own space: not one with headings, or with some doors shut. */
static const maze_guide *guide_for(const maze_search *search, const struct space *space) {
    return space == &search->space ? guide_in_use(search) : NULL;
}

/* The guide, if auto may answer from it. */
static const maze_guide *guide_for_auto(const maze_search *search, const struct space *space) {
    const bool is_free = !search->options.solver && search->options.heuristic == HEURISTIC_AUTO;
    return is_free && tuning_for(search).short_cuts ? guide_for(search, space) : NULL;
}

static bool check_solver(const struct solver *solver, const struct space *space, enum heuristic heuristic,
                         maze_message *error) {
    const char *objection = solver->objection ? solver->objection(space) : NULL;
    if (heuristic != HEURISTIC_AUTO && !(solver->choice.traits & TRAIT(HEURISTIC)))
        return FAIL(error, MAZE_BAD_OPTION, "%s takes no --heuristic; use --algo=astar", solver->choice.name);
    if (objection)
        return FAIL(error, MAZE_BAD_OPTION, "%s %s; --algo=astar has no such limit", solver->choice.name,
                    objection);
    return true;
}

static bool is_exact(const struct solver *solver, const struct space *space, enum heuristic heuristic) {
    if (solver->exactness == EXACT_IF_UNIFORM)
        return space_promises(space, IS_UNIFORM);
    return solver->exactness == ALWAYS_EXACT && heuristic_is_admissible(space, heuristic);
}

static bool run_solver(maze_search *search, const struct solver *solver, struct solver_run run,
                       const struct problem *problem, struct result *result) {
    const struct space *space = problem->space;
    const maze_guide *guide = guide_for(search, space);
    if (!check_solver(solver, space, run.heuristic, &search->error))
        return false;
    run.prepared = guide ? guide_prepared_for(guide, solver) : NULL;
    run.scratch = find_scratch(search, solver);
    if (!run.scratch)
        return false;

    const uint64_t expanded_before = result->expanded;
    result->outcome = MAZE_NO_PATH;
    path_begin(&result->path, space, problem->starts.items[0]);
    if (!solver->solve(problem, &run, result))
        return false;
    if (result->outcome != MAZE_SOLVED)
        path_begin(&result->path, space, problem->starts.items[0]);
    result->work += (result->expanded - expanded_before) * solver->work_per_expansion;
    result->short_cut_names = solver->short_cut_names;
    result->solver_name = solver->choice.name;
    result->is_optimal = result->outcome == MAZE_SOLVED && is_exact(solver, space, run.heuristic);
    return true;
}

static bool run_plan(maze_search *search, const struct problem *problem, struct plan plan,
                     struct solver_run run, struct result *result) {
    result->outcome = MAZE_UNSOLVED;
    for (size_t i = 0; plan.solvers[i] && result->outcome == MAZE_UNSOLVED; i++) {
        const bool is_last = !plan.solvers[i + 1];
        run.most_work = is_last || !plan.most_work ? 0 : result->work + plan.most_work;
        run.most_waiting = is_last ? 0 : plan.most_waiting;
        result->short_cuts = 0;
        if (!run_solver(search, plan.solvers[i], run, problem, result))
            return false;
    }
    assert(result->outcome != MAZE_UNSOLVED);
    return true;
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
    return !named || check_solver(named, space, search->options.heuristic, &search->error);
}

bool dispatch_as_it_is(maze_search *search, const struct problem *problem, struct result *result) {
    const struct solver_run run = {.pool = &search->pool,
                                   .heuristic = search->options.heuristic,
                                   .tuning = tuning_for(search),
                                   .observer = search->observer};
    const maze_guide *guide = guide_for_auto(search, problem->space);
    struct plan plan = {.solvers = {guide ? guide_solver_for(guide, problem) : search->options.solver}};
    bool may_have_path = !guide || !ends_are_disconnected(&guide->regions, problem->starts, problem->goals);
    if (may_have_path && !(guide && plan.solvers[0]) && budget_is_tight(search, problem)) {
        if (!check_named_solver(search, problem->space) ||
            !budget_check(search, problem, result, &may_have_path))
            return false;
        /* A* goes no further than the flood went, and ping may look at the whole grid. */
        if (!plan.solvers[0] && run.tuning.short_cuts)
            plan.solvers[0] = &astar_solver;
    }
    if (may_have_path)
        return run_plan(search, problem, plan.solvers[0] ? plan : plan_for(problem, &run), run, result);
    report_no_path(search, problem, result);
    return true;
}

double counted_turn_cost(const maze_search *search) {
    const struct solver *named = search->options.solver;
    return !named || named->exactness == ALWAYS_EXACT ? search->options.rules.turn_cost : 0;
}

static bool run_with_headings(maze_search *search, const struct problem *problem, struct result *result) {
    const struct rules *rules = &search->options.rules;
    struct pool *pool = &search->pool;
    assert(rules->turn_cost > 0);
    struct heading_space headings = {0};
    node_list ends[2] = {{0}};
    struct problem wrapped = {&headings.wrapper, {0}, {0}};
    const bool succeeded =
        heading_space_set_up(&headings, problem->space, problem->starts, rules->turn_cost, &search->error) &&
        heading_space_nodes(&headings, problem->starts, rules->facing, pool, &ends[START_SIDE],
                            &wrapped.starts) &&
        heading_space_nodes(&headings, problem->goals, ANY_HEADING, pool, &ends[GOAL_SIDE], &wrapped.goals) &&
        dispatch_as_it_is(search, &wrapped, result);
    if (succeeded)
        heading_space_unwrap(&headings, &result->path);
    pool_release(pool, ends[START_SIDE].items);
    pool_release(pool, ends[GOAL_SIDE].items);
    return succeeded;
}

bool dispatch(maze_search *search, const struct problem *problem, struct result *result) {
    if (counted_turn_cost(search) == 0)
        return dispatch_as_it_is(search, problem, result);
    /* Turns close no way, so a far quicker search without them shows whether there is any path. */
    if (!search->options.solver && tuning_for(search).short_cuts) {
        if (!dispatch_as_it_is(search, problem, result))
            return false;
        if (result->outcome == MAZE_NO_PATH)
            return true;
    }
    return run_with_headings(search, problem, result);
}
