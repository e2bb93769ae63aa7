/* The block kernels for each level of vector code. Each is NULL in a build that lacks its level. */
#ifndef BASE_KERNELS_BLOCK_SHARED_H
#define BASE_KERNELS_BLOCK_SHARED_H

#include "base/kernels/block.h"

#include <math.h>

const struct block_kernels *portable_block_kernels(void);
const struct block_kernels *avx2_block_kernels(void);
const struct block_kernels *avx512_block_kernels(void);

/* As `relax`, or returns 0 and changes nothing if the costs do not suit it. */
unsigned avx512_relax_in_integers(struct block *block, const struct block_rules *rules);

/* For levels that have no masks. For each value of four bits: 0 where a bit is set, and infinity where it is
 * clear, to be added to a cost that may not be used there. */

#define BAR(bits, i) ((bits) >> (i)&1 ? 0.0 : (double)INFINITY)
#define BARS_OF(bits)                                                                                        \
    { BAR(bits, 0), BAR(bits, 1), BAR(bits, 2), BAR(bits, 3) }
#define FOUR_BARS_FROM(bits) BARS_OF(bits), BARS_OF((bits) + 1), BARS_OF((bits) + 2), BARS_OF((bits) + 3)

static _Alignas(32) const
    double BARS[16][4] = {FOUR_BARS_FROM(0), FOUR_BARS_FROM(4), FOUR_BARS_FROM(8), FOUR_BARS_FROM(12)};

/* What every way of sweeping a block shares: which cells may be entered, and when to stop. */

enum { LAST = BLOCK_SIDE - 1, ALL_CELLS = 0xffff };
enum { DOWN, UP };

/* For each row, the cells that a sweep may enter from the row before it. */
struct entries {
    uint16_t straight[BLOCK_SIDE];
    uint16_t from_left[2][BLOCK_SIDE], from_right[2][BLOCK_SIDE]; /* going down, and going up */
};

/* Swaps the two corners of each square of 8x8 bits, then of 4x4, 2x2 and 1x1, four rows to a word. */
SPECIALISED void transpose_bits(const uint16_t rows[BLOCK_SIDE], uint16_t columns[BLOCK_SIDE]) {
    uint64_t words[4] = {0};
    for (unsigned y = 0; y < BLOCK_SIDE; y++)
        words[y / 4] |= (uint64_t)rows[y] << y % 4 * BLOCK_SIDE;
    for (unsigned i = 0; i < 2; i++) {
        const uint64_t differing = (words[i] >> 8 ^ words[i + 2]) & 0x00ff00ff00ff00ffU;
        words[i] ^= differing << 8;
        words[i + 2] ^= differing;
    }
    for (unsigned i = 0; i < 4; i += 2) {
        const uint64_t differing = (words[i] >> 4 ^ words[i + 1]) & 0x0f0f0f0f0f0f0f0fU;
        words[i] ^= differing << 4;
        words[i + 1] ^= differing;
    }
    for (unsigned i = 0; i < 4; i++) {
        const uint64_t twos = (words[i] ^ words[i] >> 30) & 0x00000000ccccccccU;
        words[i] ^= twos | twos << 30;
        const uint64_t ones = (words[i] ^ words[i] >> 15) & 0x0000aaaa0000aaaaU;
        words[i] ^= ones | ones << 15;
    }
    for (unsigned x = 0; x < BLOCK_SIDE; x++)
        columns[x] = (uint16_t)(words[x / 4] >> x % 4 * BLOCK_SIDE);
}

/* A diagonal passes the cell beside its end, and the cell before it. Where it comes from needs no test, since
 * the cost of a wall is infinite. */
SPECIALISED void find_diagonal_entries(struct entries *entries, unsigned walls_passed) {
    const unsigned if_one = walls_passed >= 1 ? ALL_CELLS : 0;
    const unsigned if_two = walls_passed == 2 ? ALL_CELLS : 0;
    uint16_t padded[BLOCK_SIDE + 2] = {0};
    memcpy(padded + 1, entries->straight, sizeof entries->straight);
    for (unsigned way = DOWN; way <= UP; way++) {
        for (unsigned y = 0; y < BLOCK_SIDE; y++) {
            const unsigned open = entries->straight[y];
            const unsigned before = padded[y + 2 * way];
            const unsigned alone = (before & if_one) | if_two; /* where the cell beside does not matter */
            const unsigned helped = before | if_one;           /* where it is enough that it is open */
            entries->from_left[way][y] = (uint16_t)(open & (alone | (helped & open << 1)) & ~1U);
            entries->from_right[way][y] = (uint16_t)(open & (alone | (helped & open >> 1)) & ALL_CELLS >> 1);
        }
    }
}

SPECIALISED void find_entries(const struct block *block, const struct block_rules *rules,
                              struct entries entries[2]) {
    memcpy(entries[BY_ROWS].straight, block->open, sizeof block->open);
    transpose_bits(block->open, entries[BY_COLUMNS].straight);
    for (unsigned axis = BY_ROWS; rules->diagonals && axis <= BY_COLUMNS; axis++)
        find_diagonal_entries(&entries[axis], rules->walls_passed);
}

/* Rows and columns are swept in turn. Either covers every diagonal, so once one has changed nothing, only the
 * straight moves of the other are left to try. Without diagonals, those were settled by its own last sweep.
 */
struct schedule {
    unsigned passes;
    bool was_quiet; /* the last pass changed nothing */
};

static inline bool needs_diagonals(struct schedule schedule) {
    return !schedule.was_quiet;
}

/* Whether a pass that has just changed nothing is the last. */
static inline bool ends_schedule(struct schedule before, bool diagonals) {
    return before.passes > 0 && (before.was_quiet || !diagonals);
}

#endif
