#include "engine/rules.h"

#include "model/graph_space.h"
#include "model/grid_space.h"

/* The first of the rules that needs a plane, or NULL. */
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
    if (planar_option(rules) && !space_promises(space, IS_PLANAR))
        return FAIL(error, MAZE_BAD_OPTION, "--%s is only for flat grids", planar_option(rules));
    if (rules->smooth && rules->turn_cost > 0)
        return FAIL(error, MAZE_BAD_OPTION, "--smooth cannot go with --turn-cost");
    return true;
}
