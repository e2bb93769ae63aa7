#include "engine/way_out.h"

#include "engine/reach.h"
#include "model/bitmap.h"
#include "model/space.h"

struct escape {
    const maze *maze;
    struct space floor; /* as it was drawn, where only the length of a move counts */
    struct flood flood;
    int64_t *rooms; /* for each cell where the body does not fit, what distance_transform_to_edges gives */
};

static bool note_rooms(void *context, int32_t y, const int64_t *squares) {
    const struct escape *escape = context;
    const maze *m = escape->maze;
    const node_id first = grid_node_xy(&m->grid, 0, y);
    for (uint32_t x = 0; x < (uint32_t)m->grid.width; x++)
        if (squares[x] && !grid_is_open(&m->grid, first + x))
            escape->rooms[first + x] = squares[x];
    return true;
}

static bool set_up_escape(struct escape *escape, maze_search *search, struct pool *pool) {
    const maze *m = search->maze;
    struct grid grid = m->drawn;
    grid.prices = NULL;
    grid.terrain = NULL;
    grid.cheapest = grid.dearest = 1;
    escape->maze = m;
    escape->flood.keeps_costs = true;
    escape->rooms = pool_zeroed(pool, grid.nodes, sizeof *escape->rooms);
    return escape->rooms &&
           distance_transform_to_edges(&grid, m->grid.footprint.floor, pool, note_rooms, escape) &&
           grid_space_set_up(&escape->floor, &grid, search->options.rules.movement, &search->error);
}

static bool is_as_roomy(const struct escape *escape, node_id cell, node_id than) {
    return grid_is_open(&escape->maze->grid, cell) || escape->rooms[cell] >= escape->rooms[than];
}

/* A body that is already too near a wall must never get nearer to one, or it could squeeze through any gap.
 */
static bool loses_no_room(const struct escape *escape, node_id from, way_id way) {
    const node_id *offsets = escape->floor.offsets;
    return is_as_roomy(escape, from + offsets[way], from) &&
           (way < NORTH_EAST || (is_as_roomy(escape, from + offsets[way % 4], from) &&
                                 is_as_roomy(escape, from + offsets[(way + 1) % 4], from)));
}

/* Lists the nearest cells where it fits. */
static bool find_exits(struct escape *escape, struct pool *pool, struct node_set start, node_list *exits) {
    const maze *m = escape->maze;
    struct flood *flood = &escape->flood;
    if (!flood_begin(flood, pool, &escape->floor, start, (double)INFINITY))
        return false;
    for (struct entry entry; flood_next(flood, &entry) && entry.key <= flood->limit;) {
        if (grid_is_open(&m->grid, entry.node)) {
            flood->limit = entry.key;
            if (!LIST_PUSH(pool, exits, entry.node))
                return false;
            continue;
        }
        struct arcs arcs = arcs_of(flood->space, SHAPE_FLAT, entry.node, FORWARD);
        for (struct arc arc; arcs_next(&arcs, &arc);)
            if (loses_no_room(escape, entry.node, arc.way))
                flood_offer(flood, arc.to, entry.key + arc.cost);
    }
    return !flood->has_failed &&
           (exits->count || FAIL_AT(pool->error, NOWHERE,
                                    "from the start %s, nowhere can be reached where that --radius fits",
                                    point_text(m, point_of_node(m, start.items[0])).text));
}

/* The flood added the same lengths in the same order, so the costs match exactly. */
static bool trace_way_out(const struct escape *escape, node_id exit, struct path *path) {
    const struct flood *flood = &escape->flood;
    path_begin(path, flood->space, exit);
    while (flood_cost(flood, path->start) > 0) {
        struct arcs arcs = arcs_of(flood->space, SHAPE_FLAT, path->start, BACKWARD);
        struct arc arc = {NO_NODE, 0, 0};
        while (arcs_next(&arcs, &arc) &&
               !(flood_has(flood, arc.to) && loses_no_room(escape, arc.to, arc.way) &&
                 flood_cost(flood, arc.to) + arc.cost <= flood_cost(flood, path->start)))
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
    struct escape *escape = pool_zeroed(scratch, 1, sizeof *escape);
    node_list exits = {0};
    if (!escape || !set_up_escape(escape, search, scratch) ||
        !find_exits(escape, scratch, problem->starts, &exits) ||
        !solve_to_nearest(search, &(struct problem){problem->space, node_set_make(&exits), problem->goals},
                          result))
        return false;
    result->is_optimal = false; /* a longer way out might have made a cheaper whole */
    if (result_has_path(result))
        return trace_way_out(escape, result->path.start, &search->way_out);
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
    for (struct path_walk walk = walk_of(way_out, &search->space); walk_next(&walk) && !walk_is_over(&walk);)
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
    for (struct path_walk walk = walk_of(path, &search->space); walk_next(&walk);)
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
