/* Decoding picture files. A decoder does not return a picture. It passes the pixels to a sink a few at a
 * time, so that a picture far larger than memory can still be read into a grid of one bit a cell.
 *
 * The first half of this header is for the callers of decoders. The second half is what the decoders share,
 * and is defined in decoder.c. */
#ifndef CODEC_DECODER_H
#define CODEC_DECODER_H

#include "base/pool.h"
#include "base/source.h"

struct pixel {
    uint8_t red, green, blue, alpha;
};

/* How far a pixel is from being grey, from 0 to 255. */
static inline int chroma_of(struct pixel pixel) {
    return MAX(MAX(pixel.red, pixel.green), pixel.blue) - MIN(MIN(pixel.red, pixel.green), pixel.blue);
}

/* A pixel's luma, as Rec. 601 defines it, in thousandths of a level: from 0 to 255000. */
static inline int32_t luma_thousandths(struct pixel pixel) {
    return 299 * pixel.red + 587 * pixel.green + 114 * pixel.blue;
}

enum { RUN_PIXELS = 512 };

/* Some pixels of row `y`, at the columns x, x + step, and so on. Only an interlaced PNG has a step above 1.
 * If the step is 1, x is a multiple of 8. */
struct pixel_run {
    uint32_t x, y, step, count;
    struct pixel pixels[RUN_PIXELS];
};

/* A whole row of indexes into a palette, placed as the pixels of a run are. If the step is 1, x is 0. */
struct indexed_row {
    uint32_t x, y, step, count;
    unsigned depth;       /* the bits in an index: 1, 2, 4 or 8 */
    const uint8_t *bytes; /* each is filled from its high bit down */
    const struct pixel *palette;
    unsigned palette_size;
};

static inline unsigned index_at(const uint8_t *bytes, size_t n, unsigned depth) {
    return (unsigned)bytes[n * depth / 8] >> (8 - depth - n * depth % 8) & ((1U << depth) - 1);
}

/* How the stored pixels are to be shown. If all are false, the pixels are shown as they are stored. */
struct orientation {
    bool is_sideways;            /* the stored rows are shown as columns */
    bool reverses_x, reverses_y; /* these name the axes of the stored picture */
};

struct pixel_sink {
    struct pool *pool; /* supplies the decoder's memory, and takes its errors */
    /* A decoder calls `begin` once it knows the size, and then puts each pixel once, in any order. */
    bool (*begin)(void *context, uint32_t width, uint32_t height);
    void (*put)(void *context, const struct pixel_run *run);
    /* An optional short cut, many times faster than `put`. A row of one bit a pixel is offered here first,
     * and is unpacked for `put` only if this returns false. */
    bool (*put_bits)(void *context, const struct indexed_row *row);
    void *context;
    struct orientation *orientation; /* optional; a decoder sets it if the file states one */
    const char *conversion;          /* optional; advice for a file that only other programs can decode */
};

/* One picture format. read/picture.c lists the decoders. */
struct decoder {
    /* The source holds HEAD_BYTES, or the whole file if that is shorter. */
    bool (*recognise)(const struct source *source);
    bool (*decode)(struct source *source, const struct pixel_sink *sink);
    bool needs_whole_file; /* if so, the caller must first read the source to its end */
};

extern const struct decoder bmp_decoder, gif_decoder, jpeg_decoder, netpbm_decoder, png_decoder;

/* What the decoders share. */

/* Reports a damaged file, and returns false. */
static inline bool report_damage(const struct pixel_sink *sink, const char *format, const char *cause) {
    return FAIL_AT(sink->pool->error, NOWHERE, "damaged %s: %s", format, cause);
}

/* Reports an undamaged file that uses a feature which no decoder here has, and returns false. */
static inline bool report_unsupported(const struct pixel_sink *sink, const char *format,
                                      const char *feature) {
    return FAIL_AT(sink->pool->error, NOWHERE, "this %s has %s; %s", format, feature,
                   sink->conversion ? sink->conversion : "convert it to PNG first");
}

/* The unread part of a file that is in memory. */
struct bytes {
    const uint8_t *at;
    size_t size;
};

static inline struct bytes whole_file(const struct source *source) {
    assert(source->ended);
    return (struct bytes){(const uint8_t *)source_bytes(source), source_size(source)};
}

/* Takes the next `size` bytes. If there are too few, it takes nothing and returns NULL. */
static inline const uint8_t *bytes_take(struct bytes *bytes, size_t size) {
    if (size > bytes->size)
        return NULL;
    const uint8_t *taken = bytes->at;
    *bytes = (struct bytes){taken + size, bytes->size - size};
    return taken;
}

/* These two load a number of at most 4 bytes. */
static inline uint32_t load_big_endian(const uint8_t *bytes, unsigned size) {
    uint32_t number = 0;
    for (unsigned i = 0; i < size; i++)
        number = number << 8 | bytes[i];
    return number;
}

static inline uint32_t load_little_endian(const uint8_t *bytes, unsigned size) {
    uint32_t number = 0;
    while (size--)
        number = number << 8 | bytes[size];
    return number;
}

void sink_put_row(const struct pixel_sink *sink, uint32_t y, const struct pixel *pixels, uint32_t width);
/* Returns false if an index is not in the palette. */
bool sink_put_indexed(const struct pixel_sink *sink, const struct indexed_row *row);

/* A maze is often black and white, but stored with more than one bit a pixel. A `struct bilevel` finds the
 * rows that have only those two colours, and packs them for the sink's `put_bits`. The functions that make
 * one return NULL if memory runs out. No row may have more than `width` pixels. */
struct bilevel;

/* Makes a bilevel for indexes of 2, 4 or 8 bits. */
struct bilevel *bilevel_of_palette(const struct pixel_sink *sink, uint32_t width, unsigned depth,
                                   const struct pixel *palette, unsigned palette_size);
/* Makes a bilevel for pixels of 1 to 8 bytes, of which the last `alpha_bytes` are alpha. */
struct bilevel *bilevel_of_samples(const struct pixel_sink *sink, uint32_t width, unsigned pixel_bytes,
                                   unsigned alpha_bytes);
/* Puts a row as bits, ignoring the row's own depth and palette. Returns false, having put nothing, if the row
 * has some other colour or the sink declines it. */
bool bilevel_put(const struct bilevel *bilevel, const struct indexed_row *row);

/* Tells the sink the orientation that the EXIF data of a JPEG or a PNG states, if any. The data begins at its
 * TIFF header, or at the name that a JPEG puts before that header. */
void exif_report_orientation(const struct pixel_sink *sink, struct bytes data);

#endif
