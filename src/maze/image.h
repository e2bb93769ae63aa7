/* The picture that a maze was read from, as it looks when laid over white. A pixel is a cell of the grid. */
#ifndef MAZE_IMAGE_H
#define MAZE_IMAGE_H

#include "model/grid.h"

enum { RED, GREEN, BLUE, CHANNELS };

/* All zeros is no image. At most one of the two forms is in use. */
struct image {
    uint8_t *is_white; /* of a black and white picture: a bitmap of the grid's shape */
    uint8_t
        *planes[CHANNELS]; /* of any other: a byte a pixel, row after row. A grey one has one plane, thrice */
};

static inline bool has_image(const struct image *image) {
    return image->is_white || image->planes[RED];
}

static inline bool is_grey(const struct image *image) {
    return image->planes[RED] == image->planes[GREEN];
}

/* Stores the red, green and blue of each pixel of a row in turn. */
void image_row(const struct image *image, const struct grid *grid, int32_t y, uint8_t *rgb);
/* The same for a row of the picture when each pixel is made a square of `scale` pixels a side. */
void image_row_enlarged(const struct image *image, const struct grid *grid, int32_t scale, int32_t y,
                        uint8_t *rgb);

#endif
