/* Ping: two waves meet, the path is split there, and each half is solved in the same way. docs/ping.md has the
 * idea and the proofs. This file chooses among its forms:
 *
 *     words/     4 moves, one price and one pair of ends: a wave floods 64 cells at a time
 *     narrow/    the same in a maze of corridors, which is first made smaller
 *     general.c  any space: a wave takes one node at a time */
#include "solvers/ping/general.h"
#include "solvers/ping/narrow/narrow.h"
#include "solvers/ping/words/pocket.h"
#include "solvers/table.h"

struct ping {
    struct words words;
    struct narrow narrow;
    struct general general;
};

static bool solve_in_words(const struct problem *problem, const struct run *run, struct result *result) {
    struct ping *ping = run->scratch;
    const struct grid *grid = &problem->space->grid;
    const node_id ends[2] = {problem->starts.items[0], problem->goals.items[0]};
    if (may_take(run, CUT_POCKET) &&
        is_either_in_pocket(grid, grid_point(grid, ends[START_SIDE]), grid_point(grid, ends[GOAL_SIDE]))) {
        result->short_cuts |= CUT_POCKET;
        return true;
    }
    enum verdict verdict = words_solve(&ping->words, run, grid, ends, UNTIL_NARROW, result);
    if (verdict == TOO_NARROW)
        verdict = narrow_solve(&ping->narrow, &ping->words, run, grid, ends, result);
    if (verdict == JOINED)
        result->outcome = MAZE_SOLVED;
    return verdict != OUT_OF_MEMORY;
}

static bool solve(const struct problem *problem, const struct run *run, struct result *result) {
    struct ping *ping = run->scratch;
    if (space_promises(problem->space, IS_PLANAR | IS_UNIFORM) && problem->starts.count == 1 &&
        problem->goals.count == 1)
        return solve_in_words(problem, run, result);
    return general_solve(&ping->general, problem, run, result);
}

const struct solver ping_solver = {
    .choice = {"ping", .summary = "two waves meet, then each half is solved alike",
               .traits = TRAIT(MIDPOINTS)},
    .exactness = ALWAYS_EXACT,
    .scratch_size = sizeof(struct ping),
    .solve = solve,
    .effort_per_expansion = 3,
    .short_cut_names = (const char *const[]){PING_CUT_NAMES},
    .most_plain_cells = 1 << 16,
};
