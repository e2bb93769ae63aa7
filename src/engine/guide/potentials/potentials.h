/* Landmarks for every node of any space, whatever its costs.
 *
 * A potential is a number at each node that no arc lowers by more than the arc's cost. So the fall from a
 * node to the goal is an estimate that is never too high. A landmark gives two: the distance to it, and the
 * distance from it negated. They count whole units, with each arc rounded down, which keeps that promise
 * exactly. */
#ifndef POTENTIALS_POTENTIALS_H
#define POTENTIALS_POTENTIALS_H

#include "engine/guide/landmarks.h"
#include "solvers/solver.h"

enum { POTENTIALS = 2 * LANDMARKS };

struct node_potentials {
    int32_t units[POTENTIALS];
};

struct potentials {
    const struct space *space;
    double unit; /* a power of two */
    struct node_potentials *of_nodes;
};

/* `space` must be set. */
bool potentials_measure(struct potentials *potentials, struct pool *pool, const struct regions *regions);

#endif
