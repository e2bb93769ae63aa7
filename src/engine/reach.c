/* What the start can reach. --nearest uses this to find the reachable cells that are nearest to a goal, and
 * --require to list the required cells that are out of reach. */
#include "engine/dispatch.h"
#include "engine/guide/guide.h"
#include "model/bitmap.h"

/* The cells that one cell can reach, which are those of its region. */
struct reach {
    const struct grid *grid;
    struct regions regions;
    uint32_t region;
};

/* Uses the guide's regions if there is a guide, and otherwise finds the regions in `scratch`. */
static bool find_reach(struct reach *reach, const maze_search *search, node_id start, struct pool *scratch) {
    assert(space_promises(&search->space, IS_GRID | IS_SYMMETRIC));
    const maze_guide *guide = guide_in_use(search);
    reach->grid = &search->space.grid;
    if (guide)
        reach->regions = guide->survey.regions;
    else if (!regions_find(&reach->regions, scratch, &search->space))
        return false;
    reach->region = region_of(&reach->regions, start);
    return true;
}

static bool is_reached(const struct reach *reach, node_id node) {
    return grid_is_open(reach->grid, node) && region_of(&reach->regions, node) == reach->region;
}

/* --nearest. */

struct nearest_goal {
    node_id goal;
    int64_t squared_distance;
};

static struct nearest_goal nearest_goal(const struct grid *grid, struct node_set goals, maze_point at) {
    struct nearest_goal nearest = {NO_NODE, INT64_MAX};
    for (size_t i = 0; i < goals.count; i++) {
        const maze_point to = grid_point(grid, goals.items[i]);
        const int64_t squared_distance =
            (int64_t)(to.x - at.x) * (to.x - at.x) + (int64_t)(to.y - at.y) * (to.y - at.y);
        if (squared_distance < nearest.squared_distance)
            nearest = (struct nearest_goal){goals.items[i], squared_distance};
    }
    return nearest;
}

/* The reachable cells that are nearest to a goal, among the cells considered so far. */
struct shortlist {
    const struct reach *reach;
    struct pool *pool;
    node_list *cells;
    int64_t squared_distance;
    bool failed;
};

static void consider(struct shortlist *list, node_id cell, int64_t squared_distance) {
    if (squared_distance > list->squared_distance || !is_reached(list->reach, cell))
        return;
    if (squared_distance < list->squared_distance)
        list->cells->count = 0;
    list->squared_distance = squared_distance;
    if (!LIST_PUSH(list->pool, list->cells, cell))
        list->failed = true;
}

static bool consider_row(void *list, int32_t y, const int64_t *squares) {
    const struct grid *grid = ((struct shortlist *)list)->reach->grid;
    for (int32_t x = 0; x < grid->width; x++)
        consider(list, grid_node_xy(grid, x, y), squares[x]);
    return !((struct shortlist *)list)->failed;
}

/* The distance transform measures from walls, so it is given a grid whose only walls are the goals. */
static bool consider_by_transform(struct shortlist *list, struct node_set goals) {
    const struct grid *grid = list->reach->grid;
    uint8_t *others = grid_new_bitmap(grid, list->pool);
    if (!others)
        return false;
    memset(others, 0xff, grid->nodes / 8);
    for (size_t i = 0; i < goals.count; i++)
        clear_bit(others, goals.items[i]);
    return distance_transform(grid, others, list->pool, consider_row, list);
}

/* Considers a row's cells outward from a goal's column, for as long as they could be near enough. */
static void consider_row_near(struct shortlist *list, maze_point goal, int32_t y) {
    const struct grid *grid = list->reach->grid;
    const int64_t dy = y - goal.y;
    for (int32_t step = -1; step <= 1; step += 2) {
        for (int32_t x = goal.x + (step > 0); x >= 0 && x < grid->width; x += step) {
            const int64_t squared_distance = (int64_t)(x - goal.x) * (x - goal.x) + dy * dy;
            if (squared_distance > list->squared_distance)
                break;
            consider(list, grid_node_xy(grid, x, y), squared_distance);
        }
    }
}

/* A cell that is equally near two goals may be listed twice. */
static bool list_nearest_cells(const struct reach *reach, struct node_set goals, struct pool *pool,
                               node_list *cells) {
    /* At worst, searching around this many goals takes about as long as the transform, which
     * needs more memory. */
    enum { FEW_GOALS = 4 };
    const struct grid *grid = reach->grid;
    struct shortlist list = {reach, pool, cells, INT64_MAX, false};
    if (goals.count > FEW_GOALS)
        return consider_by_transform(&list, goals);
    for (size_t i = 0; i < goals.count; i++) {
        const maze_point goal = grid_point(grid, goals.items[i]);
        for (int32_t y = goal.y; y >= 0; y--)
            consider_row_near(&list, goal, y);
        for (int32_t y = goal.y + 1; y < grid->height; y++)
            consider_row_near(&list, goal, y);
    }
    return !list.failed;
}

/* Tries the open goals first. If none can be reached, it solves again with the nearest cells as the goals. */
static bool come_near(maze_search *search, const struct problem *problem, struct pool *scratch,
                      struct result *result) {
    const struct grid *grid = &problem->space->grid;
    struct problem direct = *problem;
    if (!problem_keep_open_goals(&direct, scratch) ||
        (direct.goals.count && !dispatch(search, &direct, result)))
        return false;
    if (result->outcome == MAZE_SOLVED || result->outcome == MAZE_GAVE_UP)
        return true;

    struct reach reach;
    node_list cells = {0};
    if (!find_reach(&reach, search, problem->starts.items[0], scratch) ||
        !list_nearest_cells(&reach, problem->goals, scratch, &cells) ||
        !dispatch(search, &(struct problem){problem->space, problem->starts, node_set_make(&cells)}, result))
        return false;
    if (result->outcome == MAZE_GAVE_UP)
        return true;
    assert(result->outcome == MAZE_SOLVED);
    const struct nearest_goal nearest =
        nearest_goal(grid, problem->goals, grid_point(grid, result_last_node(result)));
    result->outcome = MAZE_PARTIAL;
    result->nearest_goal = nearest.goal;
    result->gap = sqrt((double)nearest.squared_distance);
    return true;
}

bool solve_to_nearest(maze_search *search, const struct problem *problem, struct result *result) {
    struct pool scratch = {.error = &search->error};
    const bool succeeded = come_near(search, problem, &scratch, result);
    pool_release_all(&scratch);
    return succeeded;
}

/* --require. */

static bool strand_by_regions(maze_search *search, struct result *result) {
    const node_list *required = &search->maze->required;
    struct pool scratch = {.error = &search->error};
    struct reach reach;
    /* A path from a start too near a wall (see way_out.c) begins on a closed cell, which is in no region. Its
     * last cell is used instead. */
    const node_id inside = result->steps_out ? result_last_node(result) : result->path.start;
    bool succeeded = find_reach(&reach, search, inside, &scratch);
    for (size_t i = 0; i < required->count && succeeded; i++)
        if (!is_reached(&reach, required->items[i]))
            succeeded = LIST_PUSH(&search->pool, &result->stranded, required->items[i]);
    pool_release_all(&scratch);
    return succeeded;
}

static bool strand_by_field(maze_search *search, struct result *result) {
    const node_list *required = &search->maze->required;
    struct field *field = &search->field;
    if (!field_begin(field, &search->pool, &search->space, result->problem.starts,
                     (struct field_options){.limit = (double)INFINITY}))
        return false;
    while (field_next_batch(field))
        continue;
    for (size_t i = 0; i < required->count && !field->has_failed; i++)
        if (!field_has(field, required->items[i]) &&
            !LIST_PUSH(&search->pool, &result->stranded, required->items[i]))
            return false;
    return !field->has_failed;
}

bool find_stranded(maze_search *search, struct result *result) {
    const maze *m = search->maze;
    if (m->required.count == 0)
        return true;
    if (m->puzzle.doors.count)
        return FAIL(&search->error, MAZE_BAD_OPTION,
                    "--require cannot go with --keys or --key; use --collect");
    /* Regions give the answer only for a single start, and only if every move can be made both ways. */
    const bool is_one_region = result->problem.starts.count == 1 && !search->space.puzzle &&
                               (result->steps_out || grid_is_open(&m->grid, result->path.start));
    return (is_one_region ? strand_by_regions : strand_by_field)(search, result);
}
