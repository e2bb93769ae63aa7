/* GIF's LZW, for 8-bit pixels. */
#ifndef CODEC_LZW_H
#define CODEC_LZW_H

#include "codec/bits.h"

enum { LZW_PIXEL_BITS = 8, LZW_SLOT_BITS = 14 };

struct lzw {
    struct bit_packer packer;
    /* The dictionary, as a hash table in which 0 is an empty slot. An entry's key, in its high bits, is the
     * code of a string and one more pixel. Its low 12 bits are the code of that longer string. */
    uint32_t slots[1 << LZW_SLOT_BITS];
    unsigned next_code;
    unsigned width; /* of a code, in bits */
};

/* Compresses at least one pixel. Set the packer's sink and context first. */
void lzw_all(struct lzw *lzw, const uint8_t *pixels, size_t count);

#endif
