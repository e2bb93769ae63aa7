#include "engine/smooth.h"

#include "model/grid.h"

#include <math.h>

/* Follows a line from cell to cell. */
struct ray {
    int64_t across, down; /* cells to go in all */
    int64_t x, y;         /* and gone so far */
    way_id horizontal, vertical, diagonal;
};

static struct ray ray_between(const struct grid *grid, node_id from, node_id to) {
    const int32_t dx = grid_point(grid, to).x - grid_point(grid, from).x;
    const int32_t dy = grid_point(grid, to).y - grid_point(grid, from).y;
    return (struct ray){MAX(dx, -dx),           MAX(dy, -dy),           0, 0, dx > 0 ? EAST : WEST,
                        dy > 0 ? SOUTH : NORTH, diagonal_toward(dx, dy)};
}

/* The way into the next cell, and how far along the line that is entered, from 0 to 1. */
static bool ray_next(struct ray *ray, way_id *way, double *share) {
    if (ray->x == ray->across && ray->y == ray->down)
        return false;
    const int64_t lead = (2 * ray->x + 1) * ray->down - (2 * ray->y + 1) * ray->across;
    *way = lead < 0 ? ray->horizontal : lead > 0 ? ray->vertical : ray->diagonal;
    *share =
        lead < 0 ? ((double)ray->x + 0.5) / (double)ray->across : ((double)ray->y + 0.5) / (double)ray->down;
    ray->x += lead <= 0;
    ray->y += lead >= 0;
    return true;
}

static bool can_step(const struct space *space, node_id node, way_id way) {
    return arcs_of(space, SHAPE_ANY, node, FORWARD).ways.mask >> way & 1;
}

/* A line through a corner needs both ways round it, whatever the corner rule. */
static bool can_step_diagonally(const struct space *space, node_id node, const struct ray *ray) {
    return can_step(space, node, ray->horizontal) &&
           can_step(space, space_step(space, node, ray->horizontal), ray->vertical) &&
           can_step(space, node, ray->vertical) &&
           can_step(space, space_step(space, node, ray->vertical), ray->horizontal);
}

/* Each stretch is priced by the cell that it crosses, but the first by the last cell, since a move pays for
 * the cell that it enters. It is infinite if the line is not clear. */
static double line_cost(const struct space *space, node_id from, node_id to) {
    struct ray ray = ray_between(&space->grid, from, to);
    double price = grid_price(&space->grid, to);
    double mean = price;
    double share = 0;
    node_id node = from;
    for (way_id way = 0; ray_next(&ray, &way, &share);) {
        if (!(way == ray.diagonal ? can_step_diagonally(space, node, &ray) : can_step(space, node, way)))
            return (double)INFINITY;
        node = space_step(space, node, way);
        mean += (grid_price(&space->grid, node) - price) * (1 - share);
        price = grid_price(&space->grid, node);
    }
    if (space->grid.footprint.radius > 0 &&
        !footprint_clears_line(&space->grid, grid_point(&space->grid, from), grid_point(&space->grid, to)))
        return (double)INFINITY;
    return mean * hypot((double)ray.across, (double)ray.down);
}

struct stop {
    node_id node;
    double cost; /* from the start */
};

struct pulling {
    const struct space *space;
    struct stop *cells, *kept;
    size_t cell_count, kept_count;
};

/* The cost of going straight, if that is no more than the cost between them now; otherwise infinite. */
static double straight_cost(const struct pulling *pulling, struct stop from, struct stop to) {
    const double rounding = 1e-12 * to.cost;
    const double cost = line_cost(pulling->space, from.node, to.node);
    return cost <= to.cost - from.cost + rounding ? cost : (double)INFINITY;
}

/* A far cell that is in sight, found by doubling and then halving. The next cell always counts as one. */
static size_t look_ahead(const struct pulling *pulling, size_t from, double *cost) {
    const struct stop *cells = pulling->cells;
    size_t seen = from + 1;
    *cost = cells[seen].cost - cells[from].cost;
    for (size_t hidden = pulling->cell_count; seen + 1 < hidden;) {
        const size_t next =
            hidden == pulling->cell_count ? MIN(2 * seen - from, hidden - 1) : seen + (hidden - seen) / 2;
        const double direct = straight_cost(pulling, cells[from], cells[next]);
        if (isfinite(direct)) {
            seen = next;
            *cost = direct;
        } else {
            hidden = next;
        }
    }
    return seen;
}

static void pull(struct pulling *pulling) {
    struct stop *kept = pulling->kept;
    size_t count = 1;
    kept[0] = pulling->cells[0];
    for (size_t at = 0; at + 1 < pulling->cell_count; count++) {
        double cost = 0;
        at = look_ahead(pulling, at, &cost);
        struct stop stop = {pulling->cells[at].node, kept[count - 1].cost + cost};
        /* The waypoints before this one may now be needless. */
        for (; count > 1; count--) {
            const double direct = straight_cost(pulling, kept[count - 2], stop);
            if (!isfinite(direct))
                break;
            stop.cost = kept[count - 2].cost + direct;
        }
        kept[count] = stop;
    }
    pulling->kept_count = count;
}

static bool take_waypoints(struct result *result, const struct pulling *pulling) {
    result->cost = fmin(result->cost, pulling->kept[pulling->kept_count - 1].cost);
    result->path.ways.count = 0;
    for (size_t i = 0; i < pulling->kept_count; i++) {
        struct ray ray =
            ray_between(&pulling->space->grid, pulling->kept[i ? i - 1 : 0].node, pulling->kept[i].node);
        double share = 0;
        for (way_id way = 0; ray_next(&ray, &way, &share);)
            if (!path_push(&result->path, way))
                return false;
        if (!LIST_PUSH(result->path.pool, &result->waypoints, pulling->kept[i].node))
            return false;
    }
    return true;
}

bool smooth_path(struct result *result) {
    const struct space *space = result->problem.space;
    assert(space_promises(space, IS_GRID) && !space->grid.layer);
    const size_t count = path_steps(&result->path) + 1;
    struct stop *stops = pool_zeroed(result->path.pool, count, 2 * sizeof *stops);
    if (!stops)
        return false;
    stops[0].node = result->path.start;
    for (size_t i = 1; i < count; i++) {
        const way_id way = path_way(&result->path, i - 1);
        const node_id node = space_step(space, stops[i - 1].node, way);
        stops[i] =
            (struct stop){node, stops[i - 1].cost + sqrt(axes_of(way)) * grid_price(&space->grid, node)};
    }
    struct pulling pulling = {space, stops, stops + count, count, 0};
    pull(&pulling);
    const bool taken = take_waypoints(result, &pulling);
    pool_release(result->path.pool, stops);
    return taken;
}
