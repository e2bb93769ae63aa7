#include "model/scan.h"

/* Transposes a square of 8x8 bits, which has a byte for each row. */
static uint64_t transposed(uint64_t square) {
    static const uint64_t above_diagonal[] = {0x00aa00aa00aa00aaU, 0x0000cccc0000ccccU, 0x00000000f0f0f0f0U};
    for (unsigned level = 0; level < COUNT_OF(above_diagonal); level++) {
        const uint64_t differing = (square ^ square >> (7U << level)) & above_diagonal[level];
        square ^= differing | differing << (7U << level);
    }
    return square;
}

bool scan_map_transpose(struct scan_map *map, struct pool *pool) {
    const struct grid rows = map->rows;
    if (!grid_create(&map->columns, pool, (uint64_t)rows.height, (uint64_t)rows.width))
        return false;
    const struct grid columns = map->columns;
    for (int32_t y = 0; y < rows.height; y += 8) {
        for (int32_t x = 0; x < rows.width; x += 8) {
            uint64_t square = 0;
            for (int32_t i = 0; i < MIN(8, rows.height - y); i++)
                square |= (uint64_t)rows.bits[grid_node_xy(&rows, x, y + i) / 8] << 8 * i;
            square = transposed(square);
            for (int32_t i = 0; square; i++, square >>= 8)
                columns.bits[grid_node_xy(&columns, y, x + i) / 8] = (uint8_t)square;
        }
    }
    return true;
}
