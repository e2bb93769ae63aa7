/* A robot may start nearer to a wall than its radius allows. With --nearest it first drives out to a cell
 * where it fits, by the shortest way on which it never gets nearer to the walls. The distance field finds the
 * nearest such cells, the real search starts from them, and the way out is then put before its path. */
#include "engine/search.h"
#include "model/bitmap.h"

struct escape {
    const maze *maze;
    struct space floor; /* the maze without the radius, and with every cell costing 1 */
    struct field field;
    int64_t *clearances; /* where the robot does not fit, the squared distance to the edge of a wall */
};

static bool note_clearances(void *context, int32_t y, const int64_t *squares) {
    const struct escape *escape = context;
    const maze *m = escape->maze;
    const node_id first = grid_node_xy(&m->grid, 0, y);
    for (uint32_t x = 0; x < (uint32_t)m->grid.width; x++)
        if (squares[x] && !grid_is_open(&m->grid, first + x))
            escape->clearances[first + x] = squares[x];
    return true;
}

static bool set_up_escape(struct escape *escape, maze_search *search, struct pool *pool) {
    const maze *m = search->maze;
    struct grid grid = m->drawn;
    grid.prices = NULL;
    grid.terrain = NULL;
    grid.cheapest = grid.dearest = 1;
    escape->maze = m;
    escape->clearances = pool_zeroed(pool, grid.nodes, sizeof *escape->clearances);
    return escape->clearances &&
           distance_transform_to_edges(&grid, m->grid.body.floor, pool, note_clearances, escape) &&
           grid_space_set_up(&escape->floor, &grid, search->options.rules.movement, &search->error);
}

static bool is_as_clear(const struct escape *escape, node_id cell, node_id than) {
    return grid_is_open(&escape->maze->grid, cell) || escape->clearances[cell] >= escape->clearances[than];
}

/* A robot that is already too near a wall must never get nearer to one, or it could squeeze through any
 * opening. A diagonal move also passes the two cells beside it. */
static bool keeps_clearance(const struct escape *escape, node_id from, way_id way) {
    const node_id *offsets = escape->floor.offsets;
    return is_as_clear(escape, from + offsets[way], from) &&
           (way < NORTH_EAST || (is_as_clear(escape, from + offsets[way % 4], from) &&
                                 is_as_clear(escape, from + offsets[(way + 1) % 4], from)));
}

/* Lists the nearest cells where the robot fits. Finding the first lowers the field's limit to that cell's
 * cost, so any further cell is equally near. */
static bool find_exits(struct escape *escape, struct pool *pool, struct node_set start, node_list *exits) {
    const maze *m = escape->maze;
    struct field *field = &escape->field;
    if (!field_begin(field, pool, &escape->floor, start,
                     (struct field_options){(double)INFINITY, .keeps_costs = true}))
        return false;
    for (struct entry entry; field_next(field, &entry) && entry.key <= field->options.limit;) {
        if (grid_is_open(&m->grid, entry.node)) {
            field->options.limit = entry.key;
            if (!LIST_PUSH(pool, exits, entry.node))
                return false;
            continue;
        }
        struct arcs arcs = arcs_of(&escape->floor, SHAPE_FLAT, entry.node, FORWARD);
        for (struct arc arc; arcs_next(&arcs, &arc);)
            if (keeps_clearance(escape, entry.node, arc.way))
                field_offer(field, arc.to, entry.key + arc.cost);
    }
    return !field->has_failed &&
           (exits->count || FAIL_AT(pool->error, NOWHERE,
                                    "from the start %s, nowhere can be reached where that --radius fits",
                                    point_text(m, point_of_node(m, start.items[0])).text));
}

/* Whether a BACKWARD arc into a node is the last move of a shortest way to that node. */
static bool is_on_shortest_way(const struct escape *escape, node_id node, struct arc arc) {
    const struct field *field = &escape->field;
    return field_has(field, arc.to) && keeps_clearance(escape, arc.to, arc.way) &&
           field_cost(field, arc.to) + arc.cost <= field_cost(field, node);
}

/* Follows the field back from an exit to the start. The field added the same lengths in the same order, so
 * the costs match exactly. */
static bool trace_way_out(const struct escape *escape, node_id exit, struct path *path) {
    const struct field *field = &escape->field;
    path_begin(path, &escape->floor, exit);
    while (field_cost(field, path->start) > 0) {
        struct arcs arcs = arcs_of(&escape->floor, SHAPE_FLAT, path->start, BACKWARD);
        struct arc arc = {NO_NODE, 0, 0};
        while (arcs_next(&arcs, &arc) && !is_on_shortest_way(escape, path->start, arc))
            continue;
        if (!path_push(path, arc.way))
            return false;
        path->start = arc.to;
    }
    path_reverse_from(path, 0);
    return true;
}

/* All the exits become starts, since they may lie in different regions and only some may lead to a goal. */
static bool drive_out(maze_search *search, const struct problem *problem, struct pool *scratch,
                      struct result *result) {
    struct escape *escape = pool_zeroed(scratch, 1, sizeof *escape);
    node_list exits = {0};
    if (!escape || !set_up_escape(escape, search, scratch) ||
        !find_exits(escape, scratch, problem->starts, &exits) ||
        !solve_to_nearest(search, &(struct problem){problem->space, node_set_make(&exits), problem->goals},
                          result))
        return false;
    result->is_optimal = false; /* a longer way out might have given a cheaper path in all */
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

/* No smoothed line may pass so near a wall, so each cell where the way out turns is a waypoint. */
static bool prepend_waypoints(maze_search *search, struct result *result) {
    const struct path *way_out = &search->way_out;
    node_list waypoints = {0};
    for (struct path_walk walk = walk_of(way_out, &search->space);
         walk_next(&walk) && !walk_is_over(&walk);) {
        const size_t step = walk.visited - 1;
        const bool is_corner = step == 0 || path_way(way_out, step) != path_way(way_out, step - 1);
        if (is_corner && !LIST_PUSH(&search->pool, &waypoints, walk.node))
            return false;
    }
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
    /* --clearance prices only the cells where the robot fits, and only the last cell of the way out is one of
     * those. The other cells have the price that the file gave them. */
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
