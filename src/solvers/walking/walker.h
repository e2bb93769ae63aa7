/* What the solvers that walk share. A walker stands in one cell, sees only which of its four sides are open,
 * and moves a step at a time. Its path is the walk so far with every loop erased. */
#ifndef SOLVERS_WALKING_WALKER_H
#define SOLVERS_WALKING_WALKER_H

#include "solvers/solver.h"

/* The scratch of a solver that walks begins with one of these. */
struct walker {
    const struct problem *problem;
    const struct solver_run *run;
    struct result *result;
    node_id at;
    uint64_t steps;
    bool shows_erasure;       /* it reports the cells of each loop as abandoned */
    LIST(uint8_t) is_on_path; /* a bit for each cell */
};

/* Walks until it arrives, or has no more to try. It returns false only when memory runs out. */
typedef bool walking_method(struct walker *walker);

/* Solves as a solver does, from each start in turn. If none arrives, the outcome is `failure`. */
bool walker_solve(const struct problem *problem, const struct solver_run *run, struct result *result,
                  walking_method *method, maze_outcome failure);
/* For the solver's descriptor. */
const char *walker_objection(const struct space *space);

/* The side must be open. */
bool walker_step(struct walker *walker, way_id way);
void walker_report(const struct walker *walker, maze_event event, node_id cell);

/* A bit for each open side of its cell. */
static inline uint32_t walker_look(const struct walker *walker) {
    const struct space *space = walker->problem->space;
    return shape_of(space) == SHAPE_FLAT ? flat_ways(space, walker->at).mask
                                         : open_sides(&space->grid, walker->at);
}

static inline bool walker_has_arrived(const struct walker *walker) {
    return node_set_has(walker->problem->goals, walker->at);
}

#endif
