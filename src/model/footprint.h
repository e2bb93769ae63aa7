/* An agent that covers a rectangle of cells, and whose position is the top left one. Its moves are just those
 * of a point in a grid that is open only where the rectangle fits, so no solver needs to know of it. */
#ifndef MODEL_FOOTPRINT_H
#define MODEL_FOOTPRINT_H

#include "model/grid.h"

struct footprint {
    int32_t width, height; /* in cells, and at least 1 */
};

static inline bool is_one_cell(struct footprint footprint) {
    return footprint.width == 1 && footprint.height == 1;
}

static inline bool is_same_footprint(struct footprint a, struct footprint b) {
    return a.width == b.width && a.height == b.height;
}

/* The positions where a footprint fits. It starts as all zeros, and may be used again for any grid. */
struct fitted_grid {
    struct grid grid; /* it has bitmaps of its own, and shares its prices with the original */
    struct footprint footprint;
    /* The original, with copies of its bitmaps. Comparing those is quicker than fitting again, and is right
     * even if another maze has taken the memory of one that was freed. */
    struct grid original;
};

/* Brings `fitted` up to date for this grid and footprint. If `is_unchanged`, the caller vouches that the
 * grid's cells are as they were in the last call, and they are not compared. */
bool grid_fit(struct fitted_grid *fitted, struct pool *pool, const struct grid *grid,
              struct footprint footprint, bool is_unchanged);

#endif
