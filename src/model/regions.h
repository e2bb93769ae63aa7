/* Regions are the connected components of a space, with the direction of arcs ignored. No path leaves a
 * region, and in a symmetric space any two nodes of a region have a path between them. */
#ifndef MODEL_REGIONS_H
#define MODEL_REGIONS_H

#include "model/bitmap.h"
#include "model/problem.h"

/* A run is a stretch of consecutive nodes that are known to be connected, so only runs need labels. */
struct regions {
    struct ranks runs; /* marks the first node of each run */
    uint32_t *labels;  /* for each run, the first run of its region */
    uint32_t count;
};

static inline bool regions_find(struct regions *regions, struct pool *pool, const struct space *space) {
    return space->topology->find_regions(regions, pool, space);
}

/* In a grid, the cell must be open. */
static inline uint32_t region_of(const struct regions *regions, node_id node) {
    return regions->labels[rank_of(&regions->runs, node)];
}

/* Whether no start shares a region with a goal. */
bool ends_are_disconnected(const struct regions *regions, struct node_set starts, struct node_set goals);

/* The implementations of a topology's find_regions. The first two work on a grid's bitmaps, and the last
 * suits any space. */
bool regions_of_open_cells(struct regions *regions, struct pool *pool, const struct space *space);
bool regions_between_walls(struct regions *regions, struct pool *pool, const struct space *space);
bool regions_by_arcs(struct regions *regions, struct pool *pool, const struct space *space);

#endif
