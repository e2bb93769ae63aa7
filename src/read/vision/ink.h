/* Ink is how far a pixel is from the colour of the floor around it, toward that of the walls. So it does not
 * depend on the light, or on what the two colours are. */
#ifndef READ_VISION_INK_H
#define READ_VISION_INK_H

#include "maze/image.h"
#include "read/vision/mask.h"

struct ink {
    const struct grid *grid;
    uint8_t *levels;    /* for each pixel, row after row */
    double floor, wall; /* the usual level of each */
};

/* The image must have planes. */
bool ink_measure(struct ink *ink, struct pool *pool, const struct image *image, const struct grid *grid,
                 bool walls_are_light);
/* The pixels that are more than this share of the way from floor to wall. */
struct mask ink_beyond(struct pool *pool, const struct ink *ink, double share);

/* The pixel for each sample in turn. A large prime step meets every pixel once, and keeps in time with no
 * pattern of walls. */
static inline size_t sample_index(size_t sample, size_t pixels) {
    return (size_t)(sample * (uint64_t)2654435761U % pixels);
}

/* Otsu's method: the two classes of levels that differ most. */
struct classes {
    unsigned highest_low;
    double low_mean, high_mean;
};

struct classes split_levels(const uint32_t counts[256]);

#endif
