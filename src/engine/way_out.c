#include "engine/way_out.h"

#include "engine/reach.h"
#include "model/grid_space.h"

/* The floor as it was drawn, where only the length of a move counts. */
static bool set_up_floor(struct space *floor, maze_search *search) {
    struct grid grid = search->maze->drawn;
    grid.prices = NULL;
    grid.terrain = NULL;
    grid.cheapest = grid.dearest = 1;
    return grid_space_set_up(floor, &grid, search->options.rules.movement, &search->error);
}

/* Lists the nearest cells where it fits. */
static bool find_exits(struct flood *flood, struct pool *pool, const struct space *floor, const maze *m,
                       struct node_set start, node_list *exits) {
    flood->keeps_costs = true;
    if (!flood_begin(flood, pool, floor, start, (double)INFINITY))
        return false;
    for (struct entry entry; flood_next(flood, &entry) && entry.key <= flood->limit;) {
        if (!grid_is_open(&m->grid, entry.node)) {
            flood_spread(flood, entry);
            continue;
        }
        flood->limit = entry.key;
        if (!LIST_PUSH(pool, exits, entry.node))
            return false;
    }
    return !flood->has_failed &&
           (exits->count || FAIL_AT(pool->error, NOWHERE,
                                    "from the start %s, nowhere can be reached where that --radius fits",
                                    point_text(m, point_of_node(m, start.items[0])).text));
}

static bool trace_way_out(const struct flood *flood, node_id exit, struct path *path) {
    path_begin(path, flood->space, exit);
    while (flood_cost(flood, path->start) > 0) {
        struct arcs arcs = arcs_of(flood->space, SHAPE_ANY, path->start, BACKWARD);
        struct arc arc = {NO_NODE, 0, 0};
        while (arcs_next(&arcs, &arc) &&
               !(flood_has(flood, arc.to) &&
                 flood_cost(flood, arc.to) + arc.cost <= with_rounding(flood_cost(flood, path->start))))
            continue;
        if (!path_push(path, arc.way))
            return false;
        path->start = arc.to;
    }
    path_reverse_from(path, 0);
    return true;
}

/* The exits may lie in different regions, and one that leads to a goal is best. */
static bool drive_out(maze_search *search, const struct problem *problem, struct pool *scratch,
                      struct result *result) {
    struct space *floor = pool_zeroed(scratch, 1, sizeof *floor);
    struct flood *flood = pool_zeroed(scratch, 1, sizeof *flood);
    node_list exits = {0};
    if (!floor || !flood || !set_up_floor(floor, search) ||
        !find_exits(flood, scratch, floor, search->maze, problem->starts, &exits) ||
        !solve_to_nearest(search, &(struct problem){problem->space, node_set_make(&exits), problem->goals},
                          result))
        return false;
    result->is_optimal = false; /* a longer way out might have made a cheaper whole */
    if (result_has_path(result))
        return trace_way_out(flood, result->path.start, &search->way_out);
    result->path.start = problem->starts.items[0];
    return true;
}

bool solve_by_way_out(maze_search *search, const struct problem *problem, struct result *result) {
    struct pool scratch = {.error = &search->error};
    const bool succeeded = drive_out(search, problem, &scratch, result);
    pool_release_all(&scratch);
    return succeeded;
}

/* Each cell where it turns is a waypoint, since no straight line may pass so near a wall. */
static bool prepend_waypoints(maze_search *search, struct result *result) {
    const struct path *way_out = &search->way_out;
    node_list waypoints = {0};
    for (struct walk walk = walk_of(way_out, &search->space); walk_next(&walk) && !walk_is_over(&walk);)
        if ((walk.visited == 1 ||
             path_way(way_out, walk.visited - 1) != path_way(way_out, walk.visited - 2)) &&
            !LIST_PUSH(&search->pool, &waypoints, walk.node))
            return false;
    result->steps_out = waypoints.count;
    if (!node_list_append(&search->pool, &waypoints, result->waypoints.items, result->waypoints.count))
        return false;
    pool_release(&search->pool, result->waypoints.items);
    result->waypoints = waypoints;
    return true;
}

bool prepend_way_out(maze_search *search, struct result *result) {
    const maze *m = search->maze;
    struct path *path = &search->way_out;
    /* Clearance gives no price to a cell that it does not fit in. */
    for (struct walk walk = walk_of(path, &search->space); walk_next(&walk);)
        if (walk.visited > 1)
            result->cost += sqrt(axes_of(path_way(path, walk.visited - 2))) *
                            grid_price(walk_is_over(&walk) ? &m->grid : &m->drawn, walk.node);
    result->steps_out = path_steps(path);
    if ((result->waypoints.count && !prepend_waypoints(search, result)) || !path_append(path, &result->path))
        return false;
    const struct path rest = result->path;
    result->path = *path;
    *path = rest;
    return true;
}
