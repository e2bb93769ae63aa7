/* Ping in a maze of narrow corridors: it makes the maze smaller, and then sends the waves over what is left.
 */
#ifndef NARROW_NARROW_H
#define NARROW_NARROW_H

#include "solvers/ping/narrow/rooms.h"
#include "solvers/ping/words/words.h"

struct narrow {
    struct rooms rooms;
    node_list tips;
    struct path tail;   /* the corridor that ends at the goal, from the goal back */
    struct grid pruned; /* the maze's cells, less its dead ends */
};

/* As words_solve, but the result's path must be empty. */
enum verdict narrow_solve(struct narrow *narrow, struct words *words, const struct run *run,
                          const struct grid *grid, const node_id ends[2], struct result *result);

#endif
