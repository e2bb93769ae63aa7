/* Compresses bytes to a zlib stream (RFC 1950 and 1951). */
#ifndef CODEC_DEFLATE_H
#define CODEC_DEFLATE_H

#include "codec/bits.h"
#include "codec/flate.h"

enum { HASH_BITS = 16, BLOCK_TOKENS = 1 << 16 };

/* If the distance is 0 the value is a literal byte. Otherwise it is the length of a match that far back. */
struct token {
    uint16_t value, distance;
};

struct deflater {
    struct bit_packer packer;
    /* Hash chains: the latest position with each hash, and for each position the one before it with the same
     * hash. Positions count from 1, so that 0 ends a chain. */
    uint32_t latest[1 << HASH_BITS], earlier[WINDOW_BYTES];
    struct token tokens[BLOCK_TOKENS];
    size_t count;
};

/* Set the packer's sink and context first, and leave the rest zero. The size must be under 2^32.
 * Afterwards the packer says whether the sink failed. */
void deflate_all(struct deflater *deflater, const uint8_t *bytes, size_t size);

#endif
