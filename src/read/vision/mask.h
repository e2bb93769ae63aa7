/* A mask is a set of a picture's pixels, as a bitmap of a grid's shape. No bit is set off the grid. */
#ifndef READ_VISION_MASK_H
#define READ_VISION_MASK_H

#include "model/grid.h"

struct mask {
    const struct grid *grid;
    uint8_t *bits; /* NULL if memory ran out when it was made */
};

struct mask mask_new(struct pool *pool, const struct grid *grid);
struct mask mask_copy(struct pool *pool, struct mask mask);
/* The pixels that are not in the mask. */
struct mask mask_complement(struct pool *pool, struct mask mask);
void mask_release(struct pool *pool, struct mask mask);

void mask_invert(struct mask mask);
void mask_add(struct mask mask, struct mask more);
void mask_remove(struct mask mask, struct mask less);
void mask_keep(struct mask mask, struct mask only);
/* Adds the pixels of row `y` from `first` up to `end`. */
void mask_add_run(struct mask mask, int32_t y, int32_t first, int32_t end);
/* Sets row `y` from a byte for each pixel, which is 0 or 1. The bytes run on, as zeros, to a multiple of 8.
 */
void mask_set_row(struct mask mask, int32_t y, const uint8_t *flags);

uint64_t mask_count(struct mask mask);
/* How many stretches of pixels its rows have. */
uint64_t mask_count_runs(struct mask mask);

/* Finds its nearest pixel, if one is within a few pixels' reach. */
bool nearest_in_mask(struct mask mask, maze_point at, int32_t reach, maze_point *nearest);

static inline int64_t square_distance(maze_point a, maze_point b) {
    return (int64_t)(a.x - b.x) * (a.x - b.x) + (int64_t)(a.y - b.y) * (a.y - b.y);
}

static inline bool mask_has(struct mask mask, maze_point at) {
    return bit_at(mask.bits, grid_node(mask.grid, at));
}

#endif
