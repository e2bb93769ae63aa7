/* Ping in any space: a wave takes one node at a time from a queue. */
#ifndef PING_NODES_H
#define PING_NODES_H

#include "model/frontier.h"
#include "solvers/ping/verdict.h"
#include "solvers/solver.h"
#include "solvers/trail.h"

struct node_wave {
    struct frontier frontier;
    struct trail trail;
    struct estimate to_ends; /* to this wave's own */
    double most_estimate;    /* which is capped at this */
    double key;              /* the last that it took: nothing in its frontier is less */
};

struct node_waves {
    struct node_wave sides[2];
};

/* The result's path must be empty. In a winding maze estimates say nothing, and HEURISTIC_ZERO saves their
 * time. Unless `patience` is 0, it gives up after expanding that many nodes. */
enum verdict nodes_solve(struct node_waves *waves, const struct problem *problem,
                         const struct solver_run *run, enum heuristic heuristic, uint64_t patience,
                         struct result *result);

#endif
