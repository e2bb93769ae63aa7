/* How much of a puzzle's errands a route has done. */
#ifndef ENGINE_ERRANDS_PROGRESS_H
#define ENGINE_ERRANDS_PROGRESS_H

#include "model/puzzle.h"

struct progress {
    key_set keys;
    uint32_t items; /* a bit for each, in the order of the puzzle's list */
    uint32_t vias;  /* how many have been passed */
};

static inline bool is_same_progress(struct progress a, struct progress b) {
    return a.keys == b.keys && a.items == b.items && a.vias == b.vias;
}

/* What there is to pick up on a cell. */
static inline struct progress things_on(const struct puzzle *puzzle, node_id cell) {
    struct progress things = {key_on(puzzle, cell), 0, 0};
    for (size_t i = 0; i < puzzle->items.count; i++)
        things.items |= (uint32_t)(puzzle->items.items[i] == cell) << i;
    return things;
}

/* The progress after arriving at a cell, on which those things lie. */
static inline struct progress progress_after(const struct puzzle *puzzle, struct progress progress,
                                             node_id cell, struct progress things) {
    progress.keys |= things.keys;
    progress.items |= things.items;
    while (progress.vias < puzzle->vias.count && puzzle->vias.items[progress.vias] == cell)
        progress.vias++;
    return progress;
}

#endif
