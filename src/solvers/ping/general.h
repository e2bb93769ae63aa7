/* Ping in any space: with diagonals, costs or several goals. */
#ifndef PING_GENERAL_H
#define PING_GENERAL_H

#include "model/frontier.h"
#include "model/node_map.h"
#include "solvers/solver.h"

struct general {
    struct node_map costs[2];
    struct frontier frontiers[2];
};

bool general_solve(struct general *general, const struct problem *problem, const struct run *run,
                   struct result *result);

#endif
