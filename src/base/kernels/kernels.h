/* Kernels. */
#ifndef BASE_KERNELS_KERNELS_H
#define BASE_KERNELS_KERNELS_H

#include "base/machine.h"

enum machine_level { LEVEL_PORTABLE, LEVEL_AVX2, LEVEL_AVX512 };

/* The widest vectors that both this build and this processor have. */
enum machine_level machine_level(void);

enum { PEEL_BLOCK = 32 };

/* The loops that are worth vectors. */
struct kernels {
    /* Writes the index of each byte among the codes, as a bit in `low` and one in `high`. If `high` is NULL,
     * only two codes count. Returns the place of the first byte that is none of them, or else the size. It
     * reads and writes whole blocks of 64 bytes and 64 bits, but `high` may follow right after the bytes that
     * `low` needs. */
    size_t (*pack)(const uint8_t *bytes, size_t size, const uint8_t codes[4], uint8_t *low, uint8_t *high);
    /* The reverse, 32 bits at a time. */
    void (*spell)(const uint8_t *low, const uint8_t *high, size_t blocks, const uint8_t codes[4],
                  uint8_t *bytes);
    /* Takes every second cell of a row as a room, from cell `first`, which is 0 or 1. Writes whether it has a
     * passage to the east and to the south, in 32 bits for each word of cells. */
    void (*join_rooms)(const uint8_t *cells, size_t row_bytes, unsigned first, size_t words, uint8_t *east,
                       uint8_t *south);
    /* Shuts each passage that is the only one of a room, in blocks of PEEL_BLOCK bytes of two bitmaps of
     * them.
     */
    void (*peel)(uint8_t *east, uint8_t *south, size_t blocks, size_t row_bytes);
    uint64_t (*count)(const uint8_t *bits, size_t words);
    /* How many bytes come before the first that is not printable ASCII. */
    size_t (*span_printable)(const uint8_t *text, size_t size);
    /* Whether the text is surely valid UTF-8 with no control character or no-break space. It says no to the
     * rarer first bytes too. Two bytes after the text are read, and the first of them must be ASCII. */
    bool (*is_ordinary)(const uint8_t *text, size_t size);
    /* Writes a byte for each character of valid text: ASCII itself, and otherwise 128 and the low 7 bits.
     * Returns how many; or 0, unless the other bits are always those of the sample, a character that is not
     * ASCII. It may read and write 8 bytes more than `size`. */
    size_t (*abridge)(const uint8_t *text, size_t size, const uint8_t *sample, uint8_t *bytes);
    /* Writes one less than the table's entry for each byte, and returns how many it did before the first
     * whose entry is 0. `to` may be `from`. */
    size_t (*translate)(const uint8_t *from, size_t size, const uint8_t table[256], uint8_t *to);
    /* Adds one to counts[byte] for each byte. All of them must be less than `kinds`. */
    void (*tally)(const uint8_t *bytes, size_t size, size_t kinds, size_t counts[256]);
};

extern const struct kernels portable_kernels;

/* The fastest that this processor can run. */
const struct kernels *machine_kernels(void);

/* The edges of a square of cells, such as a block or a tile. */

/* In the order of the compass. */
enum square_edge { TOP_EDGE, RIGHT_EDGE, BOTTOM_EDGE, LEFT_EDGE, EDGE_COUNT };

static inline enum square_edge opposite_edge(enum square_edge edge) {
    return (enum square_edge)(edge ^ 2);
}

#endif
