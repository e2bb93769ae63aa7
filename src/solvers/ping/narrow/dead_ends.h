/* Short cut: shutting off dead ends. A room with one passage is on no shortest path unless it is an end, so
 * that passage can be shut, and then perhaps the next. In a maze of narrow corridors, where a wave gains a
 * room or two a word, this removes most of the maze far faster than the waves could search it. */
#ifndef NARROW_DEAD_ENDS_H
#define NARROW_DEAD_ENDS_H

#include "solvers/ping/narrow/rooms.h"
#include "solvers/solver.h"

/* `tips` is scratch. */
bool dead_ends_shut(const struct rooms *rooms, struct node_set spared, node_list *tips,
                    const struct solver_run *run);

#endif
