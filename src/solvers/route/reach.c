/* What the start can reach, for --nearest and --require. */
#include "solvers/guide/guide.h"
#include "solvers/route/route.h"

/* Calls `use` with the guide's regions, or with some found for the purpose. */
static bool with_regions(maze_search *search,
                         bool (*use)(maze_search *search, const struct regions *regions)) {
    const maze_guide *guide = guide_in_use(search);
    if (guide)
        return use(search, &guide->regions);
    struct pool scratch = {.error = &search->error};
    struct regions regions = {0};
    const bool used = regions_find(&regions, &scratch, &search->space) && use(search, &regions);
    pool_release_all(&scratch);
    return used;
}

static bool is_reached(const maze_search *search, const struct regions *regions, node_id node) {
    return grid_is_open(&search->space.grid, node) &&
           region_of(regions, node) == region_of(regions, search->starts.items[0]);
}

/* The squared distance to the nearest of the goals, which goes in *goal. */
static int64_t square_to_nearest(const maze_search *search, const node_list *goals, maze_point at,
                                 node_id *goal) {
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < goals->count; i++) {
        const maze_point to = grid_point(&search->space.grid, goals->items[i]);
        const int64_t square =
            (int64_t)(to.x - at.x) * (to.x - at.x) + (int64_t)(to.y - at.y) * (to.y - at.y);
        *goal = square < least ? goals->items[i] : *goal;
        least = MIN(least, square);
    }
    return least;
}

static bool list_nearest(maze_search *search, const struct regions *regions) {
    const struct grid *grid = &search->space.grid;
    int64_t least = INT64_MAX;
    node_id goal = NO_NODE;
    for (maze_point at = {0, 0, 0}; at.y < grid->height; at.y++) {
        for (at.x = 0; at.x < grid->width; at.x++) {
            const int64_t square = square_to_nearest(search, &search->wanted_goals, at, &goal);
            if (square > least || !is_reached(search, regions, grid_node(grid, at)))
                continue;
            search->goals.count = square < least ? 0 : search->goals.count;
            least = square;
            if (!LIST_PUSH(&search->pool, &search->goals, grid_node(grid, at)))
                return false;
        }
    }
    return true;
}

bool aim_at_nearest(maze_search *search) {
    return with_regions(search, list_nearest);
}

void measure_gap(maze_search *search) {
    search->gap = sqrt((double)square_to_nearest(
        search, &search->goals, grid_point(&search->space.grid, path_end(search)), &search->aim));
}

static bool list_stranded(maze_search *search, const struct regions *regions) {
    const node_list *required = &search->maze->required;
    for (size_t i = 0; i < required->count; i++)
        if (!is_reached(search, regions, required->items[i]) &&
            !LIST_PUSH(&search->pool, &search->stranded, required->items[i]))
            return false;
    return true;
}

bool find_stranded(maze_search *search) {
    return with_regions(search, list_stranded);
}
