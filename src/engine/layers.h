/* Explores a grid in which all moves cost the same, and counts the shortest paths to each cell. Cheapest
 * first is then a layer at a time, which is several times as quick as watching a search. */
#ifndef ENGINE_LAYERS_H
#define ENGINE_LAYERS_H

#include "engine/tallies.h"
#include "model/problem.h"

struct arrival {
    node_id node;
    uint64_t paths; /* UINT64_MAX means at least that many */
};

typedef LIST(struct arrival) arrival_list;

struct layers {
    arrival_list cells; /* all that are `steps` from the nearest start; none when the end has come */
    uint32_t steps;

    const struct space *space;
    arrival_list next;
    uint8_t *is_done, *is_queued;
    /* A cell is queued with the paths that come through one neighbour. Those through others wait here. */
    uint8_t *has_more_paths;
    struct tallies more_paths;
};

static inline bool space_has_layers(const struct space *space) {
    return space_promises(space, IS_GRID | IS_UNIFORM);
}

/* The first layer is the starts. Unless paths are counted, every cell has 0. */
bool layers_begin(struct layers *layers, struct pool *pool, const struct problem *problem, bool counts_paths);
bool layers_advance(struct layers *layers);

#endif
