#include "maze/image.h"

void image_row(const struct image *image, const struct grid *grid, int32_t y, uint8_t *rgb) {
    assert(has_image(image) && y >= 0 && y < grid->height);
    const size_t width = (size_t)grid->width;
    if (image->is_white) {
        for (size_t x = 0; x < width; x++)
            memset(rgb + CHANNELS * x, bit_at(image->is_white, grid_node_xy(grid, 0, y) + x) ? 255 : 0,
                   CHANNELS);
        return;
    }
    const uint8_t *red = image->planes[RED] + (size_t)y * width;
    const uint8_t *green = image->planes[GREEN] + (size_t)y * width;
    const uint8_t *blue = image->planes[BLUE] + (size_t)y * width;
    for (size_t x = 0; x < width; x++, rgb += CHANNELS) {
        rgb[RED] = red[x];
        rgb[GREEN] = green[x];
        rgb[BLUE] = blue[x];
    }
}

void image_row_enlarged(const struct image *image, const struct grid *grid, int32_t scale, int32_t y,
                        uint8_t *rgb) {
    image_row(image, grid, y / scale, rgb);
    /* It spreads from the right, so that no pixel is overwritten before it is copied. */
    for (size_t x = (size_t)grid->width * (size_t)scale - 1; scale > 1 && x > 0; x--)
        memcpy(rgb + CHANNELS * x, rgb + CHANNELS * (x / (size_t)scale), CHANNELS);
}
