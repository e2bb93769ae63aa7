/* Ink is how far a pixel is from the colour of the floor around it, toward that of the walls. So it does not
 * depend on the light, or on what the two colours are. */
#ifndef READ_VISION_INK_H
#define READ_VISION_INK_H

#include "maze/picture.h"
#include "model/bitmap.h"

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

#endif
