/* Checks that the rules suit the maze and each other, and sets up the space that they describe. */
#include "engine/rules.h"

#include <inttypes.h>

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
        {"keys or --key", OBJECTIVE_RULES, puzzle->keys.count || puzzle->doors.count},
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

/* A footprint that merely overlaps a key, a door or an arrow would need rules of its own. */
static bool check_footprint(const maze *m, maze_message *error) {
    const struct puzzle *puzzle = &m->puzzle;
    if (m->graph)
        return FAIL(error, MAZE_BAD_OPTION, "--footprint needs a grid");
    const char *other = m->radius > 0                               ? "radius"
                        : m->is_fitted                              ? "clearance"
                        : m->required.count                         ? "require"
                        : puzzle->items.count                       ? "collect"
                        : puzzle->keys.count || puzzle->doors.count ? "keys or --key"
                                                                    : NULL;
    return other ? FAIL(error, MAZE_BAD_OPTION, "--footprint cannot go with --%s", other)
                 : refuse_rules(m, NULL, MOVE_RULES, "--footprint", error);
}

/* The grid in which the agent moves as a point would, or NULL on failure. */
static const struct grid *grid_for(struct fitting *fitting, struct pool *pool, const maze *m,
                                   struct footprint footprint) {
    if (is_one_cell(footprint))
        return &m->grid;
    const bool is_unchanged = fitting->living == m && fitting->edits == m->edits;
    fitting->living = NULL;
    fitting->source = m->grid.bits;
    fitting->edits = m->edits;
    return grid_fit(&fitting->fitted, pool, &m->grid, footprint, is_unchanged) ? &fitting->fitted.grid : NULL;
}

bool space_set_up(struct space *space, struct fitting *fitting, struct pool *pool, const maze *m,
                  const struct rules *rules) {
    maze_message *error = pool->error;
    if (!is_one_cell(rules->footprint) && !check_footprint(m, error))
        return false;
    const struct grid *grid = grid_for(fitting, pool, m, rules->footprint);
    if (!grid || !(m->graph ? graph_space_set_up(space, m->graph, rules->movement, error)
                            : grid_space_set_up(space, grid, rules->movement, error)))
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

/* The nearest position at which the footprint fits and covers the cell, or else the cell itself. */
static node_id position_covering(const struct grid *fitted, struct footprint footprint, maze_point cell) {
    node_id nearest = grid_node(fitted, cell);
    int64_t least = INT64_MAX;
    for (int32_t up = 0; up < footprint.height && up <= cell.y && up < least; up++) {
        for (int32_t left = 0; left < footprint.width && left <= cell.x && up + left < least; left++) {
            const node_id position = grid_node(fitted, (maze_point){cell.x - left, cell.y - up, cell.z});
            nearest = grid_is_open(fitted, position) ? position : nearest;
            least = grid_is_open(fitted, position) ? up + left : least;
        }
    }
    return nearest;
}

bool keep_fitting_ends(node_list *ends, const char *which, bool are_loose, const struct space *space,
                       const maze *m, const struct rules *rules, maze_message *error) {
    if (is_one_cell(rules->footprint) || ends->count == 0)
        return true;
    const node_id first = ends->items[0];
    size_t kept = 0;
    for (size_t i = 0; i < ends->count; i++) {
        const node_id end =
            are_loose ? position_covering(&space->grid, rules->footprint, point_of_node(m, ends->items[i]))
                      : ends->items[i];
        if (grid_is_open(&space->grid, end) || !grid_is_open(&m->grid, end))
            ends->items[kept++] = end;
    }
    ends->count = kept;
    return kept > 0 ||
           FAIL_AT(error, place_of_node(m, first),
                   "a footprint of %" PRId32 "x%" PRId32 " does not fit with its top left cell on the %s %s",
                   rules->footprint.width, rules->footprint.height, which,
                   point_text(m, point_of_node(m, first)).text);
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
