#include "engine/choose.h"

#include "solvers/table.h"

/* Planning */

/* Dijkstra's search has the smallest frontier, and takes about five bits a node besides. Other solvers can
 * fill their frontiers with much of a plane: A* on a plateau, and ping among cells that are very dear. This
 * allows them four bits a node. */
struct plan plan_within_memory(const struct solver *solver, const struct space *space) {
    enum { LEAST_WAITING = 1 << 16, NODES_PER_ENTRY = 32 };
    const struct budget budget = {.waiting = LEAST_WAITING + space->nodes / NODES_PER_ENTRY};
    return solver == &dijkstra_solver
               ? (struct plan){{{.solver = solver}}}
               : (struct plan){{{solver, .budget = budget}, {.solver = &dijkstra_solver}}};
}

/* Ping goes first with a budget that allows only its probes, which answer many queries on open ground.
 *
 * After that, jump point search pays for each corner of a wall, and ping for each cell. So jump point search
 * goes on for as long as its work stays below what ping would take on the ground that it has covered. It may
 * cover some ground many times, so it also stops at what ping would take on the whole grid. */
static struct plan plan_in_plane(const struct problem *problem) {
    enum { MOST_GOALS_TO_JUMP = 8 }; /* every jump looks at every goal */
    const struct space *space = problem->space;
    const struct plan waves = plan_within_memory(&ping_solver, space);
    if (jps_solver.objection(space) || problem->goals.count > MOST_GOALS_TO_JUMP)
        return waves;
    const struct budget only_probes = {.work = 1};
    const struct budget budget = {.work = WORK_PER_PING_CELL * ((uint64_t)space->nodes + WORK_OF_A_TRIAL),
                                  .work_per_cell = WORK_PER_PING_CELL};
    return (struct plan){{{&ping_solver, .budget = only_probes},
                          {&jps_solver, .budget = budget},
                          waves.attempts[0],
                          waves.attempts[1]}};
}

struct plan plan_for(const struct problem *problem, const struct solver_run *run) {
    const struct space *space = problem->space;
    const bool is_uniform = space_promises(space, IS_UNIFORM);
    const struct solver *solver = &astar_solver;
    if (run->heuristic != HEURISTIC_AUTO)
        return (struct plan){{{.solver = solver}}};
    if ((space_promises(space, IS_PLANAR) || space_promises(space, IS_FLAT_BENEATH)) &&
        run->tuning.short_cuts)
        return plan_in_plane(problem);
    /* With no short cuts, as when a search is to be shown, ping is quick only on whole words. Portals and
     * joined edges make an estimate weak, and slow to work out. So do the corridors of a maze with thin
     * walls. */
    if (space_promises(space, IS_PLANAR) && is_uniform)
        solver = problem->goals.count == 1 ? &ping_solver : &bfs_solver;
    else if (!space_promises(space, HAS_POSITIONS) || innermost_space(space)->puzzle ||
             (space->inner && space->inner->grid.east))
        solver = is_uniform ? &bfs_solver : &dijkstra_solver;
    else if (space->inner && run->tuning.short_cuts)
        return plan_within_memory(solver, space);
    return (struct plan){{{.solver = solver}}};
}

/* Running a plan */

/* Each solver has its own scratch, which is made when it is first needed. This returns NULL when memory runs
 * out. */
static void *find_scratch(maze_search *search, const struct solver *solver) {
    for (size_t i = 0; i < search->scratches.count; i++)
        if (search->scratches.items[i].solver == solver)
            return search->scratches.items[i].memory;
    const struct scratch scratch = {solver, pool_zeroed(&search->pool, 1, solver->scratch_size)};
    return scratch.memory && LIST_PUSH(&search->pool, &search->scratches, scratch) ? scratch.memory : NULL;
}

bool check_suitability(const struct solver *solver, const struct space *space, enum heuristic heuristic,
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

static bool make_attempt(maze_search *search, const struct attempt *attempt, const struct problem *problem,
                         struct solver_run run, struct result *result) {
    const struct space *space = problem->space;
    const struct solver *solver = attempt->solver;
    if (!check_suitability(solver, space, run.heuristic, &search->error))
        return false;
    run.prepared = attempt->prepared;
    run.budget = attempt->budget;
    if (attempt->budget.work && solver->work_per_expansion)
        run.budget.expansions = 1 + attempt->budget.work / work_per_expansion(solver, space);
    run.scratch = find_scratch(search, solver);
    if (!run.scratch)
        return false;

    const uint64_t expanded_before = result->expanded;
    result->outcome = MAZE_NO_PATH;
    result->short_cuts = 0;
    path_begin(&result->path, space, problem->starts.items[0]);
    if (!solver->solve(problem, &run, result))
        return false;
    if (result->outcome != MAZE_SOLVED)
        path_begin(&result->path, space, problem->starts.items[0]);
    result->work += (result->expanded - expanded_before) * work_per_expansion(solver, space);
    result->short_cut_names = solver->short_cut_names;
    result->solver_name = solver->choice.name;
    result->is_optimal = result->outcome == MAZE_SOLVED && is_exact(solver, space, run.heuristic);
    return true;
}

bool run_plan(maze_search *search, const struct plan *plan, const struct problem *problem,
              struct solver_run run, struct result *result) {
    result->outcome = MAZE_UNSOLVED;
    for (const struct attempt *attempt = plan->attempts; attempt->solver && result->outcome == MAZE_UNSOLVED;
         attempt++)
        if (!make_attempt(search, attempt, problem, run, result))
            return false;
    return true;
}
