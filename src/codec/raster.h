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

struct raster {
    struct pool *pool; /* for the decoder's memory, and its errors */
    /* A decoder calls `begin` once it knows the size, and then puts each pixel once, in any order. */
    bool (*begin)(void *context, uint32_t width, uint32_t height, bool has_alpha);
    void (*put)(void *context, const struct pixel_run *run);
    void *context;
};

/* What is left to read of a file in memory. */
struct bytes {
    const uint8_t *at;
    size_t size;
};

/* Takes the next `size` bytes. NULL, with nothing taken, if there are too few. */
static inline const uint8_t *bytes_take(struct bytes *bytes, size_t size) {
    if (size > bytes->size)
        return NULL;
    const uint8_t *taken = bytes->at;
    *bytes = (struct bytes){taken + size, bytes->size - size};
    return taken;
}

/* The number in `size` bytes, of which there are at most 4. */
static inline uint32_t load_number(const uint8_t *bytes, unsigned size, bool is_big_endian) {
    uint32_t number = 0;
    for (unsigned i = 0; i < size; i++)
        number = number << 8 | bytes[is_big_endian ? i : size - 1 - i];
    return number;
}

void raster_put_row(const struct raster *raster, uint32_t y, const struct pixel *pixels, uint32_t width);

/* Each decodes a whole file. */
bool bmp_decode(struct bytes file, const struct raster *raster);
bool gif_decode(struct bytes file, const struct raster *raster); /* its first frame */
bool jpeg_decode(struct bytes file, const struct raster *raster);

#define CONVERT_ADVICE "convert it to PNG first, for example with: "
#define USUAL_CONVERTER "magick FILE maze.png"

#endif
