/* What inflating and deflating share: the alphabets of RFC 1951. */
#ifndef CODEC_FLATE_H
#define CODEC_FLATE_H

#include "codec/compress.h"

enum {
    END_OF_BLOCK = 256,
    FIRST_LENGTH_SYMBOL = 257,
    LENGTH_SYMBOLS = 29,
    LITERAL_SYMBOLS = FIRST_LENGTH_SYMBOL + LENGTH_SYMBOLS,
    DISTANCE_SYMBOLS = 30,
    CODE_LENGTH_SYMBOLS = 19,
    REPEAT_LAST = 16,
    FEW_ZEROS = 17,
    MANY_ZEROS = 18
};

enum block_type { STORED_BLOCK, FIXED_BLOCK, DYNAMIC_BLOCK };

/* A symbol stands for `base` plus a number of `extra_bits`. */
struct range {
    unsigned base, extra_bits;
};

static inline struct range length_range(unsigned index) {
    if (index < 8 || index == LENGTH_SYMBOLS - 1)
        return (struct range){index < 8 ? SHORTEST_MATCH + index : LONGEST_MATCH, 0};
    return (struct range){SHORTEST_MATCH + ((4 + index % 4) << (index / 4 - 1)), index / 4 - 1};
}

static inline struct range distance_range(unsigned index) {
    if (index < 4)
        return (struct range){1 + index, 0};
    const unsigned extra_bits = MIN(index, DISTANCE_SYMBOLS) / 2 - 1;
    return (struct range){1 + ((2 + index % 2) << extra_bits), extra_bits};
}

static inline struct range repeat_range(unsigned symbol) {
    return symbol == MANY_ZEROS ? (struct range){11, 7} : (struct range){3, symbol == FEW_ZEROS ? 3 : 2};
}

/* The order in which a block gives the lengths of the code for code lengths. */
static inline unsigned code_length_order(size_t index) {
    static const uint8_t order[CODE_LENGTH_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                       11, 4,  12, 3, 13, 2, 14, 1, 15};
    return order[index];
}

/* Codes are packed from their most significant bit, and everything else from its least. */
static inline unsigned reversed_bits(unsigned code, unsigned length) {
    unsigned reversed = 0;
    for (; length--; code >>= 1)
        reversed = reversed << 1 | (code & 1);
    return reversed;
}

#endif
