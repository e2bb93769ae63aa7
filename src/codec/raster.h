/* Where a decoder sends its picture: a few pixels at a time, so that it need not keep them all. */
#ifndef CODEC_RASTER_H
#define CODEC_RASTER_H

#include "base/pool.h"

struct pixel {
    uint8_t red, green, blue, alpha;
};

/* How far it is from being grey, from 0 to 255. */
static inline int chroma_of(struct pixel pixel) {
    return MAX(MAX(pixel.red, pixel.green), pixel.blue) - MIN(MIN(pixel.red, pixel.green), pixel.blue);
}

enum { RUN_PIXELS = 512 };

/* Pixels of one row, from column `x`, each `step` after the last. If the step is 1, x is a multiple of 8. */
struct pixel_run {
    uint32_t x, y, step, count;
    struct pixel pixels[RUN_PIXELS];
};

/* A row of indexes into a palette, from column `x`, each `step` after the last. If the step is 1, x is 0. */
struct indexed_row {
    uint32_t x, y, step, count;
    unsigned depth;       /* the bits of an index: 1, 2, 4 or 8 */
    const uint8_t *bytes; /* filled from the high bit down */
    const struct pixel *palette;
    unsigned palette_size;
};

static inline unsigned index_at(const uint8_t *bytes, size_t n, unsigned depth) {
    return (unsigned)bytes[n * depth / 8] >> (8 - depth - n * depth % 8) & ((1U << depth) - 1);
}

/* How the stored pixels are to be shown. All zeros is as they are stored. */
struct orientation {
    bool is_sideways;            /* the stored rows are shown as columns */
    bool reverses_x, reverses_y; /* along those axes as they are stored */
};

struct raster {
    struct pool *pool; /* for the decoder's memory, and its errors */
    /* A decoder calls `begin` once it knows the size, and then puts each pixel once, in any order. */
    bool (*begin)(void *context, uint32_t width, uint32_t height);
    void (*put)(void *context, const struct pixel_run *run);
    /* May be NULL. A row of a bit a pixel, or one that bilevel.h has made so, is offered here first, and is
     * unpacked for `put` only if this returns false. */
    bool (*put_bits)(void *context, const struct indexed_row *row);
    void *context;
    struct orientation *orientation; /* may be NULL. A decoder sets it if the file states one */
    const char *conversion;          /* may be NULL. Advice for a file that other programs can decode */
};

static inline const char *conversion_for(const struct raster *raster) {
    return raster->conversion ? raster->conversion : "convert it to PNG first";
}

void raster_put_row(const struct raster *raster, uint32_t y, const struct pixel *pixels, uint32_t width);
/* False if an index is not in the palette. */
bool raster_put_indexed(const struct raster *raster, const struct indexed_row *row);

#endif
