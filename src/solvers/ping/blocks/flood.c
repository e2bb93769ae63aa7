#include "solvers/ping/blocks/flood.h"

#include <math.h>

/* The ratio of these is within 2e-12 of the square root of 2. Being whole, they keep sums of whole prices
 * exact. */
static const struct move_lengths WITH_DIAGONALS = {470832, 665857};
static const struct move_lengths WITHOUT_DIAGONALS = {1, 2};

static enum price_kind price_kind_of(const struct space *space) {
    const struct grid *grid = &space->grid;
    if (space_promises(space, HAS_ONE_PRICE))
        return UNIT_PRICES;
    for (size_t i = 0; grid->terrain && i < grid->price_count; i++)
        if (grid->prices[i] != floor(grid->prices[i]))
            return ANY_PRICES;
    return grid->terrain ? WHOLE_PRICES : ANY_PRICES;
}

void flooder_set_up(struct flooder *flooder, const struct space *space, enum machine_level level) {
    assert(space_promises(space, IS_FLAT));
    const bool had_unit_prices = flooder->rules.price_kind == UNIT_PRICES;
    const bool has_unit_prices = space_promises(space, HAS_ONE_PRICE);
    flooder->space = space;
    flooder->kernels = block_kernels_at(level);
    flooder->block = (void *)(flooder->memory + (0 - (uintptr_t)flooder->memory) % 64);
    flooder->cheapest = has_unit_prices ? 1 : space->grid.cheapest;
    /* The corner rules are numbered by how many walls a diagonal may pass. */
    flooder->rules = (struct block_rules){.diagonals = space->diagonals,
                                          .walls_passed = (unsigned)space->movement.corners,
                                          .lengths = space->diagonals ? WITH_DIAGONALS : WITHOUT_DIAGONALS,
                                          .price_kind = price_kind_of(space),
                                          .dearest = has_unit_prices ? 1 : space->grid.dearest};
    for (size_t y = 0; y < BLOCK_SIDE && has_unit_prices && !had_unit_prices; y++)
        for (size_t x = 0; x < BLOCK_SIDE; x++)
            flooder->block->prices[BY_ROWS][y].at[x] = flooder->block->prices[BY_COLUMNS][y].at[x] = 1;
}

/* A block may overhang the grid, where it is wall. Past the end of a row it takes the prices of the next. */
static void load_cells(const struct flooder *flooder, maze_point corner) {
    const struct grid *grid = &flooder->space->grid;
    struct block *block = flooder->block;
    const node_id first = grid_node(grid, corner);
    const size_t rows = (size_t)MIN(grid->height - corner.y, BLOCK_SIDE);
    const uint64_t inside = low_bits((size_t)(grid->width - corner.x));
    const uint8_t *bits = grid->bits + first / 8;
    memset(block->open, 0, sizeof block->open);
    for (size_t y = 0; y < rows; y++)
        block->open[y] = (uint16_t)(load_word(bits + y * (grid->stride / 8)) >> first % 8 & inside);

    if (flooder->rules.price_kind == UNIT_PRICES)
        return;
    if (grid->terrain) {
        flooder->kernels->look_up_prices(block, grid->terrain + first, grid->stride, rows, grid->prices,
                                         grid->price_count);
        return;
    }
    for (size_t y = 0; y < rows; y++)
        memcpy(&block->prices[BY_ROWS][y], grid->prices + first + y * grid->stride,
               sizeof(struct edge_costs));
    flooder->kernels->transpose(block->prices[BY_ROWS], block->prices[BY_COLUMNS]);
}

void prefetch_block(const struct flooder *flooder, const struct edge_store *store, block_id block) {
    const struct grid *grid = &flooder->space->grid;
    const maze_point corner = block_corner(store, block);
    node_id node = grid_node(grid, corner);
    for (int32_t rows = MIN(grid->height - corner.y, BLOCK_SIDE); rows > 0; rows--, node += grid->stride) {
        PREFETCH(grid->bits + node / 8);
        if (grid->terrain)
            PREFETCH(grid->terrain + node + BLOCK_SIDE / 2);
    }
    for (enum square_edge edge = TOP_EDGE; edge < EDGE_COUNT; edge++) {
        const edge_handle handle = find_edge(store, block, edge);
        if (handle % 2 == 0) {
            PREFETCH(&store->packed.items[handle / 2].least);
            PREFETCH(&store->packed.items[handle / 2].above[BLOCK_SIDE - 1]);
        }
    }
}

unsigned flood_block(struct flooder *flooder, const struct edge_store *store, enum side side,
                     block_id block) {
    load_cells(flooder, block_corner(store, block));
    for (enum square_edge edge = TOP_EDGE; edge < EDGE_COUNT; edge++)
        load_edge(store, find_edge(store, block, edge), &flooder->edges[edge]);
    flooder->kernels->begin(flooder->block, flooder->edges);
    const struct block_ends ends = ends_in_block(store, block);
    for (size_t i = 0; i < ends.count; i++)
        flooder->block->costs[BY_ROWS][ends.items[i].y].at[ends.items[i].x] = 0;

    flooder->rules.is_backward = side == GOAL_SIDE;
    return flooder->kernels->relax(flooder->block, &flooder->rules);
}

void keep_inside(const struct flooder *flooder, struct edge_store *store, block_id block) {
    const uint32_t place = store->places.items[block];
    if (place < KEPT_INSIDES)
        memcpy(store->insides[place].rows, flooder->block->costs[BY_ROWS], sizeof store->insides[place]);
}

void recall_block(struct flooder *flooder, const struct edge_store *store, enum side side, block_id block) {
    const uint32_t place = store->places.items[block];
    assert(find_record(store, block)->reached);
    if (place >= KEPT_INSIDES) {
        flood_block(flooder, store, side, block);
        return;
    }
    load_cells(flooder, block_corner(store, block));
    memcpy(flooder->block->costs[BY_ROWS], store->insides[place].rows, sizeof store->insides[place]);
}
