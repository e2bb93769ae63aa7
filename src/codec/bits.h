/* Packs numbers into bytes from the low bit up, as deflate and GIF do, and passes them on in pieces. */
#ifndef CODEC_BITS_H
#define CODEC_BITS_H

#include "base/machine.h"
#include "mazesolve.h"

struct bit_packer {
    maze_sink *sink;
    void *context;
    bool failed;
    uint64_t bits;
    unsigned count;
    size_t used;
    uint8_t bytes[255 * 128]; /* a whole number of GIF's blocks */
};

static inline void pack_pass_on(struct bit_packer *packer) {
    packer->failed =
        packer->failed || (packer->used && !packer->sink(packer->context, packer->bytes, packer->used));
    packer->used = 0;
}

static inline void pack_bits(struct bit_packer *packer, uint32_t value, unsigned count) {
    packer->bits |= (uint64_t)value << packer->count;
    for (packer->count += count; packer->count >= 8; packer->count -= 8, packer->bits >>= 8) {
        packer->bytes[packer->used++] = (uint8_t)packer->bits;
        if (RARELY(packer->used == sizeof packer->bytes))
            pack_pass_on(packer);
    }
}

static inline void pack_to_byte(struct bit_packer *packer) {
    pack_bits(packer, 0, (8 - packer->count) % 8);
}

#endif
