/* Encodes pixels as a PNG. It knows nothing of mazes. */
#ifndef PICTURE_PNG_FILE_H
#define PICTURE_PNG_FILE_H

#include "base/pool.h"
#include "write/out.h"

struct png_file {
    struct pool *pool; /* for scratch */
    struct out *out;
    int32_t width, height;
};

/* Stores the red, green and blue of each pixel of a row in turn. It may be asked for a row more than once. */
typedef void row_painter(const void *context, int32_t y, uint8_t *rgb);

/* These are false only if memory runs out. */

/* The canvas has a byte a pixel, and the palette three bytes a colour. */
bool png_write_indexed(const struct png_file *file, const uint8_t *canvas, const uint8_t *palette,
                       size_t color_count);
/* Uses a palette if the colours fit in one. Otherwise it holds only a few rows at a time. */
bool png_write_painted(const struct png_file *file, row_painter *paint_row, const void *context);

#endif
