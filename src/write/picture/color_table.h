/* Gathers the colours of a picture into a palette, for as long as they fit. */
#ifndef PICTURE_COLOR_TABLE_H
#define PICTURE_COLOR_TABLE_H

#include "base/machine.h"

enum { MOST_TABLE_COLORS = 256, COLOR_SLOT_BITS = 11 };

/* All zeros is empty. */
struct color_table {
    uint8_t palette[3 * MOST_TABLE_COLORS]; /* red, green and blue in turn */
    size_t count;
    uint32_t keys[1 << COLOR_SLOT_BITS]; /* a hash table of colours; 0 in a free slot */
    uint8_t indices[1 << COLOR_SLOT_BITS];
};

/* Stores the index of each pixel's colour, adding those that are new. False if there are too many. */
bool color_table_index(struct color_table *table, const uint8_t *rgb, size_t count, uint8_t *indices);

#endif
