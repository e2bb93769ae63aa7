#include "model/scan.h"

enum { SQUARE = 64 };

/* Swaps the two corners of the whole square, then of each quarter, and so on down to single bits. */
static void transpose_square(uint64_t rows[SQUARE]) {
    uint64_t low_halves = UINT32_MAX;
    for (unsigned half = SQUARE / 2; half; half /= 2, low_halves ^= low_halves << half) {
        for (unsigned first = 0; first < SQUARE; first += 2 * half) {
            for (unsigned y = first; y < first + half; y++) {
                const uint64_t differing = (rows[y] >> half ^ rows[y + half]) & low_halves;
                rows[y] ^= differing << half;
                rows[y + half] ^= differing;
            }
        }
    }
}

bool scan_map_transpose(struct scan_map *map, struct pool *pool) {
    const struct grid rows = map->rows;
    if (!grid_create(&map->columns, pool, (uint64_t)rows.height, (uint64_t)rows.width))
        return false;
    const struct grid columns = map->columns;
    for (int32_t x = 0; x < rows.width; x += SQUARE) {
        for (int32_t y = 0; y < rows.height; y += SQUARE) {
            uint64_t square[SQUARE] = {0};
            for (int32_t i = 0; i < MIN(SQUARE, rows.height - y); i++)
                square[i] = load_word(rows.bits + grid_node_xy(&rows, x, y + i) / 8);
            transpose_square(square);
            /* A word may run on into the next row, which it must leave as it is. */
            for (int32_t i = 0; i < MIN(SQUARE, rows.width - x); i++) {
                uint8_t *word = columns.bits + grid_node_xy(&columns, y, x + i) / 8;
                store_word(word, load_word(word) | square[i]);
            }
        }
    }
    return true;
}
