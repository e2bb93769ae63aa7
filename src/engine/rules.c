/* Checks that the rules suit the maze and each other, and sets up the space that they describe. */
#include "engine/rules.h"

bool refuse_rules(const maze *m, const struct rules *rules, unsigned kinds, const char *what,
                  maze_message *error) {
    const struct puzzle *puzzle = &m->puzzle;
    const struct {
        const char *name;
        unsigned kind;
        bool is_in_force;
    } all[] = {
        {"one-way", MOVE_RULES, puzzle->has_arrows},
        {"portals", MOVE_RULES, puzzle->portals.count > 0},
        {"wrap", MOVE_RULES, puzzle->wraps_x || puzzle->wraps_y},
        {"keys", OBJECTIVE_RULES, puzzle->keys.count || puzzle->doors.count},
        {"collect", OBJECTIVE_RULES, puzzle->items.count > 0},
        {"via", OBJECTIVE_RULES, puzzle->vias.count > 0},
        {"also-start", START_RULES, puzzle->other_starts.count > 0},
        {"max-cost", COST_RULES, rules && rules->has_max_cost},
        {"all-paths", COST_RULES, rules && rules->all_paths},
    };
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (all[i].is_in_force && all[i].kind & kinds)
            return FAIL(error, MAZE_BAD_OPTION, "%s cannot go with --%s", what, all[i].name);
    return true;
}

/* The name of the first rule in force that needs a flat grid, or NULL. */
static const char *planar_option(const struct rules *rules) {
    if (rules->turn_cost > 0)
        return "turn-cost";
    if (rules->nearest)
        return "nearest";
    return rules->smooth ? "smooth" : NULL;
}

bool space_set_up(struct space *space, const maze *m, const struct rules *rules, maze_message *error) {
    if (!(m->graph ? graph_space_set_up(space, m->graph, rules->movement, error)
                   : grid_space_set_up(space, &m->grid, rules->movement, error)))
        return false;
    if (planar_option(rules) && (m->graph || m->grid.layer))
        return FAIL(error, MAZE_BAD_OPTION, "--%s is only for flat grids", planar_option(rules));
    /* The cells where the agent fits are found only once, with every door open. So in a maze with doors the
     * agent must not overlap a neighbouring cell, which might be a shut door. */
    const bool overlaps_neighbours = m->radius > 0.5 || (m->radius > 0 && !space_promises(space, IS_FLAT));
    if (m->puzzle.doors.count && overlaps_neighbours)
        return FAIL(error, MAZE_BAD_OPTION,
                    "that body could overlap a shut door; with --keys, give at most --radius=0.5, and no "
                    "--cut-corners");
    if (rules->smooth && rules->turn_cost > 0)
        return FAIL(error, MAZE_BAD_OPTION, "--smooth cannot go with --turn-cost");
    if ((rules->smooth || rules->nearest) &&
        !refuse_rules(m, rules, ALL_RULES, rules->smooth ? "--smooth" : "--nearest", error))
        return false;
    if (puzzle_changes_moves(&m->puzzle))
        puzzle_space_set_up(space, &m->puzzle);
    return true;
}

bool turning_problem_set_up(struct turning_problem *turning, struct pool *pool, const struct problem *problem,
                            const struct rules *rules) {
    struct heading_space *headings = &turning->headings;
    turning->ends[START_SIDE] = turning->ends[GOAL_SIDE] = (node_list){0};
    if (!heading_space_set_up(headings, problem->space, problem->starts, rules->turn_cost, pool->error))
        return false;
    turning->problem.space = headings->space;
    return heading_space_nodes(headings, problem->starts, rules->facing, pool, &turning->ends[START_SIDE],
                               &turning->problem.starts) &&
           heading_space_nodes(headings, problem->goals, ANY_HEADING, pool, &turning->ends[GOAL_SIDE],
                               &turning->problem.goals);
}

void turning_problem_release(struct turning_problem *turning, struct pool *pool) {
    pool_release(pool, turning->ends[START_SIDE].items);
    pool_release(pool, turning->ends[GOAL_SIDE].items);
}
