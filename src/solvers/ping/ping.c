/* Chooses among ping's forms, which ping.h lists. It starts with the form that is best on open ground, and
 * changes to the narrow form if that one gives up. */
#include "solvers/ping/ping.h"
#include "solvers/table.h"

static enum ping_verdict solve_by_tiles(const struct problem *problem, const struct solver_run *run,
                                        struct result *result) {
    const struct grid *grid = &problem->space->grid;
    const node_id ends[2] = {problem->starts.items[0], problem->goals.items[0]};
    if (may_take(run, CUT_POCKET) &&
        is_either_in_pocket(grid, grid_point(grid, ends[START_SIDE]), grid_point(grid, ends[GOAL_SIDE]))) {
        result->short_cuts |= CUT_POCKET;
        return APART;
    }
    return tiles_solve(run, grid, ends, UNTIL_NARROW, result);
}

/* How many nodes the node form may expand before the narrow form takes over, or 0 for no limit. A maze
 * with thin walls is nearly always narrow, but the narrow form reads the whole grid, so a short query
 * first gets the chance to finish without it. */
static uint64_t nodes_before_narrow(const struct space *space, const struct solver_run *run) {
    enum { LEAST_NODES = 256, NODES_PER_EXPANSION = 256 };
    const bool has_narrow_form = space_promises(space, IS_PLANAR) || space_promises(space, IS_FLAT_BENEATH);
    if (!has_narrow_form || !may_take(run, NARROW_CUTS) || !may_take(run, CUT_TRAILS))
        return 0;
    return run->tuning.is_eager ? 1 : LEAST_NODES + space->nodes / NODES_PER_EXPANSION;
}

/* Runs the fastest form that suits the problem, on the assumption that the maze is not narrow. */
static enum ping_verdict solve_in_open(const struct problem *problem, const struct solver_run *run,
                                       struct result *result) {
    const struct space *space = problem->space;
    const bool has_one_start = problem->starts.count == 1;
    if (space_promises(space, IS_PLANAR | IS_UNIFORM) && has_one_start && problem->goals.count == 1)
        return solve_by_tiles(problem, run, result);
    if (space_promises(space, IS_FLAT | HAS_ONE_PRICE) && has_one_start && may_take(run, CUT_BEND)) {
        const enum ping_verdict verdict = bend_try(problem, result);
        if (verdict != MISSED) {
            result->short_cuts |= CUT_BEND;
            result->expanded += path_steps(&result->path);
            return verdict;
        }
    }
    if (exceeds(WORK_PER_BLOCK_VISIT, run->budget.work))
        return OVER_BUDGET;
    if (space_promises(space, IS_FLAT_BENEATH) && may_take(run, CUT_BLOCKS)) {
        result->short_cuts |= CUT_BLOCKS;
        return blocks_solve(problem, run, result);
    }
    return nodes_solve(problem, run, HEURISTIC_AUTO, nodes_before_narrow(space, run), result);
}

static bool solve(const struct problem *problem, const struct solver_run *run, struct result *result) {
    const node_id shared = node_set_shared(problem->starts, problem->goals);
    enum ping_verdict verdict = JOINED;
    if (shared != NO_NODE)
        result->path.start = shared;
    else
        verdict = solve_in_open(problem, run, result);
    if (verdict == TOO_NARROW || verdict == IN_CORRIDOR || verdict == TOO_COSTLY) {
        if (space_promises(problem->space, IS_PLANAR))
            verdict = narrow_solve(problem, run, verdict, result);
        else if (may_take(run, CUT_CORRIDORS))
            verdict = corridors_solve(problem, run, result);
        else
            verdict = nodes_solve(problem, run, HEURISTIC_ZERO, 0, result);
    }
    if (!(result->short_cuts & CUT_BEND))
        result->work += WORK_PER_TRACED_STEP * path_steps(&result->path);
    if (verdict == JOINED)
        result->outcome = MAZE_SOLVED;
    if (verdict == OVER_BUDGET)
        result->outcome = MAZE_UNSOLVED;
    return verdict != OUT_OF_MEMORY;
}

const struct solver ping_solver = {
    .choice = {"ping", .summary = "two waves meet, then each half is solved alike",
               .traits = TRAIT(MIDPOINTS)},
    .exactness = ALWAYS_EXACT,
    .scratch_size = sizeof(struct ping),
    .solve = solve,
    .short_cut_names = (const char *const[]){PING_CUT_NAMES},
    .most_plain_cells = 1 << 16,
};
