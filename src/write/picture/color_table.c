#include "write/picture/color_table.h"

bool color_table_index(struct color_table *table, const uint8_t *rgb, size_t count, uint8_t *indices) {
    for (size_t i = 0; i < count; i++, rgb += 3) {
        const uint32_t key = 1U << 24 | (uint32_t)rgb[2] << 16 | (uint32_t)rgb[1] << 8 | rgb[0];
        size_t slot = key * 0x9e3779b1U >> (32 - COLOR_SLOT_BITS);
        while (RARELY(table->keys[slot] != key)) {
            if (table->keys[slot]) {
                slot = (slot + 1) % COUNT_OF(table->keys);
                continue;
            }
            if (table->count == MOST_TABLE_COLORS)
                return false;
            memcpy(table->palette + 3 * table->count, rgb, 3);
            table->keys[slot] = key;
            table->indices[slot] = (uint8_t)table->count++;
        }
        indices[i] = table->indices[slot];
    }
    return true;
}
