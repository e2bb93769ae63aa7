/* --smooth: pulls a path straight, like a string. From each waypoint it looks for a far cell of the path that
 * a straight line reaches at no extra cost, and then drops the earlier waypoints that have become needless. A
 * line runs between the centres of two cells, and may not even touch a wall. */
#include "engine/search.h"

/* Straight lines. */

/* Follows a line from cell to cell. */
struct ray {
    int64_t across, down; /* how many cells the line crosses along each axis */
    int64_t x, y;         /* and how many it has crossed so far */
    way_id horizontal, vertical, diagonal;
};

static struct ray ray_between(const struct grid *grid, node_id from, node_id to) {
    const int32_t dx = grid_point(grid, to).x - grid_point(grid, from).x;
    const int32_t dy = grid_point(grid, to).y - grid_point(grid, from).y;
    return (struct ray){MAX(dx, -dx),           MAX(dy, -dy),           0, 0, dx > 0 ? EAST : WEST,
                        dy > 0 ? SOUTH : NORTH, diagonal_toward(dx, dy)};
}

/* Sets the move into the next cell, and the fraction of the line that lies before that cell. Returns false at
 * the end of the line. */
static bool ray_next(struct ray *ray, way_id *way, double *fraction) {
    if (ray->x == ray->across && ray->y == ray->down)
        return false;
    /* This is negative if the line next crosses a vertical side of a cell, and 0 if it crosses a corner. */
    const int64_t lead = (2 * ray->x + 1) * ray->down - (2 * ray->y + 1) * ray->across;
    *way = lead < 0 ? ray->horizontal : lead > 0 ? ray->vertical : ray->diagonal;
    *fraction =
        lead < 0 ? ((double)ray->x + 0.5) / (double)ray->across : ((double)ray->y + 0.5) / (double)ray->down;
    ray->x += lead <= 0;
    ray->y += lead >= 0;
    return true;
}

static bool can_step(const struct space *space, node_id node, way_id way) {
    return arcs_of(space, SHAPE_ANY, node, FORWARD).ways.mask >> way & 1;
}

/* A line through the corner of four cells touches them all, so both ways round must be open, whatever the
 * corner rule is. */
static bool can_step_diagonally(const struct space *space, node_id node, const struct ray *ray) {
    return can_step(space, node, ray->horizontal) &&
           can_step(space, space_step(space, node, ray->horizontal), ray->vertical) &&
           can_step(space, node, ray->vertical) &&
           can_step(space, space_step(space, node, ray->vertical), ray->horizontal);
}

/* The cost of a line, which is infinite if the line is blocked. Each part is charged at the price of the cell
 * that it crosses. A move pays for the cell that it enters and not the one that it leaves, so the part in the
 * first cell is charged at the price of the last. */
static double line_cost(const struct space *space, node_id from, node_id to) {
    struct ray ray = ray_between(&space->grid, from, to);
    double price = grid_price(&space->grid, to);
    double mean = price;
    double fraction = 0;
    node_id node = from;
    for (way_id way = 0; ray_next(&ray, &way, &fraction);) {
        if (!(way == ray.diagonal ? can_step_diagonally(space, node, &ray) : can_step(space, node, way)))
            return (double)INFINITY;
        node = space_step(space, node, way);
        mean += (grid_price(&space->grid, node) - price) * (1 - fraction);
        price = grid_price(&space->grid, node);
    }
    if (space->grid.body.radius > 0 &&
        !body_clears_line(&space->grid, grid_point(&space->grid, from), grid_point(&space->grid, to)))
        return (double)INFINITY;
    return mean * hypot((double)ray.across, (double)ray.down);
}

/* Choosing the waypoints. */

struct waypoint {
    node_id node;
    double cost; /* from the start */
};

struct smoother {
    const struct space *space;
    struct waypoint *cells; /* every cell of the path */
    struct waypoint *kept;  /* the waypoints so far */
    size_t cell_count, kept_count;
};

/* The cost of the line between two points, or infinity if that is more than the path now
 * costs between them. */
static double straight_cost(const struct smoother *smoother, struct waypoint from, struct waypoint to) {
    /* A line along a straight run of the path must not lose to that run by rounding. */
    const double rounding = 1e-12 * to.cost;
    const double cost = line_cost(smoother->space, from.node, to.node);
    return cost <= to.cost - from.cost + rounding ? cost : (double)INFINITY;
}

/* Finds a far cell of the path that a line can reach, by doubling the stride and then bisecting. The very
 * next cell always qualifies. */
static size_t look_ahead(const struct smoother *smoother, size_t from, double *cost) {
    const struct waypoint *cells = smoother->cells;
    size_t seen = from + 1;
    *cost = cells[seen].cost - cells[from].cost;
    for (size_t hidden = smoother->cell_count; seen + 1 < hidden;) {
        const size_t next =
            hidden == smoother->cell_count ? MIN(2 * seen - from, hidden - 1) : seen + (hidden - seen) / 2;
        const double direct = straight_cost(smoother, cells[from], cells[next]);
        if (isfinite(direct)) {
            seen = next;
            *cost = direct;
        } else {
            hidden = next;
        }
    }
    return seen;
}

static void pull(struct smoother *smoother) {
    struct waypoint *kept = smoother->kept;
    size_t count = 1;
    kept[0] = smoother->cells[0];
    for (size_t at = 0; at + 1 < smoother->cell_count; count++) {
        double cost = 0;
        at = look_ahead(smoother, at, &cost);
        struct waypoint stop = {smoother->cells[at].node, kept[count - 1].cost + cost};
        /* The waypoints before this one may now be needless. */
        for (; count > 1; count--) {
            const double direct = straight_cost(smoother, kept[count - 2], stop);
            if (!isfinite(direct))
                break;
            stop.cost = kept[count - 2].cost + direct;
        }
        kept[count] = stop;
    }
    smoother->kept_count = count;
}

/* Replaces the result's path with the cells that the lines cross. */
static bool take_waypoints(struct result *result, const struct smoother *smoother) {
    result->cost = fmin(result->cost, smoother->kept[smoother->kept_count - 1].cost);
    result->path.ways.count = 0;
    for (size_t i = 0; i < smoother->kept_count; i++) {
        struct ray ray =
            ray_between(&smoother->space->grid, smoother->kept[i ? i - 1 : 0].node, smoother->kept[i].node);
        double fraction = 0;
        for (way_id way = 0; ray_next(&ray, &way, &fraction);)
            if (!path_push(&result->path, way))
                return false;
        if (!LIST_PUSH(result->path.pool, &result->waypoints, smoother->kept[i].node))
            return false;
    }
    return true;
}

bool smooth_path(struct result *result) {
    const struct space *space = result->problem.space;
    assert(space_promises(space, IS_GRID) && !space->grid.layer);
    const size_t count = path_steps(&result->path) + 1;
    struct waypoint *stops = pool_zeroed(result->path.pool, count, 2 * sizeof *stops);
    if (!stops)
        return false;
    stops[0].node = result->path.start;
    for (size_t i = 1; i < count; i++) {
        const way_id way = path_way(&result->path, i - 1);
        const node_id node = space_step(space, stops[i - 1].node, way);
        stops[i] =
            (struct waypoint){node, stops[i - 1].cost + sqrt(axes_of(way)) * grid_price(&space->grid, node)};
    }
    struct smoother smoother = {space, stops, stops + count, count, 0};
    pull(&smoother);
    const bool taken = take_waypoints(result, &smoother);
    pool_release(result->path.pool, stops);
    return taken;
}
