/* Changes single cells of a maze. An edit first allocates all that it needs, so that a failed edit
 * changes no cell. */
#include "base/kernels/kernels.h"
#include "maze/maze.h"

#include <math.h>

struct editing {
    struct grid unedited; /* keeps the thin walls, which a cell gets back when it is opened again */
    bool has_own_prices;  /* until this is set, the terrain may be shared with the sheet's cells */
    /* How many open cells have each price, while the grid has terrain. The counts let an unused price make
     * room for a new one, and let a maze that has one price again be solved as fast as before. */
    size_t uses[MOST_PRICES];
};

const maze_message *maze_error(const maze *m) {
    return &m->error;
}

static bool begin_editing(maze *m) {
    struct editing *editing = pool_zeroed(&m->pool, 1, sizeof *editing);
    if (!editing)
        return false;
    editing->unedited = m->grid;
    editing->has_own_prices = m->grid.prices && !m->grid.terrain;
    if (!grid_copy_bitmap(&m->grid, &m->pool, &editing->unedited.east) ||
        !grid_copy_bitmap(&m->grid, &m->pool, &editing->unedited.south))
        return false;
    m->editing = editing;
    return true;
}

/* Gives the grid a terrain and a table of prices that edits may change. */
static bool own_prices(maze *m) {
    struct grid *grid = &m->grid;
    size_t *uses = m->editing->uses;
    uint8_t *terrain = pool_zeroed(&m->pool, grid->nodes, 1);
    double *prices = pool_zeroed(&m->pool, MOST_PRICES, sizeof *prices);
    if (!terrain || !prices)
        return false;
    if (grid->terrain) {
        memcpy(terrain, grid->terrain, grid->nodes);
        memcpy(prices, grid->prices, grid->price_count * sizeof *prices);
        for (node_id node = 0; node < grid->nodes; node++)
            uses[terrain[node]] += grid_is_open(grid, node);
    } else {
        prices[0] = 1;
        uses[0] = (size_t)machine_kernels()->count(grid->bits, grid->nodes / 64 + 1);
        grid->price_count = 1;
    }
    grid->terrain = terrain;
    grid->prices = prices;
    m->editing->has_own_prices = true;
    return true;
}

/* The index that already has that price in the table, or else a free index, or else MOST_PRICES. */
static size_t terrain_for(const maze *m, double price) {
    size_t unused = m->grid.price_count;
    for (size_t i = m->grid.price_count; i--;) {
        if (m->editing->uses[i] && m->grid.prices[i] == price)
            return i;
        unused = m->editing->uses[i] ? unused : i;
    }
    return unused;
}

/* Works out the cheapest and dearest prices that are still in use. */
static void bound_prices(const maze *m, struct grid *grid) {
    const size_t *uses = m->editing->uses;
    grid->cheapest = MOST_COST;
    grid->dearest = 0;
    for (size_t i = 0; i < grid->price_count; i++) {
        grid->cheapest = uses[i] ? MIN(grid->cheapest, grid->prices[i]) : grid->cheapest;
        grid->dearest = uses[i] ? MAX(grid->dearest, grid->prices[i]) : grid->dearest;
    }
    if (grid->dearest == 0) /* the maze is all wall */
        grid->cheapest = grid->dearest = 1;
    /* A wall may still have an unused index as its terrain, and vector code looks up the prices of walls too,
     * so those prices must stay within the bounds. */
    for (size_t i = 0; i < grid->price_count; i++)
        grid->prices[i] = uses[i] ? grid->prices[i] : grid->cheapest;
}

/* Makes every allocation that setting this price needs, without changing any cell. A price of 0 is a wall. */
static bool make_room_for(maze *m, double price) {
    const bool needs_prices = m->grid.prices || (price != 0 && price != 1);
    if (!m->editing && !begin_editing(m))
        return false;
    if (needs_prices && !m->editing->has_own_prices && !own_prices(m))
        return false;
    const bool needs_terrain = price != 0 && m->grid.prices && m->grid.terrain;
    const bool is_table_full = needs_terrain && terrain_for(m, price) == MOST_PRICES;
    return !is_table_full || grid_price_each_node(&m->grid, &m->pool);
}

static void set_price(maze *m, node_id cell, double price) {
    struct grid *grid = &m->grid;
    if (!grid->prices)
        return;
    if (grid->terrain) {
        m->editing->uses[grid->terrain[cell]] -= grid_is_open(grid, cell);
        if (price != 0) {
            const size_t terrain = terrain_for(m, price);
            grid->terrain[cell] = (uint8_t)terrain;
            grid->prices[terrain] = price;
            grid->price_count = MAX(grid->price_count, terrain + 1);
            m->editing->uses[terrain]++;
        }
        bound_prices(m, grid);
    } else if (price != 0) {
        grid->prices[cell] = price;
        grid->cheapest = MIN(grid->cheapest, price);
        grid->dearest = MAX(grid->dearest, price);
    }
}

static bool is_among_cells(const node_list *cells, node_id cell) {
    for (size_t i = 0; i < cells->count; i++)
        if (cells->items[i] == cell)
            return true;
    return false;
}

static bool is_part_of_puzzle(const struct puzzle *puzzle, node_id cell) {
    return fixture_at(puzzle, cell) || is_among_cells(&puzzle->items, cell) ||
           is_among_cells(&puzzle->vias, cell);
}

static bool check_edit(maze *m, double cost) {
    if (m->graph || m->is_fitted)
        return FAIL(&m->error, MAZE_BAD_OPTION, "a cell cannot be set in %s",
                    m->graph ? "a graph"
                             : "a maze with --radius or --clearance, which would change its neighbours too");
    return cost == 0 || cost == (double)INFINITY || is_cost(cost) ||
           FAIL(&m->error, MAZE_BAD_OPTION, "a cell is set to a wall, or to a cost from %g to %g",
                1 / MOST_COST, MOST_COST);
}

static bool set_cell(maze *m, node_id cell, double cost) {
    const double price = isinf(cost) ? 0 : cost;
    const bool is_margin = m->margin && bit_at(m->margin, cell);
    const double old_price = grid_is_open(&m->grid, cell) ? grid_price(&m->grid, cell) : 0;
    if (price == old_price && !is_margin && !is_across_shore(m, cell))
        return true;
    if (price == 0 && is_part_of_puzzle(&m->puzzle, cell))
        return FAIL_AT(&m->error, NOWHERE, "%s is a part of the puzzle, and cannot be made a wall",
                       point_text(m, point_of_node(m, cell)).text);
    const bool has_room = make_room_for(m, price);
    if (has_room) {
        set_price(m, cell, price);
        grid_set_open(&m->grid, &m->editing->unedited, cell, price != 0);
        if (is_margin)
            clear_bit(m->margin, cell);
        m->edits++;
        if (m->twin) {
            clear_bit(m->twin->grid.bits, cell);
            m->twin->edits = m->edits;
        }
        m->differs_from_sheet = true;
    }
    m->drawn = m->grid;
    return has_room;
}

maze_status maze_set_cell(maze *m, maze_point at, double cost) {
    node_id cell = grid_contains(&m->grid, at) ? grid_node(&m->grid, at) : NO_NODE;
    return status_of(check_edit(m, cost) &&
                         (cell != NO_NODE || locate_end(m, "cell", at, &cell, &m->error)) &&
                         set_cell(m, cell, cost),
                     &m->error);
}

maze_status maze_set_cell_named(maze *m, const char *at, double cost) {
    node_id cell = NO_NODE;
    maze_message fault;
    if (!check_edit(m, cost))
        return m->error.status;
    /* locate_text fails for a wall too, but it still sets the cell, which is all that an edit needs. */
    if (!locate_text(m, "cell", at, &cell, &fault) && cell == NO_NODE)
        m->error = fault;
    return status_of(cell != NO_NODE && set_cell(m, cell, cost), &m->error);
}
