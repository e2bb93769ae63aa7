/* What a decoder of pictures is. read/picture/decoders.c lists them. */
#ifndef CODEC_DECODER_H
#define CODEC_DECODER_H

#include "base/pool.h"
#include "base/source.h"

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

struct pixel_sink {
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

static inline const char *conversion_for(const struct pixel_sink *sink) {
    return sink->conversion ? sink->conversion : "convert it to PNG first";
}

void sink_put_row(const struct pixel_sink *sink, uint32_t y, const struct pixel *pixels, uint32_t width);
/* False if an index is not in the palette. */
bool sink_put_indexed(const struct pixel_sink *sink, const struct indexed_row *row);

struct decoder {
    /* The source holds HEAD_BYTES, or the whole file if that is shorter. */
    bool (*recognise)(const struct source *source);
    bool (*decode)(struct source *source, const struct pixel_sink *sink);
    bool needs_whole_file; /* to be in the source already; any other decoder reads as it goes */
};

extern const struct decoder bmp_decoder, gif_decoder, jpeg_decoder, netpbm_decoder, png_decoder;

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

static inline struct bytes whole_file(const struct source *source) {
    assert(source->ended);
    return (struct bytes){(const uint8_t *)source_bytes(source), source_size(source)};
}

struct bilevel;

/* These return NULL if memory runs out. No row may have more than `width` pixels. */

/* For indexes of 2, 4 or 8 bits. */
struct bilevel *bilevel_of_palette(const struct pixel_sink *sink, uint32_t width, unsigned depth,
                                   const struct pixel *palette, unsigned palette_size);
/* For pixels of 1 to 8 bytes, of which the last `alpha_bytes` are alpha. */
struct bilevel *bilevel_of_samples(const struct pixel_sink *sink, uint32_t width, unsigned pixel_bytes,
                                   unsigned alpha_bytes);

/* Only the row's place and its bytes are used. Returns false, having put nothing, if it has some other colour
 * or the sink wants pixels. */
bool bilevel_put(const struct bilevel *bilevel, const struct indexed_row *row);

/* Tells the sink the orientation, if the data states one. The data begins at its TIFF header, or at the
 * name that a JPEG puts before that. */
void exif_report_orientation(const struct pixel_sink *sink, struct bytes data);

#endif
