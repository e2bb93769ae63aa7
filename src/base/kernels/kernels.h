/* Kernels are the inner loops that are worth writing with vectors. Each has a version in plain C that gives
 * the same results, and the widest version that the processor supports is chosen at run time.
 *
 * This header has the kernels that work on rows of bytes and bits, which are written in bytes_*.c. Those of
 * the ping solver are in tile.h, block.h and walkers.h. */
#ifndef BASE_KERNELS_KERNELS_H
#define BASE_KERNELS_KERNELS_H

#include "base/machine.h"

enum machine_level { LEVEL_PORTABLE, LEVEL_AVX2, LEVEL_AVX512 };

/* The widest vectors that both this build and this processor have. */
enum machine_level machine_level(void);

/* How many bytes the peel kernel handles at a time. */
enum { PEEL_BLOCK = 32 };

struct kernels {
    /* Finds the index of each byte among the codes, and writes its low bit to `low` and its high bit to
     * `high`. If `high` is NULL, only the first two codes count. Returns the position of the first byte that
     * matches no code, or else the size. Whole blocks of 64 bytes are read and whole words are written, but
     * `high` may still start right after the bytes that `low` needs. */
    size_t (*pack)(const uint8_t *bytes, size_t size, const uint8_t codes[4], uint8_t *low, uint8_t *high);
    /* The reverse of `pack`, for blocks of 32 bits. */
    void (*spell)(const uint8_t *low, const uint8_t *high, size_t blocks, const uint8_t codes[4],
                  uint8_t *bytes);
    /* Treats every second cell of a row as a room, starting at cell `first`, which is 0 or 1, and the cells
     * between as passages. Writes a bit for each room to `east` and to `south`, which is set if the room is
     * joined to the next room on that side. Each word of cells gives 32 bits. */
    void (*join_rooms)(const uint8_t *cells, size_t row_bytes, unsigned first, size_t words, uint8_t *east,
                       uint8_t *south);
    /* Shortens dead ends: closes each passage that is the only one of some room. It works on blocks of
     * PEEL_BLOCK bytes of the two bitmaps of passages. */
    void (*peel)(uint8_t *east, uint8_t *south, size_t blocks, size_t row_bytes);
    /* Counts the set bits. */
    uint64_t (*count)(const uint8_t *bits, size_t words);
    /* How many bytes come before the first that is not printable ASCII. */
    size_t (*span_printable)(const uint8_t *text, size_t size);
    /* A quick test of whether text is valid UTF-8 with no control character or no-break space. It also
     * rejects valid text that has one of the rarer lead bytes, so if the result is false the caller must
     * check more slowly. Two bytes after the text are read, and the first of those must be ASCII. */
    bool (*is_ordinary)(const uint8_t *text, size_t size);
    /* Shortens valid UTF-8 to one byte a character. ASCII is kept, and any other character becomes 128 plus
     * the low 7 bits of its code. That loses nothing only if all such characters share their other bits with
     * `sample`, which is one of them. Returns the number of bytes written, or 0 if they do not share those
     * bits. It may read and write 8 bytes more than `size`. */
    size_t (*abridge)(const uint8_t *text, size_t size, const uint8_t *sample, uint8_t *bytes);
    /* Writes table[byte] - 1 for each byte, and stops at the first byte whose entry is 0. Returns how many
     * bytes were written. `to` may be `from`. */
    size_t (*translate)(const uint8_t *from, size_t size, const uint8_t table[256], uint8_t *to);
    /* Adds the bytes to a histogram. Every byte must be less than `kinds`. */
    void (*tally)(const uint8_t *bytes, size_t size, size_t kinds, size_t counts[256]);
};

extern const struct kernels portable_kernels;

/* The fastest kernels that this processor can run. */
const struct kernels *machine_kernels(void);

/* The edges of a square of cells, such as a block or a tile, in the order north, east, south, west. */
enum square_edge { TOP_EDGE, RIGHT_EDGE, BOTTOM_EDGE, LEFT_EDGE, EDGE_COUNT };

static inline enum square_edge opposite_edge(enum square_edge edge) {
    return (enum square_edge)(edge ^ 2);
}

#endif
