/* Compresses with GIF's LZW. It writes the code of the longest string that the dictionary has, and then adds
 * that string with one more pixel. A full dictionary is cleared. */
#include "codec/compress.h"

enum { CLEAR = 1 << LZW_PIXEL_BITS, END, FIRST_FREE };

_Static_assert(LZW_CODES < 1 << LZW_SLOT_BITS, "a probe of the dictionary must always reach an empty slot");

static void clear(struct lzw *lzw) {
    pack_bits(&lzw->packer, CLEAR, lzw->width);
    memset(lzw->slots, 0, sizeof lzw->slots);
    lzw->next_code = FIRST_FREE;
    lzw->width = LZW_PIXEL_BITS + 1;
}

/* A decoder adds a string for each code that it reads, and widens its codes as soon as the next would not
 * fit. The encoder must widen them at the same moment. */
static void put_code(struct lzw *lzw, uint32_t code) {
    pack_bits(&lzw->packer, code, lzw->width);
    lzw->width += lzw->next_code == 1U << lzw->width && lzw->width < LZW_CODE_BITS;
}

void lzw_all(struct lzw *lzw, const uint8_t *pixels, size_t count) {
    assert(count > 0);
    lzw->width = LZW_PIXEL_BITS + 1;
    clear(lzw);
    uint32_t code = pixels[0];
    for (size_t i = 1; i < count; i++) {
        const uint32_t key = code << LZW_PIXEL_BITS | pixels[i];
        size_t slot = key * 0x9e3779b1U >> (32 - LZW_SLOT_BITS); /* 2^32 over the golden ratio */
        while (lzw->slots[slot] && lzw->slots[slot] >> LZW_CODE_BITS != key)
            slot = (slot + 1) % COUNT_OF(lzw->slots);
        if (lzw->slots[slot]) {
            code = lzw->slots[slot] % LZW_CODES;
            continue;
        }
        put_code(lzw, code);
        code = pixels[i];
        if (lzw->next_code == LZW_CODES) {
            clear(lzw);
        } else {
            lzw->slots[slot] = key << LZW_CODE_BITS | lzw->next_code;
            lzw->next_code++;
        }
    }
    put_code(lzw, code);
    pack_bits(&lzw->packer, END, lzw->width);
    pack_to_byte(&lzw->packer);
    pack_flush(&lzw->packer);
}
