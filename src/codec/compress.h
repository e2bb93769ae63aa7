/* The compression that picture files use: zlib streams (RFC 1950 and 1951) for PNG, LZW for GIF, and the
 * checksums that go with them. Everything here works in a fixed amount of memory. The structs are declared
 * only so that a caller can allocate them, and must start as all zeros. */
#ifndef CODEC_COMPRESS_H
#define CODEC_COMPRESS_H

#include "base/machine.h"
#include "mazesolve.h"

/* Checksums: CRC-32 for a PNG chunk, and Adler-32 for a zlib stream (checksum.c). */

enum { CRC_OF_NOTHING = 0, ADLER_OF_NOTHING = 1 };
enum { CRC_SLICE = 8 }; /* how many bytes the CRC takes in one step */

struct crc_table {
    uint32_t of_byte[CRC_SLICE][256]; /* [n][b] is the CRC of the byte b followed by n zero bytes */
};

void crc_table_fill(struct crc_table *table);
/* Given the checksum of some bytes, these return the checksum of those bytes followed by `size` more. */
uint32_t crc_extend(const struct crc_table *table, uint32_t crc, const uint8_t *bytes, size_t size);
uint32_t adler_extend(uint32_t adler, const uint8_t *bytes, size_t size);

/* The output of both compressors. It packs numbers into bytes from the low bit up, and passes the bytes to a
 * sink whenever its buffer is full. */

struct bit_packer {
    maze_sink *sink;
    void *context;
    bool failed;              /* whether the sink has refused some bytes, after which it is given no more */
    uint64_t bits;            /* the bits that do not yet fill a byte */
    unsigned count;           /* how many such bits there are */
    size_t used;              /* how much of the buffer is filled */
    uint8_t bytes[255 * 128]; /* a multiple of the 255 bytes of a GIF's sub-block */
};

/* Gives the whole bytes so far to the sink. */
static inline void pack_flush(struct bit_packer *packer) {
    if (!packer->failed && packer->used)
        packer->failed = !packer->sink(packer->context, packer->bytes, packer->used);
    packer->used = 0;
}

static inline void pack_bits(struct bit_packer *packer, uint32_t value, unsigned count) {
    assert(count <= 32 && value <= low_bits(count));
    packer->bits |= (uint64_t)value << packer->count;
    for (packer->count += count; packer->count >= 8; packer->count -= 8, packer->bits >>= 8) {
        packer->bytes[packer->used++] = (uint8_t)packer->bits;
        if (RARELY(packer->used == sizeof packer->bytes))
            pack_flush(packer);
    }
}

/* Pads the last byte with zeros. */
static inline void pack_to_byte(struct bit_packer *packer) {
    pack_bits(packer, 0, (8 - packer->count) % 8);
}

/* Compressing to a zlib stream (deflate.c). */

/* Deflate replaces repeated bytes by a match: a length, and a distance back within the window. */
enum { WINDOW_BYTES = 32768, SHORTEST_MATCH = 3, LONGEST_MATCH = 258 };
enum { HASH_BITS = 16, BLOCK_TOKENS = 1 << 16 };

/* If the distance is 0 the value is a literal byte. Otherwise it is the length of a match that far back. */
struct lz77_token {
    uint16_t value, distance;
};

struct deflater {
    struct bit_packer packer;
    /* Hash chains: the latest position with each hash, and for each position the previous one with the same
     * hash. Positions count from 1, so that 0 ends a chain. */
    uint32_t latest[1 << HASH_BITS], earlier[WINDOW_BYTES];
    struct lz77_token tokens[BLOCK_TOKENS]; /* the block that has yet to be written */
    size_t token_count;
    uint32_t adler; /* the checksum of the input so far */
};

/* Begins a stream. The input follows in any number of pieces, each under 2^32 bytes. No match reaches back
 * into an earlier piece, so the caller need not keep one, but should make each much longer than
 * the window. */
void deflate_begin(struct deflater *deflater, maze_sink *sink, void *context);
/* Compresses a piece by searching it for repeats. */
void deflate_thoroughly(struct deflater *deflater, const uint8_t *bytes, size_t size);
/* Compresses a piece with matches only for runs of zeros. On noise, where a search would find nothing, this
 * is many times faster. */
void deflate_quickly(struct deflater *deflater, const uint8_t *bytes, size_t size);
/* Ends the stream. Afterwards `packer.failed` says whether the sink refused any of it. */
void deflate_end(struct deflater *deflater);

/* Decompressing a zlib stream (inflate.c). */

enum { LONGEST_CODE = 15, MOST_CODE_SYMBOLS = 288, FAST_BITS = 11 };
enum { COPY_BLOCK = 16 }; /* a match is copied this many bytes at a time, so a copy may overshoot its end */

/* All that the inflater needs to know about a Huffman code word. inflate.c describes how it is packed. */
typedef uint32_t code_word;

struct inflate_table {
    code_word fast[1 << FAST_BITS];     /* indexed by the next bits of input, and 0 for a longer word */
    code_word words[MOST_CODE_SYMBOLS]; /* in the order of their codes */
    uint16_t counts[LONGEST_CODE + 1];  /* how many words there are of each length */
};

struct inflate_input {
    const uint8_t *at; /* the rest of the current piece of input */
    size_t size;
    uint64_t bits; /* the next bits; any above `count` are either zero or the bits that follow */
    int count;     /* negative once more bits have been taken than the input had */
};

struct inflater {
    /* The caller sets these three. `more` points at the next piece of input and returns its size, or 0 at
     * the end of the input. */
    size_t (*more)(void *context, const uint8_t **bytes);
    maze_sink *sink;
    void *context;

    struct inflate_input input;
    struct inflate_table literals, distances;
    uint32_t adler;       /* the checksum of the output that the sink has been given */
    size_t used, flushed; /* how much of the output is filled, and how much the sink has been given */
    uint8_t output[5 * WINDOW_BYTES + LONGEST_MATCH + COPY_BLOCK];
};

enum inflation { INFLATED, INFLATE_STOPPED, INFLATE_CUT_SHORT, INFLATE_CORRUPT, INFLATE_BAD_CHECKSUM };

/* Decompresses a whole stream. The result is INFLATE_STOPPED if the sink refuses some output. */
enum inflation inflate_all(struct inflater *inflater);

/* Compressing 8-bit pixels with GIF's LZW (lzw.c). */

enum { LZW_PIXEL_BITS = 8, LZW_CODE_BITS = 12, LZW_CODES = 1 << LZW_CODE_BITS, LZW_SLOT_BITS = 14 };

struct lzw {
    struct bit_packer packer; /* the caller sets its sink and context */
    /* The dictionary, as a hash table in which 0 is an empty slot. The high bits of an entry are its key:
     * the code of a string, and one more pixel. The low LZW_CODE_BITS are the code of that longer string. */
    uint32_t slots[1 << LZW_SLOT_BITS];
    unsigned next_code;
    unsigned width; /* how many bits a code takes at present */
};

/* Compresses one frame, which has at least one pixel. */
void lzw_all(struct lzw *lzw, const uint8_t *pixels, size_t count);

#endif
