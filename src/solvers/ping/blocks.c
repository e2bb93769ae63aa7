/* The block form of ping, for a flat grid with diagonals, prices or many ends. A wave floods a block of
 * 16x16 cells at a time, and remembers only the costs on the edges of blocks.
 *
 * A block is queued whenever a cost on one of its edges falls. Its key is the least, among the cells that
 * fell, of cost plus potential. A visit floods the block and passes on the costs that the flood lowers.
 * When the waves have met, the path is recovered by going downhill in cost from the meeting to each end.
 * docs/ping.md proves that this is exact. */
#include "base/algorithms.h"
#include "base/kernels/block.h"
#include "model/frontier.h"
#include "solvers/ping/ping.h"
#include <stdlib.h>

/* ---- The store of edges ----
 *
 * A block shares its outer rows and columns with its neighbours, so every move lies within one block. A
 * block's record holds its top and left edges, and is made when the wave first comes near. */

/* The distance from one block to the next, which overlaps it by one row or column. */
enum { BLOCK_PITCH = BLOCK_SIDE - 1 };

/* Blocks are numbered in reading order. An extra column and row of them, beyond the grid, hold the last
 * right and bottom edges. */
typedef uint32_t block_id;

/* Where an edge's costs are stored. An even handle is twice an index in `packed`. An odd handle is one
 * more than twice an index in `wide`, which holds the costs that are too far apart to pack. */
typedef uint32_t edge_handle;

/* The handle of every edge that has not been reached. */
enum { BLANK_EDGE = 1 };

struct block_record {
    edge_handle top, left;
    double key; /* the key with which the block is queued, or infinity if it is not queued */
    block_id block;
    uint16_t reached; /* how many of its cells had a cost after its last visit */
    bool has_ends;    /* some of this wave's own ends lie in the block */
};

/* An end of a wave, and its place in its block. An end on a shared edge belongs to just one of the blocks. */
struct block_end {
    block_id block;
    uint8_t x, y;
};

struct block_ends {
    const struct block_end *items;
    size_t count;
};

/* For its first few blocks, a wave also keeps the costs inside, as of the last visit. A short query then
 * finds its path without flooding any block again. */
enum { KEPT_INSIDES = 32 };

struct block_inside {
    struct edge_costs rows[BLOCK_SIDE];
};

struct edge_store {
    struct pool *pool;
    const struct block_kernels *kernels;
    uint32_t columns, rows;   /* of the blocks that cover the grid */
    LIST(uint32_t) record_of; /* for each block; record 0 is blank, and stands for all that have none */
    LIST(struct block_record) records;
    LIST(struct packed_costs) packed;
    LIST(struct edge_costs) wide;
    LIST(struct block_end) ends;  /* sorted by block */
    struct block_inside *insides; /* for the first few records */
};

static inline bool is_vertical_edge(enum square_edge edge) {
    return edge % 2;
}

static inline bool is_wide(edge_handle handle) {
    return handle % 2;
}

static inline block_id block_at(const struct edge_store *store, uint32_t column, uint32_t row) {
    return row * (store->columns + 1) + column;
}

static inline maze_point block_corner(const struct edge_store *store, block_id block) {
    return (maze_point){(int32_t)(block % (store->columns + 1) * BLOCK_PITCH),
                        (int32_t)(block / (store->columns + 1) * BLOCK_PITCH), 0};
}

static inline block_id block_beyond(const struct edge_store *store, block_id block, enum square_edge edge) {
    const block_id step = is_vertical_edge(edge) ? 1 : store->columns + 1;
    return edge == RIGHT_EDGE || edge == BOTTOM_EDGE ? block + step : block - step;
}

/* The block whose record holds the given edge of `block`. */
static inline block_id edge_owner(const struct edge_store *store, block_id block, enum square_edge edge) {
    return edge == RIGHT_EDGE || edge == BOTTOM_EDGE ? block_beyond(store, block, edge) : block;
}

/* Finds a record for reading. It may be the blank one. */
static inline struct block_record *find_record(const struct edge_store *store, block_id block) {
    return &store->records.items[store->record_of.items[block]];
}

/* Finds or makes a record for writing. There must be room for one more record, so that no record moves. */
static inline struct block_record *claim_record(struct edge_store *store, block_id block) {
    if (!store->record_of.items[block]) {
        assert(store->records.count < store->records.capacity);
        store->record_of.items[block] = (uint32_t)store->records.count;
        store->records.items[store->records.count] = store->records.items[0];
        store->records.items[store->records.count].block = block;
        store->records.count++;
    }
    return find_record(store, block);
}

static inline edge_handle find_edge(const struct edge_store *store, block_id block, enum square_edge edge) {
    const struct block_record *owner = find_record(store, edge_owner(store, block, edge));
    return is_vertical_edge(edge) ? owner->left : owner->top;
}

static inline void load_edge(const struct edge_store *store, edge_handle handle, struct edge_costs *costs) {
    if (is_wide(handle))
        *costs = store->wide.items[handle / 2];
    else
        store->kernels->unpack(&store->packed.items[handle / 2], costs);
}

static uint32_t blocks_to_cover(int32_t cells) {
    return (uint32_t)MAX((cells - 1 + BLOCK_PITCH - 1) / BLOCK_PITCH, 1);
}

static int compare_blocks(const void *a, const void *b) {
    const block_id x = ((const struct block_end *)a)->block;
    const block_id y = ((const struct block_end *)b)->block;
    return (x > y) - (x < y);
}

static bool add_end(struct edge_store *store, struct pool *pool, maze_point at) {
    const uint32_t column = MIN((uint32_t)at.x / BLOCK_PITCH, store->columns - 1);
    const uint32_t row = MIN((uint32_t)at.y / BLOCK_PITCH, store->rows - 1);
    const struct block_end end = {block_at(store, column, row),
                                  (uint8_t)((uint32_t)at.x - column * BLOCK_PITCH),
                                  (uint8_t)((uint32_t)at.y - row * BLOCK_PITCH)};
    if (!LIST_PUSH(pool, &store->ends, end) || !LIST_RESERVE(pool, &store->records, store->records.count + 1))
        return false;
    claim_record(store, end.block)->has_ends = true;
    return true;
}

/* Empties the store, and makes records for the blocks of these ends. */
static bool edge_store_reset(struct edge_store *store, struct pool *pool, const struct block_kernels *kernels,
                             const struct grid *grid, struct node_set ends) {
    for (size_t i = 1; i < store->records.count; i++)
        store->record_of.items[store->records.items[i].block] = 0;
    store->records.count = store->ends.count = store->packed.count = store->wide.count = 0;
    store->pool = pool;
    store->kernels = kernels;
    store->columns = blocks_to_cover(grid->width);
    store->rows = blocks_to_cover(grid->height);

    if (!store->insides)
        store->insides = pool_alloc(pool, KEPT_INSIDES, sizeof *store->insides);
    if (!store->insides)
        return false;

    const struct block_record blank = {BLANK_EDGE, BLANK_EDGE, .key = (double)INFINITY};
    struct edge_costs unreached;
    for (size_t i = 0; i < BLOCK_SIDE; i++)
        unreached.at[i] = (double)INFINITY;
    if (!LIST_RESERVE_ZEROED(pool, &store->record_of, (size_t)block_at(store, 0, store->rows + 1)) ||
        !LIST_PUSH(pool, &store->records, blank) || !LIST_PUSH(pool, &store->wide, unreached))
        return false;
    for (size_t i = 0; i < ends.count; i++)
        if (!add_end(store, pool, grid_point(grid, ends.items[i])))
            return false;
    qsort(store->ends.items, store->ends.count, sizeof *store->ends.items, compare_blocks);
    return true;
}

/* Stores the costs of an edge, packed if they fit. An edge that has once been wide stays wide. There must
 * be room for one more record. */
static bool save_edge(struct edge_store *store, block_id block, enum square_edge edge,
                      const struct edge_costs *costs) {
    struct block_record *owner = claim_record(store, edge_owner(store, block, edge));
    edge_handle *handle = is_vertical_edge(edge) ? &owner->left : &owner->top;
    if (is_wide(*handle) && *handle != BLANK_EDGE) {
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

static struct block_ends ends_in_block(const struct edge_store *store, block_id block) {
    if (!find_record(store, block)->has_ends)
        return (struct block_ends){NULL, 0};
    const struct block_end *const all = store->ends.items;
    const struct block_end *first =
        all + lower_bound(all, store->ends.count, sizeof *all, offsetof(struct block_end, block), block);
    const struct block_end *end = first + 1;
    while (end < all + store->ends.count && end->block == block)
        end++;
    return (struct block_ends){first, (size_t)(end - first)};
}

/* ---- Flooding one block ---- */

/* The size of a cache line, to which the block is aligned for the kernels. */
enum { BLOCK_ALIGNMENT = 64 };

struct flooder {
    const struct space *space;
    const struct block_kernels *kernels;
    struct block *block;                 /* aligned within `memory` */
    struct edge_costs edges[EDGE_COUNT]; /* of the last block flooded, as they were before the flood */
    struct block_rules rules;
    double cheapest; /* the lowest price, in the units of the flood */
    char memory[sizeof(struct block) + BLOCK_ALIGNMENT];
};

/* The lengths of a straight and a diagonal move. The ratio of the first pair is within 2e-12 of the square
 * root of 2. They are whole numbers, which keeps sums of whole prices exact. */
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

/* With one price, costs count length alone, which keeps their sums exact. */
static void flooder_set_up(struct flooder *flooder, const struct space *space, enum machine_level level) {
    assert(space_promises(space, IS_FLAT));
    const bool had_unit_prices = flooder->rules.price_kind == UNIT_PRICES;
    const bool has_unit_prices = space_promises(space, HAS_ONE_PRICE);
    flooder->space = space;
    flooder->kernels = block_kernels_at(level);
    flooder->block = (void *)(flooder->memory + (0 - (uintptr_t)flooder->memory) % BLOCK_ALIGNMENT);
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

/* Copies a block's open cells and prices from the grid. Cells that overhang the grid are walls, so it does
 * no harm that their prices come from the next row. */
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

/* Asks early for the memory that flooding a block will read. */
static void prefetch_block(const struct flooder *flooder, const struct edge_store *store, block_id block) {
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
        if (!is_wide(handle)) {
            PREFETCH(&store->packed.items[handle / 2].least);
            PREFETCH(&store->packed.items[handle / 2].above[BLOCK_SIDE - 1]);
        }
    }
}

/* Works out a block's costs from its edges and ends, into flooder->block. Returns how many
 * sweeps that took. */
static unsigned flood_block(struct flooder *flooder, const struct edge_store *store, enum side side,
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

/* Keeps the costs of the block that was flooded last, if its record is one of the first few. */
static void keep_inside(const struct flooder *flooder, struct edge_store *store, block_id block) {
    const uint32_t index = store->record_of.items[block];
    if (index < KEPT_INSIDES)
        memcpy(store->insides[index].rows, flooder->block->costs[BY_ROWS], sizeof store->insides[index]);
}

/* Brings a visited block back into flooder->block, with costs no higher than they were at its last visit. */
static void recall_block(struct flooder *flooder, const struct edge_store *store, enum side side,
                         block_id block) {
    const uint32_t index = store->record_of.items[block];
    assert(find_record(store, block)->reached);
    if (index >= KEPT_INSIDES) {
        flood_block(flooder, store, side, block);
        return;
    }
    load_cells(flooder, block_corner(store, block));
    memcpy(flooder->block->costs[BY_ROWS], store->insides[index].rows, sizeof store->insides[index]);
}

/* ---- Recovering the path ----
 *
 * Each block on the path is flooded again, and the path goes downhill in cost to an edge, where the next
 * block takes over. */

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

/* Whether the wave can have come to the cell x,y from its neighbour in that direction. The sum is computed
 * exactly as the sweep computed it, so rounding cannot hide the step. */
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

/* Goes downhill for as long as the flooded block has a step to offer. The path must have room for a step
 * per cell of the block. */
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

/* Appends the path between a cell, which the wave has reached at that cost, and the end that the wave came
 * from. Every price must be large enough to change that cost when it is added. */
static bool descend(struct flooder *flooder, const struct edge_store *store, enum side side, maze_point at,
                    double cost, struct path *path) {
    const size_t first = path_steps(path);
    struct descent descent = {flooder, side, at, cost, NORTH};
    block_id last = UINT32_MAX;
    while (descent.cost > 0) {
        if (!LIST_RESERVE(path->pool, &path->ways, path->ways.count + (size_t)BLOCK_SIDE * BLOCK_SIDE))
            return false;
        /* One of the blocks around the cell gave it its cost. That block's edges have only become cheaper
         * since, so it still has a step downhill. */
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

/* ---- The waves ---- */

struct block_wave {
    struct edge_store store;
    struct frontier frontier; /* of blocks */
    struct estimate to_ends;  /* to this wave's own ends */
    block_id next;            /* the block that was popped last, and is to be visited next */
    double key;               /* the key of that block; no key in the frontier is less */
};

struct block_search {
    struct block_wave waves[2];
    struct flooder flooder;
    double best; /* the cost of the cheapest meeting so far, at a cell that both waves have reached */
    maze_point meeting;
    double meeting_costs[2];
    uint64_t gained; /* how many cells the waves have reached */
    uint64_t work;
    uint64_t corridor_work; /* the part of the work that was done with only a few blocks queued */
};

/* A cost counts as lower only if it falls by more than rounding could explain. Otherwise, paths that ought
 * to tie would keep undercutting each other in the last bit. The sixteen additions across a block can
 * round by half of this margin. */
static const double LOWER_SHARE = 1 - 0x1p-48;
/* Once a cost is this many times the cheapest price, adding that price might not change it, and the
 * descent would find no step downhill. */
static const double MOST_COST_RATIO = 0x1p46;

static void note_meeting(struct block_search *search, enum side side, maze_point at, double own,
                         double other) {
    if (own + other >= search->best)
        return;
    search->best = own + other;
    search->meeting = at;
    search->meeting_costs[side] = own;
    search->meeting_costs[other_side(side)] = other;
}

static bool queue_block(struct block_wave *wave, block_id block, double key) {
    struct block_record *record = claim_record(&wave->store, block);
    if (key >= record->key)
        return true;
    record->key = key;
    return frontier_push(&wave->frontier, (struct entry){key, block, 0});
}

/* The first cell of an edge. */
static maze_point edge_origin(maze_point corner, enum square_edge edge) {
    return (maze_point){corner.x + (edge == RIGHT_EDGE ? BLOCK_PITCH : 0),
                        corner.y + (edge == BOTTOM_EDGE ? BLOCK_PITCH : 0), 0};
}

/* Describes the boxes of an estimate relative to an edge, as the kernel needs them. */
static void span_boxes(const struct estimate *estimate, maze_point origin, bool is_vertical,
                       struct edge_span spans[MOST_BOXES]) {
    for (size_t i = 0; i < estimate->box_count; i++) {
        const struct bounds *box = &estimate->boxes[i];
        spans[i] = is_vertical ? (struct edge_span){box->low.y - origin.y, box->high.y - origin.y,
                                                    gap_to_range(origin.x, box->low.x, box->high.x)}
                               : (struct edge_span){box->low.x - origin.x, box->high.x - origin.x,
                                                    gap_to_range(origin.y, box->low.y, box->high.y)};
    }
}

/* Stores the costs that have fallen along one edge of the flooded block, notes any meeting with the other
 * wave there, and queues the block beyond the edge. */
static bool pass_on(struct block_search *search, enum side side, block_id block, maze_point corner,
                    enum square_edge edge) {
    const struct block_kernels *kernels = search->flooder.kernels;
    struct block_wave *wave = &search->waves[side];
    const struct block_wave *other = &search->waves[other_side(side)];
    const struct edge_costs *fresh = block_edge(search->flooder.block, edge);
    struct edge_costs *kept = &search->flooder.edges[edge];
    const unsigned fallen = kernels->improvements(fresh, kept, LOWER_SHARE);
    if (!fallen)
        return true;

    const maze_point origin = edge_origin(corner, edge);
    const bool is_vertical = is_vertical_edge(edge);
    if (find_edge(&other->store, block, edge) != BLANK_EDGE) {
        struct edge_costs opposing;
        load_edge(&other->store, find_edge(&other->store, block, edge), &opposing);
        for (int32_t i = 0; i < BLOCK_SIDE; i++)
            note_meeting(search, side,
                         (maze_point){origin.x + (is_vertical ? 0 : i), origin.y + (is_vertical ? i : 0), 0},
                         fresh->at[i], opposing.at[i]);
    }
    struct edge_span spans[2][MOST_BOXES];
    span_boxes(&other->to_ends, origin, is_vertical, spans[0]);
    span_boxes(&wave->to_ends, origin, is_vertical, spans[1]);
    const struct edge_potential potential = {{spans[0], spans[1]},
                                             {other->to_ends.box_count, wave->to_ends.box_count},
                                             search->flooder.cheapest / 2,
                                             search->flooder.rules.lengths};
    const double key = kernels->keep(fresh, kept, fallen, &potential);
    return save_edge(&wave->store, block, edge, kept) &&
           queue_block(wave, block_beyond(&wave->store, block, edge), key);
}

/* Floods a block, notes the other wave's ends in it as meetings, and passes its costs on
 * to its neighbours. */
static bool visit(struct block_search *search, enum side side, block_id block) {
    struct block_wave *wave = &search->waves[side];
    struct edge_store *store = &wave->store;
    const struct block *flooded = search->flooder.block;
    if (!LIST_RESERVE(wave->frontier.pool, &store->records, store->records.count + EDGE_COUNT))
        return false;
    const unsigned sweeps = flood_block(&search->flooder, store, side, block);
    const unsigned reached = search->flooder.kernels->count_reached(flooded);
    struct block_record *record = claim_record(store, block);
    assert(reached >= record->reached);
    const unsigned work = WORK_PER_BLOCK_VISIT + WORK_PER_BLOCK_SWEEP * sweeps;
    search->work += work;
    search->corridor_work += frontier_is_small(&wave->frontier) ? work : 0;
    search->gained += reached - record->reached;
    record->reached = (uint16_t)reached;
    record->key = (double)INFINITY;
    keep_inside(&search->flooder, store, block);

    const maze_point corner = block_corner(store, block);
    const struct block_ends far_ends = ends_in_block(&search->waves[other_side(side)].store, block);
    for (const struct block_end *end = far_ends.items; end && end < far_ends.items + far_ends.count; end++)
        note_meeting(search, side, (maze_point){corner.x + end->x, corner.y + end->y, 0},
                     flooded->costs[BY_ROWS][end->y].at[end->x], 0);

    const struct grid *grid = &search->flooder.space->grid;
    const bool has_neighbour[EDGE_COUNT] = {corner.y > 0, corner.x + BLOCK_SIDE < grid->width,
                                            corner.y + BLOCK_SIDE < grid->height, corner.x != 0};
    for (enum square_edge edge = TOP_EDGE; edge < EDGE_COUNT; edge++)
        if (has_neighbour[edge] && !pass_on(search, side, block, corner, edge))
            return false;
    return true;
}

/* The key of an end, whose cost is 0. It is computed just as the kernel computes the key of a cell
 * on an edge. */
static double key_of_end(const struct block_search *search, enum side side, const struct block_end *end) {
    const struct estimate *far = &search->waves[other_side(side)].to_ends;
    const struct move_lengths lengths = search->flooder.rules.lengths;
    const maze_point corner = block_corner(&search->waves[side].store, end->block);
    double least = (double)INFINITY;
    for (const struct bounds *box = far->boxes; box < far->boxes + far->box_count; box++) {
        const int32_t dx = gap_to_range(corner.x + end->x, box->low.x, box->high.x);
        const int32_t dy = gap_to_range(corner.y + end->y, box->low.y, box->high.y);
        least =
            fmin(least, MAX(dx, dy) * lengths.straight + MIN(dx, dy) * (lengths.diagonal - lengths.straight));
    }
    return least * (search->flooder.cheapest / 2);
}

static bool begin(struct block_search *search, const struct problem *problem, const struct solver_run *run) {
    const struct space *space = problem->space;
    flooder_set_up(&search->flooder, space, MIN(run->tuning.widest_level, machine_level()));
    search->best = (double)INFINITY;
    search->work = search->corridor_work = search->gained = 0;
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++) {
        struct block_wave *wave = &search->waves[side];
        estimate_set_up(&wave->to_ends, space, HEURISTIC_AUTO, problem_ends(problem, side));
        if (!edge_store_reset(&wave->store, run->pool, search->flooder.kernels, &space->grid,
                              problem_ends(problem, side)))
            return false;
    }
    /* Keys seldom rise by more than a few crossings of a block at the highest price. */
    const double most_rise =
        4 * BLOCK_SIDE * search->flooder.rules.lengths.diagonal * search->flooder.rules.dearest;
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++) {
        struct block_wave *wave = &search->waves[side];
        const struct block_end *ends = wave->store.ends.items;
        wave->key = (double)INFINITY;
        for (size_t i = 0; i < wave->store.ends.count; i++)
            wave->key = fmin(wave->key, key_of_end(search, side, &ends[i]));
        frontier_reset(&wave->frontier, run->pool, wave->key, (struct key_steps){0, most_rise});
        for (size_t i = 0; i < wave->store.ends.count; i++)
            if (!queue_block(wave, ends[i].block, key_of_end(search, side, &ends[i])))
                return false;
    }
    return true;
}

/* In winding corridors a visit takes many sweeps and gains few cells, and the narrow form does better. But
 * the narrow form begins by reading the whole grid, so the waves give up only once their own work is
 * comparable to that. */
static bool is_too_narrow(const struct block_search *search, const struct solver_run *run) {
    enum { LEAST_WORK = 40000, NODES_PER_WORK = 4, EAGER_CELLS = 1000 };
    if (run->tuning.is_eager)
        return may_take(run, NARROW_CUTS) && search->gained > EAGER_CELLS;
    const uint64_t allowance = LEAST_WORK + search->flooder.space->nodes / NODES_PER_WORK;
    /* Work in a single corridor counts three times: the descent will flood each of its blocks again, and the
     * narrow form's breadth-first queue is at its quickest in a corridor. */
    return search->work + 2 * search->corridor_work > allowance + WORK_PER_NARROW_CELL * search->gained;
}

/* Pops the wave's next block and prefetches it. The block is visited only after the other wave's turn, by
 * which time its memory has arrived. */
static enum pop take_next(struct block_search *search, struct block_wave *wave) {
    for (;;) {
        struct entry entry;
        const enum pop pop = frontier_pop(&wave->frontier, &entry);
        if (pop != POP_DONE)
            return pop;
        if (entry.key != find_record(&wave->store, entry.node)->key)
            continue; /* the entry is stale: the block was visited or queued again since */
        wave->key = entry.key;
        wave->next = entry.node;
        prefetch_block(&search->flooder, &wave->store, entry.node);
        return POP_DONE;
    }
}

/* The waves take turns, until their keys show that no cheaper meeting is left, or one has nowhere to go. */
static enum ping_verdict meet(struct block_search *search, const struct solver_run *run) {
    struct block_wave *waves = search->waves;
    enum pop pop = take_next(search, &waves[START_SIDE]);
    if (pop == POP_DONE)
        pop = take_next(search, &waves[GOAL_SIDE]);
    for (enum side side = START_SIDE; pop == POP_DONE; side = other_side(side)) {
        if (waves[START_SIDE].key + waves[GOAL_SIDE].key >= search->best * LOWER_SHARE)
            return JOINED;
        if (is_too_narrow(search, run))
            return TOO_NARROW;
        if (exceeds(search->work, run->budget.work))
            return OVER_BUDGET;
        if (!visit(search, side, waves[side].next))
            return OUT_OF_MEMORY;
        pop = take_next(search, &waves[side]);
    }
    if (pop == POP_FAILED)
        return OUT_OF_MEMORY;
    return isfinite(search->best) ? JOINED : APART;
}

enum ping_verdict blocks_solve(const struct problem *problem, const struct solver_run *run,
                               struct result *result) {
    struct ping *ping = run->scratch;
    if (!ping->blocks)
        ping->blocks = pool_zeroed(run->pool, 1, sizeof *ping->blocks);
    struct block_search *search = ping->blocks;
    if (!search || !begin(search, problem, run))
        return OUT_OF_MEMORY;
    const enum ping_verdict verdict = meet(search, run);
    result->expanded += search->gained;
    result->work += search->work;
    if (verdict != JOINED)
        return verdict;
    if (search->best > search->flooder.cheapest * search->flooder.rules.lengths.straight * MOST_COST_RATIO)
        return TOO_COSTLY;
    result->splits++;
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++)
        if (!descend(&search->flooder, &search->waves[side].store, side, search->meeting,
                     search->meeting_costs[side], &result->path))
            return OUT_OF_MEMORY;
    return JOINED;
}
