/* Undoes PNG's filters. */
#ifndef PNG_FILTERS_H
#define PNG_FILTERS_H

#include "codec/png.h"

#include <stddef.h>

enum { FILTER_MARGIN = 16 };

/* Both rows have FILTER_MARGIN bytes before and after them. Those before are 0, as the filters take the pixel
 * to the left of the first to be; those after may be read and overwritten. As many may be read after the
 * differences. None of the three overlaps another. */
struct filtered_row {
    const uint8_t *differences, *above;
    uint8_t *row;
    size_t size;        /* of each, in bytes */
    size_t pixel_bytes; /* 1, 2, 3, 4, 6 or 8 */
};

void png_unfilter(enum png_filter filter, const struct filtered_row *row);

#endif
