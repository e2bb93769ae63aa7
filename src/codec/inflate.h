/* Decompresses a zlib stream (RFC 1950 and 1951) in a fixed amount of memory. */
#ifndef CODEC_INFLATE_H
#define CODEC_INFLATE_H

#include "codec/flate.h"

enum { QUICK_BITS = 10, MOST_CODE_SYMBOLS = 288 };

struct huffman {
    uint16_t quick[1 << QUICK_BITS]; /* by the next bits: symbol * 16 + length, or 0 for a longer code */
    uint16_t counts[LONGEST_CODE + 1];
    uint16_t symbols[MOST_CODE_SYMBOLS]; /* in order of code */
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
    size_t used, flushed;
    uint8_t output[3 * WINDOW_BYTES + LONGEST_MATCH];
};

enum inflation { INFLATED, INFLATE_STOPPED, INFLATE_CUT_SHORT, INFLATE_CORRUPT, INFLATE_BAD_CHECKSUM };

/* The first three fields are set, and the rest are zero. It stops if the sink refuses. */
enum inflation inflate_all(struct inflater *inflater);

#endif
