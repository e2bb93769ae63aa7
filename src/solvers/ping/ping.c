/* Ping: two waves meet, the path is split there, and each half is solved in the same way. docs/ping.md has
 * the idea and the proofs. This file chooses among its forms:
 *
 *     words/   4 moves, one price and one pair of ends: a wave floods a tile of 32x32 bits at a time
 *     blocks/  any other flat grid: a wave floods a block of 16x16 cells at a time
 *     narrow/  where either of those gains little: the maze is made smaller first
 *     nodes.c  any space: a wave takes a node at a time
 */
#include "solvers/ping/bend.h"
#include "solvers/ping/blocks/blocks.h"
#include "solvers/ping/narrow/narrow.h"
#include "solvers/ping/words/pocket.h"
#include "solvers/ping/words/words.h"
#include "solvers/table.h"

/* Each form's scratch is made when it is first needed. */
enum form { WORDS, BLOCKS, NARROW, NODES, FORM_COUNT };

struct ping {
    void *scratches[FORM_COUNT];
};

/* NULL when memory runs out. */
static void *find_scratch(const struct solver_run *run, enum form form) {
    static const size_t sizes[] = {[WORDS] = sizeof(struct words),
                                   [BLOCKS] = sizeof(struct blocks),
                                   [NARROW] = sizeof(struct narrow),
                                   [NODES] = sizeof(struct node_waves)};
    struct ping *ping = run->scratch;
    if (!ping->scratches[form])
        ping->scratches[form] = pool_zeroed(run->pool, 1, sizes[form]);
    return ping->scratches[form];
}

static enum verdict solve_in_words(const struct problem *problem, const struct solver_run *run,
                                   struct result *result) {
    const struct grid *grid = &problem->space->grid;
    const node_id ends[2] = {problem->starts.items[0], problem->goals.items[0]};
    if (may_take(run, CUT_POCKET) &&
        is_either_in_pocket(grid, grid_point(grid, ends[START_SIDE]), grid_point(grid, ends[GOAL_SIDE]))) {
        result->short_cuts |= CUT_POCKET;
        return APART;
    }
    const uint64_t expanded_before = result->expanded;
    struct words *words = find_scratch(run, WORDS);
    const enum verdict verdict =
        words ? words_solve(words, run, grid, ends, UNTIL_NARROW, result) : OUT_OF_MEMORY;
    result->work += WORK_PER_TILE_CELL * (result->expanded - expanded_before);
    return verdict;
}

/* Thin walls nearly always make a narrow maze. That form reads the whole grid, so a short query is first
 * given the chance to finish without it. */
static uint64_t patience_of_nodes(const struct space *space, const struct solver_run *run) {
    enum { LEAST_PATIENCE = 256, NODES_PER_EXPANSION = 256 };
    if (!space_promises(space, IS_PLANAR) || !may_take(run, NARROW_CUTS) || !may_take(run, CUT_TRAILS))
        return 0;
    return run->tuning.is_eager ? 1 : LEAST_PATIENCE + space->nodes / NODES_PER_EXPANSION;
}

static enum verdict solve_in_open(const struct problem *problem, const struct solver_run *run,
                                  struct result *result) {
    const struct space *space = problem->space;
    const bool has_one_start = problem->starts.count == 1;
    if (space_promises(space, IS_PLANAR | IS_UNIFORM) && has_one_start && problem->goals.count == 1)
        return solve_in_words(problem, run, result);
    if (space_promises(space, IS_FLAT | HAS_ONE_PRICE) && has_one_start && may_take(run, CUT_BEND)) {
        const enum verdict verdict = bend_try(problem, &result->path);
        if (verdict != MISSED) {
            result->short_cuts |= CUT_BEND;
            result->expanded += path_steps(&result->path);
            return verdict;
        }
    }
    if (space_promises(space, IS_FLAT) && may_take(run, CUT_BLOCKS)) {
        result->short_cuts |= CUT_BLOCKS;
        struct blocks *blocks = find_scratch(run, BLOCKS);
        return blocks ? blocks_solve(blocks, problem, run, result) : OUT_OF_MEMORY;
    }
    struct node_waves *waves = find_scratch(run, NODES);
    return waves ? nodes_solve(waves, problem, run, HEURISTIC_AUTO, patience_of_nodes(space, run), result)
                 : OUT_OF_MEMORY;
}

static enum verdict solve_in_narrow(const struct problem *problem, const struct solver_run *run,
                                    enum verdict reason, struct result *result) {
    struct narrow *narrow = find_scratch(run, NARROW);
    struct node_waves *nodes = find_scratch(run, NODES);
    struct words *words = find_scratch(run, WORDS);
    if (!narrow || !nodes || !words)
        return OUT_OF_MEMORY;
    narrow->nodes = nodes;
    narrow->words = reason == IN_CORRIDOR ? NULL : words;
    return narrow_solve(narrow, problem, run, result);
}

static bool solve(const struct problem *problem, const struct solver_run *run, struct result *result) {
    const node_id shared = node_set_shared(problem->starts, problem->goals);
    enum verdict verdict = JOINED;
    if (shared != NO_NODE)
        result->path.start = shared;
    else
        verdict = solve_in_open(problem, run, result);
    if (verdict == TOO_NARROW || verdict == IN_CORRIDOR || verdict == TOO_DEAR)
        verdict = solve_in_narrow(problem, run, verdict, result);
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
