/* Works out the costs inside one block from those on its edges. */
#ifndef BLOCKS_FLOOD_H
#define BLOCKS_FLOOD_H

#include "solvers/ping/blocks/edges.h"

struct flooder {
    const struct space *space;
    const struct block_kernels *kernels;
    struct block *block;                 /* within `memory`, on a cache line's boundary */
    struct edge_costs edges[EDGE_COUNT]; /* of the block that was flooded last, as they were before */
    struct block_rules rules;
    double cheapest; /* of the prices, as the flood counts them */
    char memory[sizeof(struct block) + 64];
};

/* The space is flat. With one price, costs count length alone, which keeps their sums exact. */
void flooder_set_up(struct flooder *flooder, const struct space *space, enum machine_level level);
/* Asks early for the memory that flooding a block will read. */
void prefetch_block(const struct flooder *flooder, const struct edge_store *store, block_id block);
/* Leaves the costs in flooder->block, and returns how many sweeps they took. */
unsigned flood_block(struct flooder *flooder, const struct edge_store *store, enum side side, block_id block);

/* Keeps the inside of the block that was flooded last, if it is one of the first few. */
void keep_inside(const struct flooder *flooder, struct edge_store *store, block_id block);
/* Leaves in flooder->block the prices of a block that has been visited, and costs no higher than they were
 * then.
 */
void recall_block(struct flooder *flooder, const struct edge_store *store, enum side side, block_id block);

#endif
