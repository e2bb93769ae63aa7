/* The symbols of RFC 1951, which deflate.c and inflate.c share.
 *
 * A block is written in two Huffman codes. The first has the literal bytes, the end of the block and the
 * lengths of matches, and the second has their distances. A dynamic block begins by stating the word
 * lengths of both codes, and writes those in a third code. */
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
    /* In the third code, the symbols below 16 are word lengths, and these three stand for runs of them. */
    REPEAT_LAST = 16,
    FEW_ZEROS = 17,
    MANY_ZEROS = 18
};

enum block_type { STORED_BLOCK, FIXED_BLOCK, DYNAMIC_BLOCK };

/* A length, a distance or a run is written as a symbol and some extra bits, which are added to its base. */
struct symbol_range {
    unsigned base, extra_bits;
};

static inline struct symbol_range length_range(unsigned index) {
    if (index < 8 || index == LENGTH_SYMBOLS - 1)
        return (struct symbol_range){index < 8 ? SHORTEST_MATCH + index : LONGEST_MATCH, 0};
    return (struct symbol_range){SHORTEST_MATCH + ((4 + index % 4) << (index / 4 - 1)), index / 4 - 1};
}

static inline struct symbol_range distance_range(unsigned index) {
    if (index < 4)
        return (struct symbol_range){1 + index, 0};
    const unsigned extra_bits = MIN(index, DISTANCE_SYMBOLS) / 2 - 1;
    return (struct symbol_range){1 + ((2 + index % 2) << extra_bits), extra_bits};
}

static inline struct symbol_range repeat_range(unsigned symbol) {
    return symbol == MANY_ZEROS ? (struct symbol_range){11, 7}
                                : (struct symbol_range){3, symbol == FEW_ZEROS ? 3 : 2};
}

/* A block states the word lengths of the third code in this order, so that it can leave out the rarest. */
static inline unsigned code_length_order(size_t index) {
    static const uint8_t order[CODE_LENGTH_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                       11, 4,  12, 3, 13, 2, 14, 1, 15};
    return order[index];
}

/* A Huffman code word is packed from its high bit, but everything else from its low bit. */
static inline unsigned reversed_bits(unsigned code, unsigned length) {
    unsigned reversed = 0;
    for (; length--; code >>= 1)
        reversed = reversed << 1 | (code & 1);
    return reversed;
}

#endif
