/* Which open cells of a grid can reach each other. */
#ifndef MODEL_REGIONS_H
#define MODEL_REGIONS_H

#include "model/ranks.h"
#include "model/space.h"

struct regions {
    struct ranks runs; /* the first cell of each run that is joined along its row */
    uint32_t *labels;  /* for each run, the first run of its region */
    uint32_t count;
};

bool regions_find(struct regions *regions, struct pool *pool, const struct space *space);

static inline uint32_t region_of(const struct regions *regions, node_id node) {
    return regions->labels[rank_of(&regions->runs, node)];
}

#endif
