/* Which nodes are connected. No path leaves a region; in a symmetric space, any two nodes of one have a path.
 */
#ifndef MODEL_REGIONS_H
#define MODEL_REGIONS_H

#include "model/bitmap.h"
#include "model/problem.h"

/* A run is a stretch of consecutive nodes that are known to be connected, so only runs need labels. */
struct regions {
    struct ranks runs; /* the first node of each */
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

/* For topologies to choose from. The first two work on a grid's bitmaps; the last suits any space. */
bool regions_of_open_cells(struct regions *regions, struct pool *pool, const struct space *space);
bool regions_between_walls(struct regions *regions, struct pool *pool, const struct space *space);
bool regions_by_arcs(struct regions *regions, struct pool *pool, const struct space *space);

#endif
