/* What reading and writing PNG share. */
#ifndef CODEC_PNG_H
#define CODEC_PNG_H

#include <stddef.h>
#include <stdint.h>

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

enum png_color { PNG_GREY = 0, PNG_RGB = 2, PNG_INDEXED = 3, PNG_GREY_ALPHA = 4, PNG_RGB_ALPHA = 6 };
enum png_filter { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH };

static inline void store_big_endian(uint8_t *bytes, uint32_t value) {
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(value >> (24 - 8 * i));
}

enum { FILTER_MARGIN = 16 };

/* `row` and `above` each have FILTER_MARGIN spare bytes on both sides. The bytes before must be 0, because
 * the filters assume a zero pixel to the left of the first. The bytes after may be read and overwritten, and
 * as many may be read after `differences`. The three must not overlap. */
struct filtered_row {
    const uint8_t *differences, *above;
    uint8_t *row;
    size_t size;        /* of each, in bytes */
    size_t pixel_bytes; /* 1, 2, 3, 4, 6 or 8 */
};

/* Computes `row` from the differences that the file stores, and from the row above. */
void png_unfilter(enum png_filter filter, const struct filtered_row *row);

#endif
