/* What the two loops of best-first search share. */
#ifndef BEST_FIRST_SEARCH_H
#define BEST_FIRST_SEARCH_H

#include "model/frontier.h"
#include "solvers/solver.h"
#include "solvers/trail.h"

struct best_first {
    struct frontier frontier;
    struct trail trail;
    struct estimate estimate;
};

#endif
