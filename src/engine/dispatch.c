#include "engine/dispatch.h"

#include "engine/choose.h"
#include "engine/guide/guide.h"
#include "model/headings.h"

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

/* The guide, if auto may answer from it. */
static const maze_guide *guide_for_auto(const maze_search *search) {
    const bool is_free = !search->options.solver && search->options.heuristic == HEURISTIC_AUTO;
    return is_free && tuning_for(search).short_cuts ? guide_in_use(search) : NULL;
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

static bool run_solver(maze_search *search, const struct solver *solver, struct run run,
                       const struct problem *problem, struct result *result) {
    const struct space *space = problem->space;
    const maze_guide *guide = space->inner ? NULL : guide_in_use(search);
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
    result->effort += (result->expanded - expanded_before) * solver->effort_per_expansion;
    result->short_cut_names = solver->short_cut_names;
    result->solver_name = solver->choice.name;
    result->is_optimal = result->outcome == MAZE_SOLVED && is_exact(solver, space, run.heuristic);
    return true;
}

static bool run_plan(maze_search *search, const struct problem *problem, struct result *result) {
    struct run run = {.pool = &search->pool,
                      .heuristic = search->options.heuristic,
                      .tuning = tuning_for(search),
                      .observer = search->observer};
    const maze_guide *guide = problem->space->inner ? NULL : guide_for_auto(search);
    struct plan plan = {.solvers = {search->options.solver}};
    if (guide)
        plan.solvers[0] = guide_solver_for(guide, problem);
    if (!plan.solvers[0])
        plan = plan_for(problem, &run);
    result->outcome = MAZE_UNSOLVED;
    for (size_t i = 0; plan.solvers[i] && result->outcome == MAZE_UNSOLVED; i++) {
        const bool is_last = !plan.solvers[i + 1];
        run.most_effort = is_last || !plan.most_effort ? 0 : result->effort + plan.most_effort;
        run.most_waiting = is_last ? 0 : plan.most_waiting;
        result->short_cuts = 0;
        if (!run_solver(search, plan.solvers[i], run, problem, result))
            return false;
    }
    assert(result->outcome != MAZE_UNSOLVED);
    return true;
}

static bool run_with_headings(maze_search *search, const struct problem *problem, struct result *result) {
    const struct rules *rules = &search->options.rules;
    struct heading_space headings;
    node_list ends[2] = {{0}};
    bool succeeded =
        heading_space_set_up(&headings, problem->space, problem->starts, rules->turn_cost, &search->error);
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++) {
        const struct node_set cells = problem_ends(problem, side);
        for (size_t i = 0; i < cells.count && succeeded; i++)
            succeeded = headings_add_nodes(&headings, &search->pool, &ends[side], cells.items[i],
                                           side == START_SIDE ? rules->facing : ANY_HEADING);
    }
    const struct problem wrapped = {&headings.space, node_set_make(&ends[START_SIDE]),
                                    node_set_make(&ends[GOAL_SIDE])};
    succeeded = succeeded && run_plan(search, &wrapped, result);
    if (succeeded)
        path_unwrap(&result->path, &headings.space);
    pool_release(&search->pool, ends[START_SIDE].items);
    pool_release(&search->pool, ends[GOAL_SIDE].items);
    return succeeded;
}

bool dispatch(maze_search *search, const struct problem *problem, struct result *result) {
    const struct solver *named = search->options.solver;
    const maze_guide *guide = guide_for_auto(search);
    result->outcome = MAZE_NO_PATH;
    result->is_optimal = false;
    result->short_cuts = 0;
    if (guide && ends_are_disconnected(&guide->regions, problem->starts, problem->goals)) {
        result->solver_name = solver_choice(0)->name;
        path_begin(&result->path, problem->space, problem->starts.items[0]);
        return true;
    }
    if (search->options.rules.turn_cost == 0)
        return run_plan(search, problem, result);
    /* Turns close no way, so a far quicker search without them shows whether there is any path. */
    if (!named && tuning_for(search).short_cuts) {
        if (!run_plan(search, problem, result))
            return false;
        if (result->outcome == MAZE_NO_PATH)
            return true;
    }
    if (!named || named->exactness == ALWAYS_EXACT)
        return run_with_headings(search, problem, result);

    /* A solver that ignores costs ignores those of turns too. */
    const bool succeeded = run_plan(search, problem, result);
    result->is_optimal = false;
    return succeeded;
}
