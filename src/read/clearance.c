#include "read/clearance.h"

#include "model/distance.h"

#include <math.h>

struct fitting {
    maze *maze;
    double clearance;
};

/* Fills one row of the new grid, given each cell's squared distance to the nearest wall. */
static void fit_row(void *context, int32_t y, const int64_t *squares) {
    const struct fitting *fitting = context;
    const struct grid *drawn = &fitting->maze->drawn;
    struct grid *grid = &fitting->maze->grid;
    for (int32_t x = 0; x < grid->width; x++) {
        const node_id node = grid_node_xy(grid, x, y);
        const double square = squares[x] == NO_WALL ? (double)INFINITY : (double)squares[x];
        if (!grid_is_open(drawn, node) || !is_beyond_radius(fitting->maze, square))
            continue;
        set_bit(grid->bits, node);
        if (fitting->clearance > 0) {
            const double price = grid_price(drawn, node) * (1 + fitting->clearance / sqrt(square));
            grid->prices[node] = price;
            grid->cheapest = MIN(grid->cheapest, price);
            grid->dearest = MAX(grid->dearest, price);
        }
    }
}

/* An end that the radius has closed is no fault of the file, so the reading succeeds. The maze keeps the
 * reason for whoever tries to solve it. */
static bool set_aside_closed_ends(maze *m) {
    maze_message misfit = {0};
    size_t kept = 0;
    for (size_t i = 0; i < m->goals.count; i++) {
        node_id goal = m->goals.items[i];
        if (locate_end(m, "goal", point_of_node(m, goal), &goal, &misfit))
            m->goals.items[kept++] = goal;
        else if (!LIST_PUSH(&m->pool, &m->blocked_goals, goal))
            return false;
    }
    m->goals.count = kept;
    if (misfit.status != MAZE_OK && !kept)
        m->blocked_goal_reason = misfit;
    if (m->start != NO_NODE && !locate_end(m, "start", point_of_node(m, m->start), &m->start, &m->no_ends))
        m->start = NO_NODE;
    return true;
}

bool apply_radius_and_clearance(struct reading *reading) {
    const maze_reader *options = reading->options;
    maze *m = reading->maze;
    struct grid *grid = &m->grid;
    m->drawn = *grid;
    if (options->radius == 0 && options->clearance == 0)
        return true;
    if (m->graph || grid->layer || grid->east)
        return FAIL(reading->error, MAZE_BAD_OPTION, "--%s needs a flat grid whose walls are cells",
                    options->radius > 0 ? "radius" : "clearance");
    m->radius = options->radius / (m->world.in_metres ? m->world.resolution : 1);
    uint8_t *open = grid_new_bitmap(grid, &reading->scratch);
    if (!open)
        return false;
    grid->bits = grid_new_bitmap(grid, &m->pool);
    if (!grid->bits)
        return false;
    /* The margin cannot be entered, but it is not a wall to keep away from. */
    for (size_t i = 0; i < grid->nodes / 8; i++)
        open[i] = m->drawn.bits[i] | (m->margin ? m->margin[i] : 0);
    if (options->clearance > 0) {
        grid->terrain = NULL;
        grid->cheapest =
            m->drawn.dearest * (1 + options->clearance); /* an upper bound, for fit_row to lower */
        grid->prices = pool_zeroed(&m->pool, grid->nodes, sizeof *grid->prices);
        if (!grid->prices)
            return false;
    }
    if (!measure_distances(grid, open, &reading->scratch, fit_row, &(struct fitting){m, options->clearance}))
        return false;
    grid->cheapest = MIN(grid->cheapest, grid->dearest);
    return set_aside_closed_ends(m);
}
