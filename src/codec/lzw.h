/* GIF's LZW, for 8-bit pixels. */
#ifndef CODEC_LZW_H
#define CODEC_LZW_H

#include "codec/bits.h"

enum { LZW_PIXEL_BITS = 8, LZW_SLOT_BITS = 14 };

struct lzw {
    struct bit_packer packer;
    uint32_t
        slots[1 << LZW_SLOT_BITS]; /* by hash: a code and the pixel after it, then 12 bits of code for both */
    unsigned next_code, width;
};

/* The packer's sink is set. There is at least one pixel. */
void lzw_all(struct lzw *lzw, const uint8_t *pixels, size_t count);

#endif
