/* Packs numbers into bytes from the low bit up, as deflate and GIF do, and passes them on in pieces. */
#ifndef CODEC_BITS_H
#define CODEC_BITS_H

#include "base/machine.h"
#include "mazesolve.h"

struct bit_packer {
    maze_sink *sink;
    void *context;
    bool failed;              /* the sink refused some bytes, and is given no more */
    uint64_t bits;            /* that do not yet fill a byte */
    unsigned count;           /* of those bits */
    size_t used;              /* of the bytes below */
    uint8_t bytes[255 * 128]; /* a whole number of GIF's blocks */
};

/* Gives the whole bytes so far to the sink. */
static inline void pack_flush(struct bit_packer *packer) {
    if (!packer->failed && packer->used)
        packer->failed = !packer->sink(packer->context, packer->bytes, packer->used);
    packer->used = 0;
}

static inline void pack_bits(struct bit_packer *packer, uint32_t value, unsigned count) {
    assert(count <= 32 && value <= low_bits(count));
    packer->bits |= (uint64_t)value << packer->count;
    for (packer->count += count; packer->count >= 8; packer->count -= 8, packer->bits >>= 8) {
        packer->bytes[packer->used++] = (uint8_t)packer->bits;
        if (RARELY(packer->used == sizeof packer->bytes))
            pack_flush(packer);
    }
}

/* Pads the last byte with zeros. */
static inline void pack_to_byte(struct bit_packer *packer) {
    pack_bits(packer, 0, (8 - packer->count) % 8);
}

#endif
