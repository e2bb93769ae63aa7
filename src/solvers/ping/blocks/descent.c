#include "solvers/ping/blocks/descent.h"

struct descent {
    const struct flooder *flooder;
    enum side side;
    maze_point at;
    double cost;
    way_id way; /* of the last step, which is the likeliest for the next */
};

static bool is_in_block(int32_t x, int32_t y) {
    return x >= 0 && x < BLOCK_SIDE && y >= 0 && y < BLOCK_SIDE;
}

/* Whether the wave can have come from that neighbour of the cell x,y. The sum is the sweep's own, to the bit.
 */
static bool is_downhill(const struct descent *descent, int32_t x, int32_t y, way_id way) {
    const struct block *block = descent->flooder->block;
    const int32_t to_x = x + MOVES[way].dx;
    const int32_t to_y = y + MOVES[way].dy;
    if (!is_in_block(to_x, to_y))
        return false;
    const struct move_lengths lengths = descent->flooder->rules.lengths;
    const double price =
        descent->side == START_SIDE ? block->prices[BY_ROWS][y].at[x] : block->prices[BY_ROWS][to_y].at[to_x];
    return block->costs[BY_ROWS][to_y].at[to_x] +
               price * (way <= WEST ? lengths.straight : lengths.diagonal) <=
           descent->cost;
}

/* Goes downhill for as long as the flooded block has a way. The path has room for every cell of it. */
static void descend_in_block(struct descent *descent, maze_point corner, struct path *path) {
    const struct space *space = descent->flooder->space;
    while (descent->cost > 0) {
        const int32_t x = descent->at.x - corner.x;
        const int32_t y = descent->at.y - corner.y;
        uint32_t ways = flat_ways(space, grid_node(&space->grid, descent->at)).mask;
        if (!(ways >> descent->way & 1) || !is_downhill(descent, x, y, descent->way)) {
            while (ways && !is_downhill(descent, x, y, lowest_bit(ways)))
                ways &= ways - 1;
            if (!ways)
                return;
            descent->way = lowest_bit(ways);
        }
        const struct move move = MOVES[descent->way];
        descent->at = (maze_point){descent->at.x + move.dx, descent->at.y + move.dy, 0};
        descent->cost = descent->flooder->block->costs[BY_ROWS][y + move.dy].at[x + move.dx];
        assert(path->ways.count < path->ways.capacity);
        path->ways.items[path->ways.count++] =
            (uint8_t)(descent->side == START_SIDE ? opposite(descent->way) : descent->way);
    }
}

/* The blocks that hold a cell: up to four, if it is a corner. Returns how many. */
static size_t blocks_around(const struct edge_store *store, maze_point at, block_id blocks[4]) {
    size_t count = 0;
    const uint32_t last_row = MIN((uint32_t)at.y / BLOCK_PITCH, store->rows - 1);
    const uint32_t last_column = MIN((uint32_t)at.x / BLOCK_PITCH, store->columns - 1);
    for (uint32_t row = (uint32_t)MAX(at.y - 1, 0) / BLOCK_PITCH; row <= last_row; row++)
        for (uint32_t column = (uint32_t)MAX(at.x - 1, 0) / BLOCK_PITCH; column <= last_column; column++)
            blocks[count++] = block_at(store, column, row);
    return count;
}

bool descend(struct flooder *flooder, const struct edge_store *store, enum side side, maze_point at,
             double cost, struct path *path) {
    const size_t first = path_steps(path);
    struct descent descent = {flooder, side, at, cost, NORTH};
    block_id last = UINT32_MAX;
    while (descent.cost > 0) {
        if (!LIST_RESERVE(path->pool, &path->ways, path->ways.count + (size_t)BLOCK_SIDE * BLOCK_SIDE))
            return false;
        /* One of these gave the cell its cost, and its edges have only become cheaper since. */
        block_id blocks[4];
        const size_t count = blocks_around(store, descent.at, blocks);
        const size_t steps = path_steps(path);
        for (size_t i = 0; i < count && path_steps(path) == steps; i++) {
            if (blocks[i] == last || !find_record(store, blocks[i])->reached)
                continue;
            recall_block(flooder, store, side, blocks[i]);
            descend_in_block(&descent, block_corner(store, blocks[i]), path);
            if (path_steps(path) > steps)
                last = blocks[i];
        }
        assert(path_steps(path) > steps);
    }
    if (side == START_SIDE) {
        path_reverse_from(path, first);
        path->start = grid_node(&flooder->space->grid, descent.at);
    }
    return true;
}
