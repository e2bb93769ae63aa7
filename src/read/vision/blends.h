/* The colours that a picture's walls and floor account for, and the pixels that have some other. */
#ifndef READ_VISION_BLENDS_H
#define READ_VISION_BLENDS_H

#include "model/bitmap.h"
#include "read/vision/hue.h"

/* Wall, floor and every blend of the two lie on one line among the colours. */
struct blends {
    struct color dark, light, direction; /* the direction has length 1 */
};

/* The image must have planes, as for all of these. */
struct blends find_blends(const struct image *image, size_t pixels);
/* A colour is odd if its distance from the blends is more than this share of its own brightness. */
struct mask find_odd_pixels(struct pool *pool, const struct image *image, const struct grid *grid,
                            struct blends blends, float share);
/* Whether there are dark pixels and, but for the odd ones, they all have one colour. */
bool find_dark_uniformity(bool *is_uniform, struct pool *pool, const struct image *image, struct mask odd);

#endif
