/* What happens within one block: how its edges and seeds are stored, how it is flooded, and how a path is
 * recovered through it. */
#include "solvers/ping/blocks.h"

/* ---- The store ---- */

static uint32_t blocks_to_cover(int32_t cells) {
    return (uint32_t)MAX((cells - 1 + BLOCK_PITCH - 1) / BLOCK_PITCH, 1);
}

/* A seed at a node, with no cost yet. A cell on a shared edge has its seeds in just one of the blocks. */
static struct seed place_seed(const struct edge_store *store, node_id node) {
    const maze_point at = grid_point(&innermost_space(store->space)->grid, inner_node(store->space, node));
    const uint32_t column = MIN((uint32_t)at.x / BLOCK_PITCH, store->columns - 1);
    const uint32_t row = MIN((uint32_t)at.y / BLOCK_PITCH, store->rows - 1);
    return (struct seed){.block = block_at(store, column, row),
                         .x = (uint8_t)((uint32_t)at.x - column * BLOCK_PITCH),
                         .y = (uint8_t)((uint32_t)at.y - row * BLOCK_PITCH),
                         .plane = (uint8_t)state_of(store->space, node)};
}

struct seed *find_seed(const struct edge_store *store, node_id node) {
    const struct seed place = place_seed(store, node);
    struct seed *seed = first_seed(store, place.block);
    while (seed && (seed->x != place.x || seed->y != place.y || seed->plane != place.plane))
        seed = next_seed(store, seed);
    return seed;
}

struct seed *add_seed(struct edge_store *store, node_id node, double cost) {
    struct seed seed = place_seed(store, node);
    if (!LIST_RESERVE(store->pool, &store->seeds, store->seeds.count + 1) ||
        !LIST_RESERVE(store->pool, &store->records, store->records.count + 1))
        return NULL;
    struct block_record *record = claim_record(store, seed.block);
    seed.cost = cost;
    seed.next = record->first_seed;
    record->first_seed = (uint32_t)store->seeds.count;
    store->seeds.items[store->seeds.count] = seed;
    return &store->seeds.items[store->seeds.count++];
}

bool edge_store_reset(struct edge_store *store, struct pool *pool, const struct flooder *flooder,
                      struct node_set ends) {
    const struct grid *grid = &flooder->cells->grid;
    for (size_t i = 1; i < store->records.count; i++)
        store->record_of.items[store->records.items[i].block] = 0;
    store->records.count = store->packed.count = store->wide.count = 0;
    store->seeds.count = 1;
    store->pool = pool;
    store->kernels = flooder->kernels;
    store->space = flooder->space;
    store->plane_bits = flooder->space->state_bits;
    store->columns = blocks_to_cover(grid->width);
    store->rows = blocks_to_cover(grid->height);

    if (!store->insides)
        store->insides = pool_alloc(pool, KEPT_INSIDES, sizeof *store->insides);
    if (!store->insides)
        return false;

    const struct block_record blank = {BLANK_EDGE, BLANK_EDGE, .key = (double)INFINITY};
    struct packed_costs unreached = {0};
    for (size_t i = 0; i < BLOCK_SIDE; i++)
        unreached.above[i] = INT32_MAX;
    if (!LIST_RESERVE_ZEROED(pool, &store->record_of, (size_t)block_at(store, 0, store->rows + 1)) ||
        !LIST_PUSH(pool, &store->records, blank) || !LIST_PUSH(pool, &store->packed, unreached))
        return false;
    for (size_t i = 0; i < ends.count; i++)
        if (!add_seed(store, ends.items[i], 0))
            return false;

    return true;
}

/* An edge that has once been wide stays wide. */
bool save_edge(struct edge_store *store, block_id block, enum square_edge edge,
               const struct edge_costs *costs) {
    struct block_record *owner = claim_record(store, edge_owner(store, block, edge));
    edge_handle *handle = is_vertical_edge(edge) ? &owner->left : &owner->top;
    if (is_wide(*handle)) {
        store->wide.items[*handle / 2] = *costs;
        return true;
    }
    if (!LIST_RESERVE(store->pool, &store->packed, store->packed.count + 1))
        return false;
    const size_t index = *handle == BLANK_EDGE ? store->packed.count : *handle / 2;
    const bool fits = store->kernels->pack(costs, &store->packed.items[index]);
    if (!fits) {
        *handle = (edge_handle)(2 * store->wide.count + 1);
        return LIST_PUSH(store->pool, &store->wide, *costs);
    }
    *handle = (edge_handle)(2 * index);
    store->packed.count = MAX(store->packed.count, index + 1);
    return true;
}

/* ---- Flooding one block ---- */

/* The lengths of a straight and a diagonal move. The ratio of the first pair is within 2e-12 of the square
 * root of 2. They are whole numbers, which keeps sums of whole prices exact. */
static const struct move_lengths WITH_DIAGONALS = {470832, 665857};
static const struct move_lengths WITHOUT_DIAGONALS = {1, 2};

static enum price_kind price_kind_of(const struct space *space) {
    const struct grid *grid = &innermost_space(space)->grid;
    if (space_promises(space, HAS_ONE_PRICE) || !grid->prices)
        return UNIT_PRICES;
    for (size_t i = 0; grid->terrain && i < grid->price_count; i++)
        if (grid->prices[i] != floor(grid->prices[i]))
            return ANY_PRICES;
    return grid->terrain && grid->dearest <= UINT8_MAX ? BYTE_PRICES : ANY_PRICES;
}

bool flooder_set_up(struct flooder *flooder, struct pool *pool, const struct space *space,
                    enum machine_level level) {
    assert(space_promises(space, IS_FLAT_BENEATH));
    const struct grid *grid = &innermost_space(space)->grid;
    const enum price_kind price_kind = price_kind_of(space);
    const struct move_lengths lengths = space->diagonals ? WITH_DIAGONALS : WITHOUT_DIAGONALS;
    if (heading_count(space) > flooder->room) {
        pool_release(pool, flooder->memory);
        flooder->room = 0;
        flooder->memory = pool_zeroed(pool, 1, heading_count(space) * sizeof(struct block) + BLOCK_ALIGNMENT);
        if (!flooder->memory)
            return false;
        flooder->room = heading_count(space);
        flooder->block = (void *)(flooder->memory + (0 - (uintptr_t)flooder->memory) % BLOCK_ALIGNMENT);
        flooder->holds_unit_prices = false;
    }
    flooder->space = space;
    flooder->cells = innermost_space(space);
    flooder->planes = heading_count(space);
    flooder->kernels = block_kernels_at(level);
    flooder->integers =
        price_kind != ANY_PRICES && flooder->planes == 1 ? integer_kernels_at(level, space->diagonals) : NULL;
    flooder->unit = price_kind == UNIT_PRICES ? grid->cheapest : 1;
    flooder->cheapest = grid->cheapest / flooder->unit;
    /* The corner rules are numbered by how many walls a diagonal may pass. */
    flooder->rules =
        (struct block_rules){.diagonals = space->diagonals,
                             .walls_passed = (unsigned)space->movement.corners,
                             .lengths = lengths,
                             .price_kind = price_kind,
                             .dearest = grid->dearest / flooder->unit,
                             .turn_cost = turn_cost_of(space) * lengths.straight,
                             .byte_price_count = price_kind == BYTE_PRICES ? grid->price_count : 0};
    /* A price that no open cell has may be out of range. */
    for (size_t i = 0; i < flooder->rules.byte_price_count; i++)
        flooder->rules.byte_prices[i] = (uint8_t)MIN(MAX(grid->prices[i], 0), grid->dearest);
    for (size_t y = 0; y < BLOCK_SIDE && price_kind == UNIT_PRICES && !flooder->holds_unit_prices; y++)
        for (size_t x = 0; x < BLOCK_SIDE; x++)
            flooder->block->prices[BY_ROWS][y].at[x] = flooder->block->prices[BY_COLUMNS][y].at[x] = 1;
    flooder->holds_unit_prices = price_kind == UNIT_PRICES;
    flooder->block->arrow_count = 0;
    memset(flooder->portals, 0, sizeof flooder->portals);
    return true;
}

/* Lists the arrows and portals among a block's open cells. Most rows have no fixture at all. */
static void load_fixtures(struct flooder *flooder, const uint8_t *fixtures, size_t rows) {
    _Static_assert((int)NORTH == (int)TOP_EDGE && (int)EAST == (int)RIGHT_EDGE,
                   "an arrow's way is the edge that it points at");
    struct block *block = flooder->block;
    block->arrow_count = 0;
    memset(flooder->portals, 0, sizeof flooder->portals);
    for (size_t y = 0; y < rows; y++, fixtures += flooder->cells->grid.stride) {
        if (!(load_word(fixtures) | load_word(fixtures + sizeof(uint64_t))))
            continue;
        for (unsigned cells = block->open[y]; cells; cells &= cells - 1) {
            const unsigned x = lowest_bit(cells);
            flooder->portals[y] |= (uint16_t)((unsigned)(fixtures[x] == PORTAL) << x);
            if (is_arrow(fixtures[x]))
                block->arrows[block->arrow_count++] =
                    (struct block_arrow){(uint8_t)x, (uint8_t)y, (uint8_t)(fixtures[x] - FIRST_ARROW)};
        }
    }
}

/* Copies a block's open cells from the grid, and finds its terrain. */
static void load_cells(struct flooder *flooder, maze_point corner) {
    const struct grid *grid = &flooder->cells->grid;
    const struct puzzle *puzzle = flooder->cells->puzzle;
    struct block *block = flooder->block;
    const node_id first = grid_node(grid, corner);
    const size_t rows = (size_t)MIN(grid->height - corner.y, BLOCK_SIDE);
    const uint64_t inside = low_bits((size_t)(grid->width - corner.x));
    const uint8_t *bits = grid->bits + first / 8;
    memset(block->open, 0, sizeof block->open);
    for (size_t y = 0; y < rows; y++)
        block->open[y] = (uint16_t)(load_word(bits + y * (grid->stride / 8)) >> first % 8 & inside);
    if (puzzle && puzzle->fixtures)
        load_fixtures(flooder, puzzle->fixtures + first, rows);
    block->terrain = (struct block_terrain){grid->terrain ? grid->terrain + first : NULL, grid->stride, rows};
}

/* Cells that overhang the grid are walls, so it does no harm that their prices come from the next row. */
static void load_prices(struct flooder *flooder, maze_point corner) {
    const struct grid *grid = &flooder->cells->grid;
    struct block *block = flooder->block;
    if (flooder->rules.price_kind == UNIT_PRICES)
        return;
    if (grid->terrain) {
        flooder->kernels->look_up_prices(block, grid->prices, grid->price_count);
        return;
    }
    const node_id first = grid_node(grid, corner);
    for (size_t y = 0; y < block->terrain.rows; y++)
        memcpy(&block->prices[BY_ROWS][y], grid->prices + first + y * grid->stride,
               sizeof(struct edge_costs));
    flooder->kernels->transpose(block->prices[BY_ROWS], block->prices[BY_COLUMNS]);
}

void prefetch_block(const struct flooder *flooder, const struct edge_store *store, block_id block) {
    const struct grid *grid = &flooder->cells->grid;
    const uint8_t *fixtures = flooder->cells->puzzle ? flooder->cells->puzzle->fixtures : NULL;
    const maze_point corner = block_corner(store, block);
    node_id node = grid_node(grid, corner);
    for (int32_t rows = MIN(grid->height - corner.y, BLOCK_SIDE); rows > 0; rows--, node += grid->stride) {
        PREFETCH(grid->bits + node / 8);
        if (grid->terrain)
            PREFETCH(grid->terrain + node + BLOCK_SIDE / 2);
        if (fixtures)
            PREFETCH(fixtures + node + BLOCK_SIDE / 2);
    }
    for (enum square_edge edge = TOP_EDGE; edge < EDGE_COUNT; edge++) {
        const edge_handle handle = find_edge(store, block, edge);
        if (!is_wide(handle)) {
            PREFETCH(&store->packed.items[handle / 2].least);
            PREFETCH(&store->packed.items[handle / 2].above[BLOCK_SIDE - 1]);
        }
    }
}

/* Gives the block the costs of its edges and seeds, with infinity elsewhere. */
static void begin_costs(struct flooder *flooder, const struct edge_store *store, block_id block) {
    for (unsigned plane = 0; plane < flooder->planes; plane++)
        flooder->kernels->begin(&flooder->block[plane], flooder->edges[plane]);
    for (const struct seed *seed = first_seed(store, block); seed; seed = next_seed(store, seed)) {
        double *cost = &flooder->block[seed->plane].costs[BY_ROWS][seed->y].at[seed->x];
        *cost = MIN(*cost, seed->cost);
    }
}

unsigned flood_block(struct flooder *flooder, const struct edge_store *store, enum side side,
                     block_id block) {
    const struct block_kernels *kernels = flooder->kernels;
    const maze_point corner = block_corner(store, block);
    load_cells(flooder, corner);
    for (unsigned plane = 0; plane < flooder->planes; plane++)
        for (enum square_edge edge = TOP_EDGE; edge < EDGE_COUNT; edge++)
            load_edge(store, find_edge(store, block + plane, edge), &flooder->edges[plane][edge]);
    flooder->rules.is_backward = side == GOAL_SIDE;
    const bool has_seeds = first_seed(store, block);
    if (has_seeds)
        begin_costs(flooder, store, block);
    const unsigned sweeps =
        flooder->integers
            ? flooder->integers->relax(flooder->block, has_seeds ? NULL : flooder->edges[0], &flooder->rules)
            : 0;
    flooder->is_in_lanes = sweeps > 0;
    if (flooder->is_in_lanes)
        return sweeps;
    if (!has_seeds)
        begin_costs(flooder, store, block);
    load_prices(flooder, corner);
    return (flooder->planes > 1 ? kernels->relax_planes : kernels->relax)(flooder->block, &flooder->rules);
}

static bool has_inside(const struct flooder *flooder, uint32_t record) {
    return record < KEPT_INSIDES && flooder->planes == 1;
}

void keep_inside(struct flooder *flooder, struct edge_store *store, block_id block) {
    const uint32_t index = store->record_of.items[block];
    if (has_inside(flooder, index))
        memcpy(store->insides[index].rows, flooded_inside(flooder)->costs[BY_ROWS],
               sizeof store->insides[index]);
}

void recall_block(struct flooder *flooder, const struct edge_store *store, enum side side, block_id block) {
    const uint32_t index = store->record_of.items[block];
    assert(find_record(store, block)->reached);
    if (!has_inside(flooder, index)) {
        flood_block(flooder, store, side, block);
        return;
    }
    flooder->is_in_lanes = false;
    memcpy(flooder->block->costs[BY_ROWS], store->insides[index].rows, sizeof store->insides[index]);
}

/* ---- Recovering the path ----
 *
 * Each block on the path is flooded again, and the path goes downhill in cost to an edge, where the next
 * block takes over, or to a seed. */

struct descent {
    struct flooder *flooder;
    enum side side;
    maze_point at;
    unsigned plane;
    double cost;
    way_id way; /* of the last step, which is the likeliest for the next */
};

static bool is_in_block(int32_t x, int32_t y) {
    return x >= 0 && x < BLOCK_SIDE && y >= 0 && y < BLOCK_SIDE;
}

/* Whether the wave can have come to the cell x,y from its neighbour in that direction. The sum is computed
 * exactly as the sweep computed it, so rounding cannot hide the step. */
static bool is_downhill(const struct descent *descent, int32_t x, int32_t y, way_id way) {
    const int32_t to_x = x + MOVES[way].dx;
    const int32_t to_y = y + MOVES[way].dy;
    if (!is_in_block(to_x, to_y))
        return false;
    const double cost = flooded_cost(descent->flooder, descent->plane, to_x, to_y);
    if (cost > descent->cost)
        return false; /* as for any cell that overhangs the grid, and so has no price */
    const struct move_lengths lengths = descent->flooder->rules.lengths;
    const struct space *cells = descent->flooder->cells;
    const node_id entered =
        grid_node(&cells->grid, descent->at) + (descent->side == START_SIDE ? 0 : cells->offsets[way]);
    const double price =
        descent->flooder->rules.price_kind == UNIT_PRICES ? 1 : grid_price(&cells->grid, entered);
    return cost + price * (way <= WEST ? lengths.straight : lengths.diagonal) <= descent->cost;
}

/* The ways from the cell in hand to those that the wave may have come from. */
static uint32_t ways_back(const struct descent *descent) {
    const struct space *cells = descent->flooder->cells;
    const node_id cell = grid_node(&cells->grid, descent->at);
    const enum direction back = descent->side == START_SIDE ? BACKWARD : FORWARD;
    const uint32_t ways =
        cells->puzzle ? cells->topology->ways(cells, cell, back).mask & (uint32_t)low_bits(FIRST_CLIMB)
                      : flat_ways(cells, cell).mask;
    if (descent->flooder->planes == 1)
        return ways;
    const way_id ahead = way_ahead(descent->flooder->space, descent->plane);
    return ways & 1U << (back == BACKWARD ? opposite(ahead) : ahead);
}

static void add_step(struct path *path, way_id way) {
    assert(path->ways.count < path->ways.capacity);
    path->ways.items[path->ways.count++] = (uint8_t)way;
}

/* Turns on the spot if that is downhill, and returns whether it was. */
static bool turn_downhill(struct descent *descent, int32_t x, int32_t y, struct path *path) {
    struct flooder *flooder = descent->flooder;
    for (unsigned turn = CLOCKWISE; turn < TURN_COUNT && flooder->planes > 1; turn++) {
        const bool is_next = (turn == CLOCKWISE) == (descent->side == GOAL_SIDE);
        const unsigned plane = (is_next ? descent->plane + 1 : descent->plane - 1) % flooder->planes;
        if (flooded_cost(flooder, plane, x, y) + flooder->rules.turn_cost <= descent->cost) {
            descent->plane = plane;
            descent->cost = flooded_cost(flooder, plane, x, y);
            add_step(path, flooder->cells->way_count + turn);
            return true;
        }
    }
    return false;
}

/* Goes downhill for as long as the flooded block has a step to offer. The path must have room for a step
 * per cell and plane of the block. */
static void descend_in_block(struct descent *descent, maze_point corner, struct path *path) {
    while (descent->cost > 0) {
        const int32_t x = descent->at.x - corner.x;
        const int32_t y = descent->at.y - corner.y;
        uint32_t ways = ways_back(descent);
        if (!(ways >> descent->way & 1) || !is_downhill(descent, x, y, descent->way)) {
            while (ways && !is_downhill(descent, x, y, lowest_bit(ways)))
                ways &= ways - 1;
            if (!ways && turn_downhill(descent, x, y, path))
                continue;
            if (!ways)
                return;
            descent->way = lowest_bit(ways);
        }
        const struct move move = MOVES[descent->way];
        descent->at = (maze_point){descent->at.x + move.dx, descent->at.y + move.dy, 0};
        descent->cost = flooded_cost(descent->flooder, descent->plane, x + move.dx, y + move.dy);
        add_step(path, descent->side == START_SIDE ? opposite(descent->way) : descent->way);
    }
}

static node_id node_in_hand(const struct descent *descent) {
    const struct flooder *flooder = descent->flooder;
    return wrapped_node(flooder->space, grid_node(&flooder->cells->grid, descent->at), descent->plane);
}

static void go_to_node(struct descent *descent, node_id node, double cost) {
    const struct flooder *flooder = descent->flooder;
    descent->at = grid_point(&flooder->cells->grid, inner_node(flooder->space, node));
    descent->plane = state_of(flooder->space, node);
    descent->cost = cost;
}

/* Lists the blocks that hold a cell, and returns how many there are. A cell at a corner lies in four. */
static size_t blocks_around(const struct edge_store *store, maze_point at, block_id blocks[4]) {
    size_t count = 0;
    const uint32_t last_row = MIN((uint32_t)at.y / BLOCK_PITCH, store->rows - 1);
    const uint32_t last_column = MIN((uint32_t)at.x / BLOCK_PITCH, store->columns - 1);
    for (uint32_t row = (uint32_t)MAX(at.y - 1, 0) / BLOCK_PITCH; row <= last_row; row++)
        for (uint32_t column = (uint32_t)MAX(at.x - 1, 0) / BLOCK_PITCH; column <= last_column; column++)
            blocks[count++] = block_at(store, column, row);
    return count;
}

bool descend(struct flooder *flooder, const struct edge_store *store, enum side side, node_id node,
             double cost, struct path *path) {
    const size_t first = path_steps(path);
    struct descent descent = {flooder, side, .way = NORTH};
    go_to_node(&descent, node, cost);
    block_id last = UINT32_MAX;
    while (descent.cost > 0) {
        if (!LIST_RESERVE(path->pool, &path->ways,
                          path->ways.count + (size_t)BLOCK_SIDE * BLOCK_SIDE * flooder->planes))
            return false;
        /* Unless a leap gave the cell its cost, one of the blocks around it did. That block's edges have only
         * become cheaper since, so it still has a step downhill. */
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
        if (path_steps(path) > steps)
            continue;
        const struct seed *seed = find_seed(store, node_in_hand(&descent));
        assert(seed && seed->source != NO_NODE && seed->cost <= descent.cost);
        add_step(path, seed->way);
        go_to_node(&descent, seed->source, seed->source_cost);
        last = UINT32_MAX;
    }
    if (side == START_SIDE) {
        path_reverse_from(path, first);
        path->start = node_in_hand(&descent);
    }
    return true;
}
