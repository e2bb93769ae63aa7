/* The loops that bytes_portable.c and bytes_avx2.c share. Each file inlines them, so that the compiler can
 * vectorise them for that file's instruction set. */
#ifndef BASE_KERNELS_BYTES_SHARED_H
#define BASE_KERNELS_BYTES_SHARED_H

#include "base/kernels/kernels.h"

/* Returns a bit for each of 64 bytes, which is set if the byte equals the code. */
typedef uint64_t block_matcher(const uint8_t *bytes, uint8_t code);

SPECIALISED size_t pack_with(block_matcher *match, const uint8_t *bytes, size_t size, const uint8_t codes[4],
                             uint8_t *low, uint8_t *high) {
    /* The codes are copied so that the compiler knows that the stores below cannot change them. */
    const uint8_t own[] = {codes[0], codes[1], codes[2], codes[3]};
    uint64_t first_high = 0;
    for (size_t x = 0; x < size; x += 64) {
        const uint64_t all = low_bits(size - x);
        const uint64_t zeros = match(bytes + x, own[0]);
        const uint64_t ones = match(bytes + x, own[1]);
        const uint64_t twos = high ? match(bytes + x, own[2]) : 0;
        const uint64_t threes = high ? match(bytes + x, own[3]) & ~twos : 0;
        const uint64_t others = all & ~(zeros | ones | twos | threes);
        if (RARELY(others))
            return x + lowest_bit(others);
        store_word(low + x / 8, (ones | threes) & all);
        if (high) {
            store_word(high + x / 8, (twos | threes) & all);
            first_high = x ? first_high : (twos | threes) & all;
        }
    }
    /* The last word of `low` may have overwritten the first word of `high`, so that is stored again. */
    if (high)
        store_word(high, first_high);
    return size;
}

/* The join_rooms kernel. Two rooms are joined if both they and the cell between them are open. */
SPECIALISED void join_rooms_loop(const uint8_t *restrict cells, size_t row_bytes, unsigned first,
                                 size_t words, uint8_t *restrict east, uint8_t *restrict south) {
    for (size_t i = 0; i < words; i++) {
        const uint8_t *at = cells + 8 * i;
        const uint64_t row = load_word(at);
        const uint64_t ahead = load_word(at + 8);
        const uint64_t across = row & (row >> 1 | ahead << 63) & (row >> 2 | ahead << 62);
        const uint64_t down = row & load_word(at + row_bytes) & load_word(at + 2 * row_bytes);
        const uint64_t both = unzip_bits((across >> first & EVEN_BITS) | (down >> first & EVEN_BITS) << 1);
        store_half_word(east + 4 * i, (uint32_t)both);
        store_half_word(south + 4 * i, (uint32_t)(both >> 32));
    }
}

static inline uint8_t is_continuation(uint8_t byte) {
    return (byte & 0xc0) == 0x80;
}

/* The is_ordinary kernel. It and abridge_loop have no branches, so that the compiler can vectorise them. */
SPECIALISED bool is_ordinary_loop(const uint8_t *text, size_t size) {
    /* A byte must be a continuation byte exactly when one of the three bytes before it calls for one. The
     * first three bytes have fewer before them, and so are checked separately. */
    uint8_t is_suspect =
        (uint8_t)(is_continuation(text[0]) | ((text[0] >= 0xc0) ^ is_continuation(text[1])) |
                  ((size > 1) & (((text[0] >= 0xe0) | (text[1] >= 0xc0)) ^ is_continuation(text[2]))));
    for (size_t i = 0; i + 2 < size; i++)
        is_suspect |= (uint8_t)(((text[i] >= 0xf0) | (text[i + 1] >= 0xe0) | (text[i + 2] >= 0xc0)) ^
                                is_continuation(text[i + 3]));
    for (size_t i = 0; i < size; i++) {
        const uint8_t byte = text[i];
        /* Reject controls, no-break spaces, and the lead bytes that can begin an overlong form, a surrogate,
         * a byte order mark or a code that is too large. */
        const uint8_t second = text[i + 1];
        is_suspect |= (uint8_t)(((byte < ' ') & (byte != '\t')) | (byte == 0x7f) | ((byte | 1) == 0xc1) |
                                (byte == 0xe0) | (byte == 0xed) | (byte == 0xef) | (byte > 0xf0) |
                                ((byte == 0xc2) & (second <= 0xa0)) | ((byte == 0xf0) & (second < 0x90)));
    }
    return !is_suspect;
}

/* The first half of the abridge kernel. It writes a zero for each continuation byte, which the caller then
 * squeezes out. Returns false if a character differs from the sample in more than its low 7 bits. */
SPECIALISED bool abridge_loop(const uint8_t *restrict text, size_t size, const uint8_t *sample,
                              uint8_t *restrict bytes) {
    const size_t last = 1U + (sample[0] >= 0xe0) + (sample[0] >= 0xf0);
    const uint8_t page[] = {sample[0], sample[1], sample[2]};
    uint8_t masks[3] = {0};
    uint8_t strays = 0;
    memset(masks, 0xff, last);
    masks[last - 1] = 0xfe;
    for (size_t i = 0; i < size; i++) {
        const uint8_t is_first = (uint8_t) - (text[i] >= 0xc0);
        const uint8_t is_ascii = (uint8_t) - (text[i] < 0x80);
        strays |= is_first & (((text[i] ^ page[0]) & masks[0]) | ((text[i + 1] ^ page[1]) & masks[1]) |
                              ((text[i + 2] ^ page[2]) & masks[2]));
        bytes[i] = (uint8_t)((is_ascii & text[i]) |
                             (is_first & (text[i + last] | (text[i + last - 1] & 1 ? 0x40 : 0))));
    }
    return !strays;
}

#endif
