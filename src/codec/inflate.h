/* Decompresses a zlib stream (RFC 1950 and 1951) in a fixed amount of memory. */
#ifndef CODEC_INFLATE_H
#define CODEC_INFLATE_H

#include "codec/flate.h"

enum { FAST_BITS = 10, MOST_CODE_SYMBOLS = 288 };

/* A canonical Huffman code, arranged for decoding. */
struct huffman {
    /* Indexed by the next bits of input: symbol * 16 + length, or 0 if the code word is longer than that. */
    uint16_t fast[1 << FAST_BITS];
    uint16_t counts[LONGEST_CODE + 1];   /* of the code words of each length */
    uint16_t symbols[MOST_CODE_SYMBOLS]; /* in the order of their code words */
};

struct inflater {
    /* Points at the next piece of input and returns its size, or 0 if there is no more. */
    size_t (*more)(void *context, const uint8_t **bytes);
    maze_sink *sink;
    void *context;

    const uint8_t *input;
    size_t input_size;
    uint64_t bits;
    int bit_count; /* negative once more has been taken than there was */
    struct huffman literals, distances;
    uint32_t adler;
    size_t used, flushed; /* bytes of the output that are filled, and that the sink has been given */
    uint8_t output[3 * WINDOW_BYTES + LONGEST_MATCH];
};

enum inflation { INFLATED, INFLATE_STOPPED, INFLATE_CUT_SHORT, INFLATE_CORRUPT, INFLATE_BAD_CHECKSUM };

/* Set the first three fields, and leave the rest zero. The result is INFLATE_STOPPED if the sink refuses. */
enum inflation inflate_all(struct inflater *inflater);

#endif
