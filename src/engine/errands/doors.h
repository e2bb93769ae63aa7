/* A shut door is a wall. This keeps a copy of a maze's space in which they are, so that no solver needs to
 * know of doors, and finds the moves that they bar. */
#ifndef ENGINE_ERRANDS_DOORS_H
#define ENGINE_ERRANDS_DOORS_H

#include "model/problem.h"
#include "model/puzzle.h"

struct doors {
    const struct puzzle *puzzle;
    const struct space *open; /* the maze's own space, where every door is open */
    struct space space;
};

/* They all begin shut. The puzzle must have some. */
bool doors_set_up(struct doors *doors, struct pool *pool, const struct puzzle *puzzle,
                  const struct space *open);
/* Opens those of these keys, and shuts the rest. */
void doors_unlock(struct doors *doors, key_set keys);

/* A move that needs some keys. One that would be possible with either of two sets has a gate for each. */
struct gate {
    node_id from;
    way_id way;
    key_set keys;
};

typedef LIST(struct gate) gate_list;

/* Lists the gates, in the order of their cells. The doors must be shut, and are left so. */
bool doors_find_gates(struct doors *doors, struct pool *pool, gate_list *gates);

#endif
