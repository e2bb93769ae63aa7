#include "engine/reach.h"

#include "engine/dispatch.h"
#include "engine/guide/guide.h"
#include "model/bitmap.h"

/* The cells that one cell can reach. */
struct reach {
    const struct grid *grid;
    struct regions regions;
    uint32_t region;
};

/* Takes the guide's regions, or finds some in `scratch`. */
static bool find_reach(struct reach *reach, const maze_search *search, node_id start, struct pool *scratch) {
    assert(space_promises(&search->space, IS_GRID | IS_SYMMETRIC));
    const maze_guide *guide = guide_in_use(search);
    reach->grid = &search->space.grid;
    if (guide)
        reach->regions = guide->regions;
    else if (!regions_find(&reach->regions, scratch, &search->space))
        return false;
    reach->region = region_of(&reach->regions, start);
    return true;
}

static bool is_reached(const struct reach *reach, node_id node) {
    return grid_is_open(reach->grid, node) && region_of(&reach->regions, node) == reach->region;
}

struct nearest {
    node_id goal;
    int64_t square; /* of its distance */
};

static struct nearest nearest_goal(const struct grid *grid, struct node_set goals, maze_point at) {
    struct nearest nearest = {NO_NODE, INT64_MAX};
    for (size_t i = 0; i < goals.count; i++) {
        const maze_point to = grid_point(grid, goals.items[i]);
        const int64_t square =
            (int64_t)(to.x - at.x) * (to.x - at.x) + (int64_t)(to.y - at.y) * (to.y - at.y);
        if (square < nearest.square)
            nearest = (struct nearest){goals.items[i], square};
    }
    return nearest;
}

/* The reachable cells that are nearest to a goal, of the rows so far. */
struct shortlist {
    const struct reach *reach;
    struct pool *pool;
    node_list *cells;
    int64_t square; /* of their distance */
    bool failed;
};

static void consider(struct shortlist *list, node_id cell, int64_t square) {
    if (square > list->square || !is_reached(list->reach, cell))
        return;
    if (square < list->square)
        list->cells->count = 0;
    list->square = square;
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

static bool list_nearest_cells(const struct reach *reach, struct node_set goals, struct pool *pool,
                               node_list *cells) {
    /* The transform takes about as long as this many goals do, and four bytes a cell. */
    enum { FEW_GOALS = 4 };
    const struct grid *grid = reach->grid;
    struct shortlist list = {reach, pool, cells, INT64_MAX, false};
    if (goals.count > FEW_GOALS)
        return consider_by_transform(&list, goals);
    for (maze_point at = {0, 0, 0}; at.y < grid->height; at.y++)
        for (at.x = 0; at.x < grid->width; at.x++)
            consider(&list, grid_node(grid, at), nearest_goal(grid, goals, at).square);
    return !list.failed;
}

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
    const struct nearest nearest =
        nearest_goal(grid, problem->goals, grid_point(grid, result_last_node(result)));
    result->outcome = MAZE_PARTIAL;
    result->nearest_goal = nearest.goal;
    result->gap = sqrt((double)nearest.square);
    return true;
}

bool solve_to_nearest(maze_search *search, const struct problem *problem, struct result *result) {
    struct pool scratch = {.error = &search->error};
    const bool succeeded = come_near(search, problem, &scratch, result);
    pool_release_all(&scratch);
    return succeeded;
}

static bool strand_by_regions(maze_search *search, struct result *result) {
    const node_list *required = &search->maze->required;
    struct pool scratch = {.error = &search->error};
    struct reach reach;
    /* The path may begin where the radius leaves no room, but it ends in the region that it reaches. */
    bool succeeded = find_reach(&reach, search,
                                result->steps_out ? result_last_node(result) : result->path.start, &scratch);
    for (size_t i = 0; i < required->count && succeeded; i++)
        if (!is_reached(&reach, required->items[i]))
            succeeded = LIST_PUSH(&search->pool, &result->stranded, required->items[i]);
    pool_release_all(&scratch);
    return succeeded;
}

static bool strand_by_flood(maze_search *search, struct result *result) {
    const node_list *required = &search->maze->required;
    struct flood *flood = &search->flood;
    if (!flood_begin(flood, &search->pool, &search->space, result->problem.starts, (double)INFINITY))
        return false;
    for (struct entry entry; flood_next(flood, &entry);)
        flood_spread(flood, entry);
    for (size_t i = 0; i < required->count && !flood->has_failed; i++)
        if (!flood_has(flood, required->items[i]) &&
            !LIST_PUSH(&search->pool, &result->stranded, required->items[i]))
            return false;
    return !flood->has_failed;
}

bool find_stranded(maze_search *search, struct result *result) {
    const maze *m = search->maze;
    if (m->required.count == 0)
        return true;
    if (m->puzzle.doors.count)
        return FAIL(&search->error, MAZE_BAD_OPTION, "--require cannot go with --keys; use --collect");
    /* A region is what one start can reach, and only if every move can be made both ways. */
    const bool is_one_region = result->problem.starts.count == 1 && !search->space.puzzle &&
                               (result->steps_out || grid_is_open(&m->grid, result->path.start));
    return (is_one_region ? strand_by_regions : strand_by_flood)(search, result);
}
