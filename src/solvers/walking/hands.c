/* The wall follower: keep one hand on the wall. It finds any goal that touches the same wall as it does. */
#include "solvers/table.h"
#include "solvers/walking/walker.h"

/* A hand is how many quarter turns clockwise it is from straight ahead. */
enum hand { RIGHT = 1, LEFT = 3 };
enum { ALL_SIDES = 15 };

/* Toward the hand if that side is open, or else as little away from it as can be. */
static way_id next_way(uint32_t sides, way_id heading, enum hand hand) {
    way_id way = (heading + hand) % 4;
    while (!(sides >> way & 1))
        way = (way + 4 - hand) % 4;
    return way;
}

static bool follow_wall(struct walker *walker, enum hand hand) {
    /* In the open there is no wall to follow, and it would only turn in a circle. */
    while (walker_look(walker) == ALL_SIDES && !walker_has_arrived(walker))
        if (!walker_step(walker, NORTH))
            return false;
    if (!walker_look(walker) || walker_has_arrived(walker))
        return true;
    const node_id first_cell = walker->at;
    const way_id wall = lowest_bit(~walker_look(walker));
    const way_id first_way = next_way(walker_look(walker), (wall + 4 - hand) % 4, hand);
    /* Each step follows from just one other, so the walk must come round to its first step and to no later
     * one. */
    way_id way = first_way;
    do {
        if (!walker_step(walker, way))
            return false;
        way = next_way(walker_look(walker), way, hand);
    } while (!walker_has_arrived(walker) && (walker->at != first_cell || way != first_way));
    return true;
}

static bool follow_left_wall(struct walker *walker) {
    return follow_wall(walker, LEFT);
}

static bool follow_right_wall(struct walker *walker) {
    return follow_wall(walker, RIGHT);
}

static bool solve_by_left(const struct problem *problem, const struct solver_run *run,
                          struct result *result) {
    return walker_solve(problem, run, result, follow_left_wall, MAZE_GAVE_UP);
}

static bool solve_by_right(const struct problem *problem, const struct solver_run *run,
                           struct result *result) {
    return walker_solve(problem, run, result, follow_right_wall, MAZE_GAVE_UP);
}

const struct solver left_hand_solver = {
    .choice = {"left-hand", .summary = "walks with its left hand on the wall", .alias = "wall-follower",
               .traits = TRAIT(TEACHING)},
    .exactness = NEVER_EXACT,
    .scratch_size = sizeof(struct walker),
    .solve = solve_by_left,
    .work_per_expansion = WORK_PER_WALL_FOLLOWER_STEP,
    .objection = walker_objection,
    .may_give_up = true,
};

const struct solver right_hand_solver = {
    .choice = {"right-hand", .summary = "walks with its right hand on the wall", .traits = TRAIT(TEACHING)},
    .exactness = NEVER_EXACT,
    .scratch_size = sizeof(struct walker),
    .solve = solve_by_right,
    .work_per_expansion = WORK_PER_WALL_FOLLOWER_STEP,
    .objection = walker_objection,
    .may_give_up = true,
};
