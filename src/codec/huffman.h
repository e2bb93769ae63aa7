/* Deflate's Huffman codes, arranged so that one look-up tells all about the next symbol. */
#ifndef CODEC_HUFFMAN_H
#define CODEC_HUFFMAN_H

#include "codec/flate.h"

enum { FAST_BITS = 11, MOST_CODE_SYMBOLS = 288 };

enum alphabet { LITERALS_AND_LENGTHS, DISTANCES, CODE_LENGTHS };

enum word_kind {
    WORD_TOO_LONG, /* for the table; huffman_find_long knows it */
    WORD_PLAIN,    /* a literal or a code length */
    WORD_RANGE,    /* a length or a distance, which extra bits add to */
    WORD_END,      /* of the block */
    WORD_INVALID
};

/* What a code word means, packed so that it stays in a register. From the low end: 8 bits say how many bits
 * the word and its extra bits take, 4 how many the word alone takes, 4 its kind, and 16 its value. */
typedef uint32_t code_word;

static inline unsigned word_bits(code_word word) {
    return word & 0x3f;
}

static inline enum word_kind word_kind(code_word word) {
    return (enum word_kind)(word >> 12 & 0xf);
}

static inline unsigned word_base(code_word word) {
    return word >> 16;
}

/* The value of a word that begins the bits, with its extra bits added. */
static inline unsigned word_value(code_word word, uint64_t bits) {
    return word_base(word) + (((uint32_t)bits & ((1U << word_bits(word)) - 1)) >> (word >> 8 & 0xf));
}

struct huffman {
    code_word fast[1 << FAST_BITS];     /* indexed by the next bits of input */
    code_word words[MOST_CODE_SYMBOLS]; /* in the order of their codes */
    uint16_t counts[LONGEST_CODE + 1];  /* of the words of each length */
};

/* Builds the code that has these word lengths. Returns false if they ask for more words than there are. */
bool huffman_build(struct huffman *code, enum alphabet alphabet, const uint8_t *lengths, unsigned count);
code_word huffman_find_long(const struct huffman *code, uint64_t bits);

/* The word that the bits begin with. It is never WORD_TOO_LONG. */
static inline code_word huffman_find(const struct huffman *code, uint64_t bits) {
    const code_word word = code->fast[bits % COUNT_OF(code->fast)];
    return RARELY(!word) ? huffman_find_long(code, bits) : word;
}

#endif
