/* Compresses bytes to a zlib stream (RFC 1950 and 1951). */
#ifndef CODEC_DEFLATE_H
#define CODEC_DEFLATE_H

#include "codec/bits.h"
#include "codec/flate.h"

enum { HASH_BITS = 16, BLOCK_TOKENS = 1 << 16 };

/* A literal byte, or the length of a match at that distance. */
struct token {
    uint16_t value, distance;
};

struct deflater {
    struct bit_packer packer;
    /* Positions, from 1: the latest with each hash, and for each the one before it. */
    uint32_t latest[1 << HASH_BITS], earlier[WINDOW_BYTES];
    struct token tokens[BLOCK_TOKENS];
    size_t count;
};

/* The packer's sink is set, and the rest is zero. The size is under 2^32. */
void deflate_all(struct deflater *deflater, const uint8_t *bytes, size_t size);

#endif
