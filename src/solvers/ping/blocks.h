/* The block form of ping, for a flat grid with any prices, ends and rules. A wave floods a block of 16x16
 * cells at a time, and remembers only the costs on the edges of blocks.
 *
 * A block is queued whenever a cost on one of its edges falls. Its key is the least, among the cells that
 * fell, of cost plus potential. A visit floods the block and passes on the costs that the flood lowers.
 * When the waves have met, the path is recovered by going downhill in cost from the meeting to each end.
 * docs/ping.md proves that this is exact.
 *
 * The rules need just three things more. An arrow takes moves out of the block's masks. A leap, through a
 * portal or across a wrapped edge, plants a seed in another block. With turn costs, each heading has a plane
 * of costs.
 *
 *     block_flood.c  stores the edges and seeds, floods one block, and goes downhill through the blocks
 *     blocks.c       runs two waves until they meet, or one wave for a field of distances */
#ifndef SOLVERS_PING_BLOCKS_H
#define SOLVERS_PING_BLOCKS_H

#include "base/kernels/block.h"
#include "model/headings.h"
#include "solvers/ping/ping.h"

/* ---- The store of edges ----
 *
 * A block shares its outer rows and columns with its neighbours, so every move lies within one block. A
 * block's record holds its top and left edges, and is made when the wave first comes near. */

/* The distance from one block to the next, which overlaps it by one row or column. */
enum { BLOCK_PITCH = BLOCK_SIDE - 1 };

/* Blocks are numbered in reading order. An extra column and row of them, beyond the grid, hold the last
 * right and bottom edges. The number is then shifted left to make room for that of a plane. */
typedef uint32_t block_id;

/* Where an edge's costs are stored. An even handle is twice an index in `packed`. An odd handle is one
 * more than twice an index in `wide`, which holds the costs that are too far apart to pack. */
typedef uint32_t edge_handle;

/* The handle of every edge that has not been reached. */
enum { BLANK_EDGE = 0 };

/* Only the edges are kept for every plane. The rest of a block's state is in the record of its first. */
struct block_record {
    edge_handle top, left;
    double key; /* the key with which the block is queued, or infinity if it is not queued */
    block_id block;
    uint32_t first_seed; /* an index into the store's seeds, or 0 */
    uint16_t reached;    /* how many of its cells had a cost after its last visit */
};

/* A node whose cost does not come from within its block: an end of the wave, or where a leap lands. */
struct seed {
    double cost;
    block_id block;
    uint32_t next; /* in the same block, or 0 */
    uint8_t x, y, plane;
    /* For a leap, its way, and the node at its other end with the cost that that had. */
    uint8_t way;
    node_id source;
    double source_cost;
};

struct flooder;

/* For its first few blocks, a wave also keeps the costs inside, as of the last visit. A short query then
 * finds its path without flooding any block again. */
enum { KEPT_INSIDES = 32 };

struct block_inside {
    struct edge_costs rows[BLOCK_SIDE];
};

struct edge_store {
    struct pool *pool;
    const struct block_kernels *kernels;
    const struct space *space;
    unsigned plane_bits;
    uint32_t columns, rows;   /* of the blocks that cover the grid */
    LIST(uint32_t) record_of; /* for each block; record 0 is blank, and stands for all that have none */
    LIST(struct block_record) records;
    LIST(struct packed_costs) packed;
    LIST(struct edge_costs) wide;
    LIST(struct seed) seeds;      /* the first is not used */
    struct block_inside *insides; /* for the first few records */
};

static inline bool is_vertical_edge(enum square_edge edge) {
    return edge % 2;
}

static inline bool is_wide(edge_handle handle) {
    return handle % 2;
}

static inline block_id block_at(const struct edge_store *store, uint32_t column, uint32_t row) {
    return (row * (store->columns + 1) + column) << store->plane_bits;
}

static inline maze_point block_corner(const struct edge_store *store, block_id block) {
    block >>= store->plane_bits;
    return (maze_point){(int32_t)(block % (store->columns + 1) * BLOCK_PITCH),
                        (int32_t)(block / (store->columns + 1) * BLOCK_PITCH), 0};
}

static inline block_id block_beyond(const struct edge_store *store, block_id block, enum square_edge edge) {
    const block_id step = (is_vertical_edge(edge) ? 1 : store->columns + 1) << store->plane_bits;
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

/* These two visit the seeds of a block, and return NULL after the last. */

static inline struct seed *first_seed(const struct edge_store *store, block_id block) {
    const uint32_t index = find_record(store, block)->first_seed;
    return index ? &store->seeds.items[index] : NULL;
}

static inline struct seed *next_seed(const struct edge_store *store, const struct seed *seed) {
    return seed->next ? &store->seeds.items[seed->next] : NULL;
}

/* The seed at a node, or NULL. */
struct seed *find_seed(const struct edge_store *store, node_id node);
/* Adds a seed at a node that has none, and returns it. It returns NULL when memory runs out. */
struct seed *add_seed(struct edge_store *store, node_id node, double cost);
/* Empties the store, and makes a seed of cost 0 for each of these ends. */
bool edge_store_reset(struct edge_store *store, struct pool *pool, const struct flooder *flooder,
                      struct node_set ends);
/* Stores the costs of an edge, packed if they fit. There must be room for one more record. */
bool save_edge(struct edge_store *store, block_id block, enum square_edge edge,
               const struct edge_costs *costs);

/* ---- Flooding one block ---- */

/* Costs are counted in the flood's own units, in which a straight move into a cell of price 1 costs
 * rules.lengths.straight. On a grid of one price, that price counts as 1, which keeps the sums exact. */
struct flooder {
    const struct space *space;
    const struct space *cells; /* the same space without its headings */
    const struct block_kernels *kernels;
    const struct integer_kernels *integers; /* NULL unless they suit the prices and planes */
    struct block_rules rules;
    double unit;     /* the price that counts as 1 */
    double cheapest; /* the lowest price, as a multiple of that */
    unsigned planes;
    struct block *block; /* one for each plane, aligned within `memory` */
    char *memory;
    unsigned room;          /* how many planes that has room for */
    bool holds_unit_prices; /* the block's prices are all 1 */

    /* These are of the last block flooded. */
    bool is_in_lanes;                                 /* the costs inside its edges are still in integers */
    struct edge_costs edges[MOST_PLANES][EDGE_COUNT]; /* as they were before the flood */
    uint16_t portals[BLOCK_SIDE];                     /* a bit for each cell; valid only in a puzzle */
};

bool flooder_set_up(struct flooder *flooder, struct pool *pool, const struct space *space,
                    enum machine_level level);
/* Asks early for the memory that flooding a block will read. */
void prefetch_block(const struct flooder *flooder, const struct edge_store *store, block_id block);
/* Works out a block's costs from its edges and seeds. Returns how many sweeps that took. */
unsigned flood_block(struct flooder *flooder, const struct edge_store *store, enum side side, block_id block);
/* Keeps the costs of the block that was flooded last, if its record is one of the first few. */
void keep_inside(struct flooder *flooder, struct edge_store *store, block_id block);
/* Brings a visited block back into flooder->block, with costs no higher than they were at its last visit. */
void recall_block(struct flooder *flooder, const struct edge_store *store, enum side side, block_id block);

/* Most visits need only the edges of the flooded block, so its other costs are written out on demand. */
static inline struct block *flooded_inside(struct flooder *flooder) {
    if (flooder->is_in_lanes)
        flooder->integers->write_inside(flooder->block);
    flooder->is_in_lanes = false;
    return flooder->block;
}

static inline double flooded_cost(struct flooder *flooder, unsigned plane, int32_t x, int32_t y) {
    return flooded_inside(flooder)[plane].costs[BY_ROWS][y].at[x];
}

static inline unsigned count_flooded(const struct flooder *flooder) {
    return (flooder->is_in_lanes ? flooder->integers->count_reached
                                 : flooder->kernels->count_reached)(flooder->block);
}

/* Appends the path between a node, which the wave has reached at that cost, and the end that the wave came
 * from. Every price, and a turn, must be large enough to change that cost when it is added. */
bool descend(struct flooder *flooder, const struct edge_store *store, enum side side, node_id node,
             double cost, struct path *path);

#endif
