/* Ping in a maze of narrow corridors: it makes the maze smaller, and then sends the waves over what is left.
 */
#ifndef NARROW_NARROW_H
#define NARROW_NARROW_H

#include "solvers/ping/narrow/layers.h"
#include "solvers/ping/nodes.h"
#include "solvers/ping/words/words.h"

struct narrow {
    /* The forms that it hands the smaller maze to. Without `words`, it uses layers instead. */
    struct node_waves *nodes;
    struct words *words;

    struct rooms rooms;
    seed_list seeds[2];
    node_list spared, tips;
    struct path tail; /* the corridor that ends at the goal, from the goal back */
    struct layers layers;
    struct space pruned; /* the problem's own, less its dead ends */
    uint8_t *pruned_bits;
};

/* The space is planar. The result's path must be empty, and no node may be both a start and a goal. */
enum verdict narrow_solve(struct narrow *narrow, const struct problem *problem, const struct solver_run *run,
                          struct result *result);

#endif
