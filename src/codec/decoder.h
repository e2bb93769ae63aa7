/* What a decoder of pictures is. read/picture/decoders.c lists them. */
#ifndef CODEC_DECODER_H
#define CODEC_DECODER_H

#include "base/source.h"
#include "codec/raster.h"

struct decoder {
    /* The source holds HEAD_BYTES, or the whole file if that is shorter. */
    bool (*recognise)(const struct source *source);
    bool (*decode)(struct source *source, const struct raster *raster);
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

#endif
