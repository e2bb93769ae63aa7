/* What a wave remembers: only the costs on the edges of blocks.
 *
 * A block is 16x16 cells and shares its outer rows and columns with its neighbours, so every move lies within
 * one block. Each block's record holds its top and left edges, and is made when the wave first comes near. */
#ifndef BLOCKS_EDGES_H
#define BLOCKS_EDGES_H

#include "base/kernels/block.h"
#include "model/problem.h"

/* Cells from a block to the next. */
enum { BLOCK_PITCH = BLOCK_SIDE - 1 };

/* Blocks are numbered in reading order. A column and a row beyond the grid hold the last edges. */
typedef uint32_t block_id;

/* Where an edge's costs are: twice their index in `packed`, or one more than twice that in `wide`. */
typedef uint32_t edge_handle;

/* The handle of every edge that has not been reached. */
enum { BLANK_EDGE = 1 };

struct block_record {
    edge_handle top, left;
    double key; /* with which the block is queued, or infinite */
    block_id block;
    uint16_t reached; /* cells, at its last visit */
    bool has_ends;    /* of this wave */
};

/* An end, and the one block that it is counted in. */
struct block_end {
    block_id block;
    uint8_t x, y;
};

struct block_ends {
    const struct block_end *items;
    size_t count;
};

/* For its first few blocks a wave keeps the inside too, as of the last visit. A short query then finds its
 * path without flooding any block again. */
enum { KEPT_INSIDES = 32 };

struct inside {
    struct edge_costs rows[BLOCK_SIDE];
};

struct edge_store {
    struct pool *pool;
    const struct block_kernels *kernels;
    uint32_t columns, rows; /* of the blocks that cover the grid */
    LIST(uint32_t) places;  /* of each block's record; record 0 stands for all that have none */
    LIST(struct block_record) records;
    LIST(struct packed_costs) packed;
    LIST(struct edge_costs) wide;
    LIST(struct block_end) ends; /* sorted by block */
    struct inside *insides;      /* by place */
};

/* Empties the store, and gives the blocks of these ends their records. */
bool edge_store_reset(struct edge_store *store, struct pool *pool, const struct block_kernels *kernels,
                      const struct grid *grid, struct node_set ends);
/* There must be room for one more record. */
bool save_edge(struct edge_store *store, block_id block, enum square_edge edge,
               const struct edge_costs *costs);
struct block_ends ends_in_block(const struct edge_store *store, block_id block);

static inline block_id block_at(const struct edge_store *store, uint32_t column, uint32_t row) {
    return row * (store->columns + 1) + column;
}

static inline maze_point block_corner(const struct edge_store *store, block_id block) {
    return (maze_point){(int32_t)(block % (store->columns + 1) * BLOCK_PITCH),
                        (int32_t)(block / (store->columns + 1) * BLOCK_PITCH), 0};
}

static inline block_id block_beyond(const struct edge_store *store, block_id block, enum square_edge edge) {
    const block_id step = edge % 2 ? 1 : store->columns + 1;
    return edge == RIGHT_EDGE || edge == BOTTOM_EDGE ? block + step : block - step;
}

/* The block whose record holds that edge of this one. */
static inline block_id edge_owner(const struct edge_store *store, block_id block, enum square_edge edge) {
    return edge == RIGHT_EDGE || edge == BOTTOM_EDGE ? block_beyond(store, block, edge) : block;
}

/* For reading. */
static inline struct block_record *find_record(const struct edge_store *store, block_id block) {
    return &store->records.items[store->places.items[block]];
}

/* For writing. There must be room for one more record, so that none moves. */
static inline struct block_record *claim_record(struct edge_store *store, block_id block) {
    if (!store->places.items[block]) {
        assert(store->records.count < store->records.capacity);
        store->places.items[block] = (uint32_t)store->records.count;
        store->records.items[store->records.count] = store->records.items[0];
        store->records.items[store->records.count].block = block;
        store->records.count++;
    }
    return find_record(store, block);
}

static inline edge_handle find_edge(const struct edge_store *store, block_id block, enum square_edge edge) {
    const struct block_record *owner = find_record(store, edge_owner(store, block, edge));
    return edge % 2 ? owner->left : owner->top;
}

static inline void load_edge(const struct edge_store *store, edge_handle handle, struct edge_costs *costs) {
    if (handle % 2)
        *costs = store->wide.items[handle / 2];
    else
        store->kernels->unpack(&store->packed.items[handle / 2], costs);
}

#endif
