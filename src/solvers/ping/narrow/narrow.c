#include "solvers/ping/narrow/narrow.h"

#include "solvers/ping/narrow/corners.h"
#include "solvers/ping/narrow/corridors.h"
#include "solvers/ping/narrow/dead_ends.h"
#include "solvers/ping/short_cuts.h"

/* Whether two open cells anywhere touch only at a corner, between two walls. */
static bool has_squeeze(const struct grid *grid) {
    const size_t row_bytes = grid->stride / 8;
    for (size_t byte = grid->origin / 8; byte + row_bytes < grid->nodes / 8; byte += 8) {
        const uint8_t *at = grid->bits + byte;
        if ((load_word(at) ^ word_from_east(at)) & (load_word(at) ^ load_word(at + row_bytes)) &
            (word_from_east(at) ^ word_from_east(at + row_bytes)))
            return true;
    }
    return false;
}

/* A dead end has no diagonal of its own unless corners may be cut. If they may, a path can cut into it and
 * out again, past the cell at its mouth, which is never shorter but may be cheaper. A squeeze can join a dead
 * end to anything. */
static bool can_shut_dead_ends(const struct space *space) {
    if (!space->diagonals || space->movement.corners == MAZE_CUT_NEVER)
        return true;
    return space_promises(space, HAS_ONE_PRICE) &&
           (space->movement.corners == MAZE_CUT_ONE || !space_promises(space, IS_FLAT) ||
            !has_squeeze(&space->grid));
}

/* Whether every move that is left is a straight one at the same price. */
static bool is_uniform(const struct space *space, const struct rooms *rooms) {
    if (!space_promises(space, HAS_ONE_PRICE))
        return false;
    return !space->diagonals || (space->movement.corners == MAZE_CUT_NEVER && !has_open_square(rooms));
}

static bool make_rooms(struct narrow *narrow, const struct problem *problem, const struct solver_run *run,
                       struct result *result) {
    struct rooms *rooms = &narrow->rooms;
    if (!rooms_build(rooms, run->pool, &problem->space->grid, may_take(run, CUT_LATTICE)))
        return false;
    result->short_cuts |= rooms->pitch == 2 ? CUT_LATTICE : 0;
    result->work += (uint64_t)WORK_PER_ROOM_BUILT * rooms->grid.nodes;
    narrow->spared.count = 0;
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++) {
        seed_list *seeds = &narrow->seeds[side];
        if (!rooms_list_seeds(rooms, problem_ends(problem, side), run->pool, seeds))
            return false;
        for (size_t i = 0; i < seeds->count; i++)
            if (!LIST_PUSH(run->pool, &narrow->spared, seeds->items[i].room))
                return false;
    }
    if (!may_take(run, CUT_DEAD_ENDS))
        return true;
    result->short_cuts |= CUT_DEAD_ENDS;
    const struct node_set spared = node_set_make(&narrow->spared);
    if (space_promises(problem->space, IS_UNIFORM) && has_open_square(rooms) &&
        !corners_shut(rooms, spared, run->pool))
        return false;
    return dead_ends_shut(rooms, spared, &narrow->tips, run);
}

/* Gives `pruned` the cells, or the passages, that are left. */
static bool prune_space(struct narrow *narrow, const struct problem *problem, struct pool *pool) {
    struct grid *grid = &narrow->pruned.grid;
    narrow->pruned = *problem->space;
    if (!space_promises(problem->space, IS_FLAT)) {
        grid->east = narrow->rooms.grid.east;
        grid->south = narrow->rooms.grid.south;
        return true;
    }
    grid_release_bitmap(pool, narrow->pruned_bits);
    narrow->pruned_bits = grid_new_bitmap(grid, pool);
    grid->bits = narrow->pruned_bits;
    if (!grid->bits)
        return false;
    rooms_to_cells(&narrow->rooms, problem, grid->bits);
    rooms_release(&narrow->rooms, pool);
    return true;
}

static enum verdict solve_by_nodes(struct narrow *narrow, const struct problem *problem,
                                   const struct solver_run *run, struct result *result) {
    if (!prune_space(narrow, problem, run->pool))
        return OUT_OF_MEMORY;
    const struct problem pruned = {&narrow->pruned, problem->starts, problem->goals};
    return nodes_solve(narrow->nodes, &pruned, run, HEURISTIC_ZERO, 0, result);
}

/* Moves a lone pair of seeds along their corridors. */
static bool follow_corridors(struct narrow *narrow, struct result *result) {
    struct seed *const start = narrow->seeds[START_SIDE].items;
    struct seed *const goal = narrow->seeds[GOAL_SIDE].items;
    node_id ends[2] = {start->room, goal->room};
    if (!corridors_follow(&narrow->rooms, ends, &result->path, &narrow->tail))
        return false;
    start->room = ends[START_SIDE];
    goal->room = ends[GOAL_SIDE];
    const size_t steps = path_steps(&result->path) + path_steps(&narrow->tail);
    result->expanded += steps;
    result->short_cuts |= steps ? CUT_CORRIDORS : 0;
    return true;
}

/* Words are quicker on cells than between thin walls, so rooms that are no fewer go back to being cells. */
static enum verdict cross_in_words(struct narrow *narrow, const struct problem *problem,
                                   const struct solver_run *run, struct result *result) {
    const node_id ends[2] = {narrow->seeds[START_SIDE].items[0].room, narrow->seeds[GOAL_SIDE].items[0].room};
    const bool keeps_rooms = narrow->rooms.pitch == 2;
    if (!keeps_rooms && !prune_space(narrow, problem, run->pool))
        return OUT_OF_MEMORY;
    return words_solve(narrow->words, run, keeps_rooms ? &narrow->rooms.grid : &narrow->pruned.grid, ends,
                       TO_THE_END, result);
}

/* Words need one pair of seeds, and layers take any number. */
static enum verdict solve_by_rooms(struct narrow *narrow, const struct problem *problem,
                                   const struct solver_run *run, struct result *result) {
    const seed_list *seeds = narrow->seeds;
    if (!seeds[START_SIDE].count || !seeds[GOAL_SIDE].count)
        return APART;
    const bool is_one_pair = seeds[START_SIDE].count == 1 && seeds[GOAL_SIDE].count == 1;
    const node_id first_seeds[2] = {seeds[START_SIDE].items[0].room, seeds[GOAL_SIDE].items[0].room};
    narrow->tail.pool = run->pool;
    narrow->tail.ways.count = 0;
    if (is_one_pair && may_take(run, CUT_CORRIDORS) && !follow_corridors(narrow, result))
        return OUT_OF_MEMORY;
    node_id joined[2] = {NO_NODE, NO_NODE};
    const enum verdict verdict = is_one_pair && narrow->words
                                     ? cross_in_words(narrow, problem, run, result)
                                     : layers_solve(&narrow->layers, &narrow->rooms, seeds, joined, result);
    if (verdict != JOINED)
        return verdict;
    return joined_if(
        path_append_backward(&result->path, &narrow->tail) &&
        rooms_to_path(&narrow->rooms, problem, is_one_pair ? first_seeds : joined, &result->path));
}

enum verdict narrow_solve(struct narrow *narrow, const struct problem *problem, const struct solver_run *run,
                          struct result *result) {
    assert(space_promises(problem->space, IS_PLANAR) && path_steps(&result->path) == 0);
    if (!may_take(run, NARROW_CUTS) || !can_shut_dead_ends(problem->space))
        return nodes_solve(narrow->nodes, problem, run, HEURISTIC_ZERO, 0, result);
    if (!make_rooms(narrow, problem, run, result))
        return OUT_OF_MEMORY;
    if (is_uniform(problem->space, &narrow->rooms))
        return solve_by_rooms(narrow, problem, run, result);
    return solve_by_nodes(narrow, problem, run, result);
}
