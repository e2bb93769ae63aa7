/* The search handle: the public calls that set its options and read its result, and then the questions that
 * inspect.h lets the rest of the library ask. */
#include "engine/search.h"

#include "engine/inspect.h"
#include "solvers/table.h"

#include <stdlib.h>

maze_search *maze_search_new(void) {
    maze_search *search = calloc(1, sizeof *search);
    if (search) {
        search->pool.error = &search->error;
        search->result.path.pool = search->way_out.pool = &search->pool;
        search->options.rules = (struct rules)DEFAULT_RULES;
        search->options.tuning = DEFAULT_TUNING;
    }
    return search;
}

void maze_search_free(maze_search *search) {
    if (search)
        pool_release_all(&search->pool);
    free(search);
}

const maze_message *maze_search_error(const maze_search *search) {
    return &search->error;
}

/* Options. */

maze_status maze_search_set_solver(maze_search *search, const char *name) {
    size_t index = 0;
    if (!choice_find(solver_choice, "algorithm", name, &index, &search->error))
        return search->error.status;
    search->options.solver = solver_at(index);
    return MAZE_OK;
}

maze_status maze_search_set_heuristic(maze_search *search, const char *name) {
    size_t index = 0;
    if (!choice_find(heuristic_choice, "heuristic", name, &index, &search->error))
        return search->error.status;
    search->options.heuristic = (enum heuristic)index;
    return MAZE_OK;
}

maze_status maze_search_set_moves(maze_search *search, int moves) {
    if (moves != 0 && moves != 4 && moves != 8 && moves != 6 && moves != 26)
        return REFUSE(&search->error, "the number of moves is 4 or 8, or with floors 6 or 26, not %d", moves);
    search->options.rules.movement.moves = moves;
    return MAZE_OK;
}

maze_status maze_search_set_corners(maze_search *search, maze_corners corners) {
    if (corners != MAZE_CUT_NEVER && corners != MAZE_CUT_ONE && corners != MAZE_CUT_BOTH)
        return REFUSE(&search->error, "there is no corner rule %d", (int)corners);
    search->options.rules.movement.corners = corners;
    return MAZE_OK;
}

maze_status maze_search_set_footprint(maze_search *search, int32_t width, int32_t height) {
    if (width < 1 || height < 1)
        return REFUSE(&search->error, "a footprint is at least 1 cell wide and 1 cell high");
    const struct footprint footprint = {width, height};
    if (!is_same_footprint(footprint, search->options.rules.footprint))
        search->history = (struct history){.edits = search->history.edits}; /* its trials may no longer fit */
    search->options.rules.footprint = footprint;
    return MAZE_OK;
}

void maze_search_set_observer(maze_search *search, maze_observer *observer, void *context) {
    search->observer = (struct observer){.function = observer, .context = context};
}

maze_status maze_search_set_turn_cost(maze_search *search, double cost) {
    if (cost != 0 && !is_cost(cost))
        return REFUSE(&search->error, "the cost of a turn must be 0, or from %g to %g", 1 / MOST_COST,
                      MOST_COST);
    search->options.rules.turn_cost = cost;
    return MAZE_OK;
}

maze_status maze_search_set_facing(maze_search *search, const char *way) {
    way_id facing = way ? NORTH : ANY_HEADING;
    while (facing <= WEST && strcmp(way, MOVES[facing].name) != 0)
        facing++;
    if (way && facing > WEST)
        return REFUSE(&search->error, "the way to face is N, E, S or W, not '%.20s'", way);
    search->options.rules.facing = facing;
    return MAZE_OK;
}

void maze_search_set_nearest(maze_search *search, bool nearest) {
    search->options.rules.nearest = nearest;
}

void maze_search_set_smooth(maze_search *search, bool smooth) {
    search->options.rules.smooth = smooth;
}

maze_status maze_search_set_max_cost(maze_search *search, double cost) {
    if (!(cost >= 0))
        return REFUSE(&search->error, "the greatest cost must be 0 or more");
    search->options.rules.has_max_cost = isfinite(cost);
    search->options.rules.max_cost = cost;
    return MAZE_OK;
}

void maze_search_set_all_paths(maze_search *search, bool all_paths) {
    search->options.rules.all_paths = all_paths;
}

void maze_search_set_short_cuts(maze_search *search, bool allowed) {
    search->options.tuning.short_cuts = allowed ? ALL_SHORT_CUTS : 0;
    search->options.is_never_plain = allowed;
}

/* The result. */

maze_outcome maze_search_outcome(const maze_search *search) {
    return search->result.outcome;
}

double maze_search_cost(const maze_search *search) {
    return search->result.cost;
}

size_t maze_search_steps(const maze_search *search) {
    return result_steps(&search->result);
}

bool maze_search_is_optimal(const maze_search *search) {
    return search->result.is_optimal;
}

uint64_t maze_search_expanded(const maze_search *search) {
    return search->result.expanded;
}

size_t maze_search_path(const maze_search *search, maze_point *points, size_t capacity) {
    struct path_walk walk = result_walk(&search->result);
    for (size_t i = 0; i < capacity && walk_next(&walk); i++)
        points[i] = space_point(&search->space, SHAPE_ANY, walk.node);
    return walk.count;
}

size_t maze_search_stops(const maze_search *search, maze_point *points, size_t capacity) {
    const struct result *result = &search->result;
    for (size_t i = 0; i < MIN(capacity, result->stops.count); i++)
        points[i] = space_point(&search->space, SHAPE_ANY, result->stops.items[i].cell);
    return result->stops.count;
}

static size_t copy_points(const maze_search *search, const node_list *cells, maze_point *points,
                          size_t capacity) {
    for (size_t i = 0; i < MIN(capacity, cells->count); i++)
        points[i] = space_point(&search->space, SHAPE_ANY, cells->items[i]);
    return cells->count;
}

size_t maze_search_cheapest_cells(const maze_search *search, maze_point *points, size_t capacity) {
    return copy_points(search, &search->result.cheapest, points, capacity);
}

size_t maze_search_stranded_cells(const maze_search *search, maze_point *points, size_t capacity) {
    return copy_points(search, &search->result.stranded, points, capacity);
}

const char *maze_search_solver(const maze_search *search) {
    return search->result.solver_name;
}

double maze_search_gap(const maze_search *search) {
    return search->result.gap;
}

const maze_message *maze_search_stranded(maze_search *search, size_t index) {
    if (index >= search->result.stranded.count)
        return NULL;
    const maze *m = search->maze;
    const node_id node = search->result.stranded.items[index];
    const maze_point at = point_of_node(m, node);
    message_set(&search->note, MAZE_OK, place_of_node(m, node), "'%s' at %s cannot be reached from the start",
                m->sheet.symbols.items[symbol_of_node(m, node)].text, point_text(m, at).text);
    return &search->note;
}

/* Inspection. */

const maze *search_maze(const maze_search *search, const maze *m) {
    return m->twin && search_result(search, m->twin) ? m->twin : m;
}

const struct result *search_result(const maze_search *search, const maze *m) {
    const bool is_of_maze = search && search->maze == m && search->edits == m->edits;
    return is_of_maze && search->result.outcome != MAZE_UNSOLVED ? &search->result : NULL;
}

/* A caller may free a maze, read another that gets the same address, and pass the old search just for its
 * rules. So comparing addresses is not enough, and the result must also fit this maze. */
bool search_has_own_ends(const maze_search *search, const maze *m) {
    if (!search_result(search, m) || !search->had_own_ends)
        return false;
    const struct space *space = &search->space;
    if (m->graph || space->graph)
        return space->graph == m->graph && space->nodes == m->graph->count + 1;
    const bool is_fitted = !is_one_cell(search->solved_with.rules.footprint);
    return (is_fitted ? search->fitting.source : space->grid.bits) == m->grid.bits &&
           space->grid.width == m->grid.width && space->grid.height == m->grid.height &&
           space->grid.depth == m->grid.depth && grid_is_open(&m->grid, search->result.path.start);
}

struct tuning search_tuning(const maze_search *search) {
    return search ? search->options.tuning : DEFAULT_TUNING;
}

const struct rules *search_rules(const maze_search *search) {
    static const struct rules defaults = DEFAULT_RULES;
    return search ? &search->options.rules : &defaults;
}

const char *search_solver(const maze_search *search) {
    const struct solver *named = search->solved_with.solver;
    return named ? named->choice.name : solver_choice(0)->name;
}

const char *search_heuristic(const maze_search *search) {
    const enum heuristic heuristic = search->solved_with.heuristic;
    return heuristic == HEURISTIC_AUTO ? NULL : heuristic_choice(heuristic)->name;
}

/* Copies a set of ends to a list. */
static bool list_ends(struct pool *pool, node_list *list, struct node_set ends) {
    return node_list_append(pool, list, ends.items, ends.count);
}

static bool pose_problem(const maze_search *search, const maze *m, struct pool *pool, bool needs_goals,
                         struct problem *problem) {
    const struct rules *rules = search_rules(search);
    struct space *space = pool_zeroed(pool, 1, sizeof *space);
    if (!space || !space_set_up(space, &(struct fitting){0}, pool, m, rules))
        return false;
    node_list starts = {0};
    node_list goals = {0};
    const bool are_own = search_has_own_ends(search, m);
    if (!(are_own ? list_ends(pool, &starts, search->result.problem.starts)
                  : list_starts(m, pool, &starts)) ||
        (needs_goals &&
         !(are_own ? list_ends(pool, &goals, search->result.problem.goals) : list_goals(m, pool, &goals))) ||
        !keep_fitting_ends(&starts, "start", !are_own && m->has_loose_start, space, m, rules, pool->error) ||
        !keep_fitting_ends(&goals, "goal", !are_own && m->has_loose_goals, space, m, rules, pool->error))
        return false;
    *problem = (struct problem){space, node_set_make(&starts), node_set_make(&goals)};
    return true;
}

bool search_problem(const maze_search *search, const maze *m, struct pool *pool, struct problem *problem) {
    return pose_problem(search, m, pool, true, problem);
}

bool distance_problem(const maze_search *search, const maze *m, struct pool *pool, struct problem *problem) {
    if (!refuse_rules(m, NULL, OBJECTIVE_RULES, "a map of distances", pool->error) ||
        !pose_problem(search, m, pool, false, problem))
        return false;
    if (problem->starts.count == 0)
        explain_lack_of_start(m, pool->error);
    return problem->starts.count > 0;
}
