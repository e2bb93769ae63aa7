/* What the block_*.c files share: which cells a sweep may enter. A sweep goes
 * through the rows in order, and relaxes each row from the one before. */
#ifndef BASE_KERNELS_BLOCK_SHARED_H
#define BASE_KERNELS_BLOCK_SHARED_H

#include "base/kernels/block.h"

#include <math.h>

/* These exist only if HAS_X86_VECTORS. */
const struct block_kernels *avx2_block_kernels(void);
const struct block_kernels *avx512_block_kernels(void);
const struct integer_kernels *avx2_16_kernels(void);
const struct integer_kernels *avx2_32_kernels(void);

/* Only AVX-512 can mask an operation. The other levels rule out a cell by adding infinity to its cost. For
 * each value of four bits, this table has 0 where a bit is set and infinity where it is clear. */

#define PENALTY(bits, i) ((bits) >> (i)&1 ? 0.0 : (double)INFINITY)
#define PENALTIES_OF(bits)                                                                                   \
    { PENALTY(bits, 0), PENALTY(bits, 1), PENALTY(bits, 2), PENALTY(bits, 3) }
#define FOUR_PENALTIES_FROM(bits)                                                                            \
    PENALTIES_OF(bits), PENALTIES_OF((bits) + 1), PENALTIES_OF((bits) + 2), PENALTIES_OF((bits) + 3)

static _Alignas(32) const double PENALTIES[16][4] = {FOUR_PENALTIES_FROM(0), FOUR_PENALTIES_FROM(4),
                                                     FOUR_PENALTIES_FROM(8), FOUR_PENALTIES_FROM(12)};

enum { LAST = BLOCK_SIDE - 1, ALL_CELLS = 0xffff };
enum { DOWN, UP };

/* For each row, the cells that a sweep may enter from the row before it, going down and going up. */
struct entries {
    uint16_t straight[2][BLOCK_SIDE], from_left[2][BLOCK_SIDE], from_right[2][BLOCK_SIDE];
};

/* Transposes 16x16 bits, held four rows to a word, by swapping the off-diagonal quarters of the whole square,
 * then of each 8x8 square, and so on down to single bits. */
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

/* A diagonal into a cell passes two others: one beside that cell, and one in the row before. The cell that
 * the diagonal starts from needs no test, because the cost of a wall is infinite. */
SPECIALISED void find_diagonal_entries(struct entries *entries, unsigned walls_passed) {
    const unsigned if_one = walls_passed >= 1 ? ALL_CELLS : 0;
    const unsigned if_two = walls_passed == 2 ? ALL_CELLS : 0;
    uint16_t padded[BLOCK_SIDE + 2] = {0};
    memcpy(padded + 1, entries->straight[DOWN], sizeof entries->straight[DOWN]);
    for (unsigned way = DOWN; way <= UP; way++) {
        for (unsigned y = 0; y < BLOCK_SIDE; y++) {
            const unsigned open = entries->straight[DOWN][y];
            /* May be entered even if the cell beside is a wall. */
            const unsigned before = padded[y + 2 * way];
            const unsigned alone = (before & if_one) | if_two;
            const unsigned helped = before | if_one; /* may be entered if the cell beside is open */
            entries->from_left[way][y] = (uint16_t)(open & (alone | (helped & open << 1)) & ~1U);
            entries->from_right[way][y] = (uint16_t)(open & (alone | (helped & open >> 1)) & ALL_CELLS >> 1);
        }
    }
}

/* Takes away the moves that leave an arrow in any way but its own. A backward sweep follows moves in reverse,
 * so it is then the entries into the arrow's own cell that are lost. */
static inline void obey_arrow(struct entries entries[2], struct block_arrow arrow, bool is_backward) {
    static const uint8_t edges_ahead[2][2] = {{BOTTOM_EDGE, TOP_EDGE}, {RIGHT_EDGE, LEFT_EDGE}};
    for (unsigned axis = BY_ROWS; axis <= BY_COLUMNS; axis++) {
        const unsigned own_row = axis == BY_ROWS ? arrow.y : arrow.x;
        const unsigned cell = 1U << (axis == BY_ROWS ? arrow.x : arrow.y);
        for (unsigned way = DOWN; way <= UP; way++) {
            const unsigned y = is_backward ? own_row : way == DOWN ? own_row + 1 : own_row - 1;
            if (y > LAST)
                continue;
            if (arrow.edge != edges_ahead[axis][way ^ is_backward])
                entries[axis].straight[way][y] &= (uint16_t)~cell;
            entries[axis].from_left[way][y] &= (uint16_t) ~(is_backward ? cell : cell << 1);
            entries[axis].from_right[way][y] &= (uint16_t) ~(is_backward ? cell : cell >> 1);
        }
    }
}

SPECIALISED void find_entries(const struct block *block, const struct block_rules *rules,
                              struct entries entries[2]) {
    memcpy(entries[BY_ROWS].straight[DOWN], block->open, sizeof block->open);
    transpose_bits(block->open, entries[BY_COLUMNS].straight[DOWN]);
    for (unsigned axis = BY_ROWS; axis <= BY_COLUMNS; axis++) {
        memcpy(entries[axis].straight[UP], entries[axis].straight[DOWN], sizeof block->open);
        if (rules->diagonals || block->arrow_count)
            find_diagonal_entries(&entries[axis], rules->walls_passed);
    }
    for (size_t i = 0; i < block->arrow_count; i++)
        obey_arrow(entries, block->arrows[i], rules->is_backward);
}

#endif
