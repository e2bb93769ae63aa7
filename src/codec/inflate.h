/* Decompresses a zlib stream (RFC 1950 and 1951) in a fixed amount of memory. */
#ifndef CODEC_INFLATE_H
#define CODEC_INFLATE_H

#include "codec/huffman.h"

enum { COPY_BLOCK = 16 }; /* a match is copied in whole blocks, of which the last may end beyond it */

struct bit_reader {
    const uint8_t *at; /* the rest of this piece of input */
    size_t size;
    uint64_t bits; /* any above the count are zero, or else those that come next */
    int count;     /* negative once more has been taken than there was */
};

struct inflater {
    /* Points at the next piece of input and returns its size, or 0 if there is no more. */
    size_t (*more)(void *context, const uint8_t **bytes);
    maze_sink *sink;
    void *context;

    struct bit_reader input;
    struct huffman literals, distances;
    uint32_t adler;
    size_t used, flushed; /* bytes of the output that are filled, and that the sink has been given */
    uint8_t output[5 * WINDOW_BYTES + LONGEST_MATCH + COPY_BLOCK];
};

enum inflation { INFLATED, INFLATE_STOPPED, INFLATE_CUT_SHORT, INFLATE_CORRUPT, INFLATE_BAD_CHECKSUM };

/* Set the first three fields, and leave the rest zero. The result is INFLATE_STOPPED if the sink refuses. */
enum inflation inflate_all(struct inflater *inflater);

#endif
