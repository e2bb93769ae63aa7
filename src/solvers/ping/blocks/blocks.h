/* Ping with diagonals, prices or many ends, on a flat grid: a wave floods a block of 16x16 cells at a time.
 */
#ifndef BLOCKS_BLOCKS_H
#define BLOCKS_BLOCKS_H

#include "model/frontier.h"
#include "solvers/ping/blocks/flood.h"
#include "solvers/ping/verdict.h"
#include "solvers/solver.h"

struct block_wave {
    struct edge_store store;
    struct frontier frontier; /* of blocks */
    struct estimate to_ends;  /* to this wave's own */
    block_id next;            /* the one that it has taken from there, to visit next */
    double key;               /* of that block: nothing in its frontier is less */
};

struct blocks {
    struct block_wave waves[2];
    struct flooder flooder;
    double best; /* the cheapest meeting so far: a cell that both waves have a cost for */
    maze_point meeting;
    double meeting_costs[2];
    uint64_t work, gained;  /* the cells that the waves have reached, and what that took */
    uint64_t corridor_work; /* the part of it that was spent with only a few blocks queued */
};

/* The result's path must be empty, and no node may be both a start and a goal. */
enum verdict blocks_solve(struct blocks *blocks, const struct problem *problem, const struct solver_run *run,
                          struct result *result);

#endif
