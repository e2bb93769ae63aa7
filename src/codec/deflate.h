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
    size_t count;   /* of tokens */
    uint32_t adler; /* of the pieces so far */
};

/* The deflater must be all zeros. Any number of pieces follow, each under 2^32 bytes. No match reaches back
 * into an earlier piece, so a piece need not be kept, and should be much longer than the window. */
void deflate_begin(struct deflater *deflater, maze_sink *sink, void *context);
/* Searches the piece for repeats. */
void deflate_thoroughly(struct deflater *deflater, const uint8_t *bytes, size_t size);
/* Shortens only runs of zeros. That is many times faster on noise, where a search would find nothing. */
void deflate_quickly(struct deflater *deflater, const uint8_t *bytes, size_t size);
/* Afterwards the packer says whether the sink failed. */
void deflate_end(struct deflater *deflater);

#endif
