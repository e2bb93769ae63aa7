/* Pulls a path straight. A line runs between the centres of two cells, and may not so much as touch a wall.
 */
#include "solvers/route/route.h"

/* Follows a line from cell to cell. */
struct ray {
    int64_t across, down; /* cells to go in all */
    int64_t x, y;         /* and gone so far */
    way_id level, upright, slant;
};

static struct ray ray_between(const struct grid *grid, node_id from, node_id to) {
    const int32_t dx = grid_point(grid, to).x - grid_point(grid, from).x;
    const int32_t dy = grid_point(grid, to).y - grid_point(grid, from).y;
    return (struct ray){MAX(dx, -dx),           MAX(dy, -dy),        0, 0, dx > 0 ? EAST : WEST,
                        dy > 0 ? SOUTH : NORTH, slant_toward(dx, dy)};
}

/* The way into the next cell, and how far along the line that is entered, from 0 to 1. */
static bool ray_next(struct ray *ray, way_id *way, double *share) {
    if (ray->x == ray->across && ray->y == ray->down)
        return false;
    const int64_t lead = (2 * ray->x + 1) * ray->down - (2 * ray->y + 1) * ray->across;
    *way = lead < 0 ? ray->level : lead > 0 ? ray->upright : ray->slant;
    *share =
        lead < 0 ? ((double)ray->x + 0.5) / (double)ray->across : ((double)ray->y + 0.5) / (double)ray->down;
    ray->x += lead <= 0;
    ray->y += lead >= 0;
    return true;
}

static bool can_step(const struct space *space, node_id node, way_id way) {
    const struct grid *grid = &space->grid;
    return grid->east ? open_sides(grid, node) >> way & 1 : grid_is_open(grid, node + space->offsets[way]);
}

static bool can_slant(const struct space *space, node_id node, const struct ray *ray) {
    return can_step(space, node, ray->level) &&
           can_step(space, node + space->offsets[ray->level], ray->upright) &&
           can_step(space, node, ray->upright) &&
           can_step(space, node + space->offsets[ray->upright], ray->level);
}

/* Tries each wall within the radius of the part of the line that is near its row. */
static bool has_room(const maze *m, maze_point from, maze_point to) {
    const double dx = to.x - from.x;
    const double dy = to.y - from.y;
    const int32_t last_row = (int32_t)fmin(MAX(from.y, to.y) + m->radius, m->grid.height - 1);
    for (int32_t y = (int32_t)fmax(MIN(from.y, to.y) - m->radius, 0); y <= last_row; y++) {
        const double a = from.x + dx * (dy == 0 ? 0 : fmin(fmax((y - m->radius - from.y) / dy, 0), 1));
        const double b = from.x + dx * (dy == 0 ? 1 : fmin(fmax((y + m->radius - from.y) / dy, 0), 1));
        const int32_t last = (int32_t)fmin(fmax(a, b) + m->radius + 1, m->grid.width - 1);
        for (int32_t x = (int32_t)fmax(fmin(a, b) - m->radius, 0); x <= last; x++) {
            if (looks_open(m, grid_node_xy(&m->grid, x, y)))
                continue;
            const double along =
                fmin(fmax(((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy), 0), 1);
            if (!is_clear_of_body(m, pow(from.x + along * dx - x, 2) + pow(from.y + along * dy - y, 2)))
                return false;
        }
    }
    return true;
}

/* Each stretch is priced by the cell that it crosses, but the first by the last cell, since a move pays for
 * the cell that it enters. It is infinite if the line is not clear. */
static double line_cost(const maze_search *search, node_id from, node_id to) {
    const struct space *space = &search->space;
    struct ray ray = ray_between(&space->grid, from, to);
    double price = grid_price(&space->grid, to);
    double mean = price;
    double share = 0;
    node_id node = from;
    for (way_id way = 0; ray_next(&ray, &way, &share);) {
        if (!(way == ray.slant ? can_slant(space, node, &ray) : can_step(space, node, way)))
            return (double)INFINITY;
        node += space->offsets[way];
        mean += (grid_price(&space->grid, node) - price) * (1 - share);
        price = grid_price(&space->grid, node);
    }
    if (search->maze->radius > 0 &&
        !has_room(search->maze, grid_point(&space->grid, from), grid_point(&space->grid, to)))
        return (double)INFINITY;
    return mean * hypot((double)ray.across, (double)ray.down);
}

struct stop {
    node_id node;
    double cost; /* from the start */
};

struct pulling {
    const maze_search *search;
    struct stop *cells, *kept;
    size_t cell_count, kept_count;
};

/* The cost of going straight, if that is no more than the cost between them now; otherwise infinite. */
static double short_cut(const struct pulling *pulling, struct stop from, struct stop to) {
    const double rounding = 1e-12 * to.cost;
    const double cost = line_cost(pulling->search, from.node, to.node);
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
        const double direct = short_cut(pulling, cells[from], cells[next]);
        *(isfinite(direct) ? &seen : &hidden) = next;
        *cost = isfinite(direct) ? direct : *cost;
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
        for (; count > 1 && isfinite(cost = short_cut(pulling, kept[count - 2], stop)); count--)
            stop.cost = kept[count - 2].cost + cost;
        kept[count] = stop;
    }
    pulling->kept_count = count;
}

static bool take_waypoints(maze_search *search, const struct pulling *pulling) {
    search->cost = fmin(search->cost, pulling->kept[pulling->kept_count - 1].cost);
    search->path.ways.count = 0;
    for (size_t i = 0; i < pulling->kept_count; i++) {
        struct ray ray =
            ray_between(&search->space.grid, pulling->kept[i ? i - 1 : 0].node, pulling->kept[i].node);
        double share = 0;
        for (way_id way = 0; ray_next(&ray, &way, &share);)
            if (!path_push(&search->path, way))
                return false;
        if (!LIST_PUSH(&search->pool, &search->waypoints, pulling->kept[i].node))
            return false;
    }
    return true;
}

bool smooth_path(maze_search *search) {
    const struct space *space = &search->space;
    const size_t count = path_steps(&search->path) + 1;
    struct stop *stops = pool_zeroed(&search->pool, count, 2 * sizeof *stops);
    if (!stops)
        return false;
    stops[0].node = search->path.start;
    for (size_t i = 1; i < count; i++) {
        const way_id way = path_way(&search->path, i - 1);
        const node_id node = stops[i - 1].node + space->offsets[way];
        stops[i] =
            (struct stop){node, stops[i - 1].cost + sqrt(axes_of(way)) * grid_price(&space->grid, node)};
    }
    struct pulling pulling = {search, stops, stops + count, count, 0};
    pull(&pulling);
    const bool taken = take_waypoints(search, &pulling);
    pool_release(&search->pool, stops);
    return taken;
}
