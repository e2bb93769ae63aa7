/* Fits a maze to an agent that is not a point. Its radius closes the cells near walls, which robotics
 * calls inflating the obstacles. Clearance makes such cells dearer. */
#include "model/bitmap.h"
#include "model/grid.h"
#include "read/reading.h"

#include <math.h>
#include <stdio.h>

enum { CACHED_PRICES = 1024, TERRAIN_SPACING = 101 /* a prime that spreads terrains over the cache */ };

/* The new price of an open cell that has `drawn_price` in the file, and lies at this squared distance from
 * a wall. */
struct cached_price {
    int64_t square; /* 0 in an unused entry, since only a wall is at that distance */
    double drawn_price, price;
    uint8_t terrain;
};

struct pricing {
    maze *maze;
    double clearance;
    /* Indexed by a hash of the distance and the terrain, since most cells are like some other. */
    struct cached_price *cache;
};

/* Gives each node a price of its own, once the grid has more prices than a byte of terrain can tell apart. */
static bool price_each_node(maze *m) {
    const struct grid before = m->grid;
    if (!grid_price_each_node(&m->grid, &m->pool))
        return false;
    pool_release(&m->pool, before.terrain);
    pool_release(&m->pool, before.prices);
    return true;
}

/* Completes an entry whose square and drawn price are set, and adds its price to the grid's table. */
static bool compute_price(const struct pricing *pricing, struct cached_price *cached) {
    struct grid *grid = &pricing->maze->grid;
    const double square = cached->square == NO_WALL ? (double)INFINITY : (double)cached->square;
    cached->price = cached->drawn_price * (1 + pricing->clearance / sqrt(square));
    grid->cheapest = MIN(grid->cheapest, cached->price);
    grid->dearest = MAX(grid->dearest, cached->price);
    if (!grid->terrain)
        return true;
    size_t index = 0;
    while (index < grid->price_count && grid->prices[index] != cached->price)
        index++;
    if (index == MOST_PRICES)
        return price_each_node(pricing->maze);
    grid->prices[index] = cached->price;
    grid->price_count = MAX(grid->price_count, index + 1);
    cached->terrain = (uint8_t)index;
    return true;
}

/* Prices one row of the new grid, given each cell's squared distance to the nearest wall. */
static bool price_row(void *context, int32_t y, const int64_t *squares) {
    const struct pricing pricing = *(const struct pricing *)context;
    const struct grid drawn = pricing.maze->drawn;
    struct grid *grid = &pricing.maze->grid;
    const node_id first = grid_node_xy(&drawn, 0, y);
    for (uint32_t x = 0; x < (uint32_t)drawn.width; x++) {
        const node_id node = first + x;
        if (!grid_is_open(grid, node))
            continue;
        const double drawn_price = grid_price(&drawn, node);
        const uint64_t key =
            (uint64_t)squares[x] + (drawn.terrain ? (uint64_t)TERRAIN_SPACING * drawn.terrain[node] : 0);
        struct cached_price *cached = &pricing.cache[key % CACHED_PRICES];
        if (RARELY(cached->square != squares[x] || cached->drawn_price != drawn_price)) {
            *cached = (struct cached_price){.square = squares[x], .drawn_price = drawn_price};
            if (!compute_price(&pricing, cached))
                return false;
        }
        if (grid->terrain)
            grid->terrain[node] = cached->terrain;
        else
            grid->prices[node] = cached->price;
    }
    return true;
}

static bool apply_clearance(maze *m, double clearance, const uint8_t *floor, struct pool *scratch) {
    struct grid *grid = &m->grid;
    struct pricing pricing = {m, clearance, pool_zeroed(scratch, CACHED_PRICES, sizeof(struct cached_price))};
    grid->cheapest = m->drawn.dearest * (1 + clearance); /* an upper bound, for the cells to lower */
    grid->terrain = pool_zeroed(&m->pool, grid->nodes, 1);
    grid->prices = pool_zeroed(&m->pool, MOST_PRICES, sizeof *grid->prices);
    grid->price_count = 0;
    if (!pricing.cache || !grid->terrain || !grid->prices ||
        !distance_transform(grid, floor, scratch, price_row, &pricing))
        return false;
    grid->cheapest = MIN(grid->cheapest, grid->dearest);
    if (grid->terrain && grid->price_count == 0) /* no cell is open, but the walls need a price to index */
        grid->prices[grid->price_count++] = grid->cheapest;
    return true;
}

/* Closes the cells of a row that the agent does not fit in. The squared distances are in half cells. */
static bool close_tight_cells(void *context, int32_t y, const int64_t *squares) {
    const struct grid grid = *(const struct grid *)context;
    const node_id first = grid_node_xy(&grid, 0, y);
    for (uint32_t x = 0; x < (uint32_t)grid.width; x++)
        if (squares[x] != NO_WALL && !body_fits(&grid.body, (double)squares[x] / 4))
            clear_bit(grid.bits, first + x);
    return true;
}

static bool fit_to_agent(maze *m, const maze_reader *options, struct pool *scratch) {
    struct grid *grid = &m->grid;
    m->is_fitted = true;
    m->radius = options->radius / (m->world.in_metres ? m->world.resolution : 1);
    /* The margin cannot be entered, but it is not a wall to keep away from. */
    uint8_t *floor = grid->bits;
    if (m->margin && !grid_copy_bitmap(grid, &m->pool, &floor))
        return false;
    for (size_t i = 0; m->margin && i < grid->nodes / 8; i++)
        floor[i] |= m->margin[i];
    if (m->radius > 0) {
        grid->body = body_make(m->radius, floor);
        if (!grid_copy_bitmap(grid, &m->pool, &grid->bits) ||
            !distance_transform_to_edges(grid, floor, scratch, close_tight_cells, grid))
            return false;
    }
    return options->clearance == 0 || apply_clearance(m, options->clearance, floor, scratch);
}

/* Refuses a radius that seems to be in metres on a map that is read in cells. No robot is smaller than a
 * cell of its map, and such a radius would send it through any opening. */
static bool check_unit(const struct reading *reading) {
    const struct world *world = &reading->maze->world;
    const double radius = reading->options->radius;
    if (radius == 0 || radius >= 1 || world->in_metres || world->resolution == 0 || world->resolution == 1)
        return true;
    char in_cells[80] = "";
    if (radius / world->resolution >= 1)
        snprintf(in_cells, sizeof in_cells, "give --radius=%.13g, which is that in cells, or ",
                 radius / world->resolution);
    return FAIL(reading->error, MAZE_BAD_OPTION,
                "--radius=%g is less than a cell, so it looks like metres; %sadd --world and give the points "
                "in metres too",
                radius, in_cells);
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
    if (m->start != NO_NODE && !locate_end(m, "start", point_of_node(m, m->start), &m->start, &misfit)) {
        m->no_ends = m->no_ends.status == MAZE_OK ? misfit : m->no_ends;
        m->blocked_start = m->start;
        m->start = NO_NODE;
    }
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
    return check_unit(reading) && fit_to_agent(m, options, &reading->scratch) &&
           (!m->twin || fit_to_agent(m->twin, options, &reading->scratch)) && set_aside_closed_ends(m);
}
