/* What reading and writing PNG share. */
#ifndef CODEC_PNG_H
#define CODEC_PNG_H

#include <stdint.h>

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

enum png_color { PNG_GREY = 0, PNG_RGB = 2, PNG_INDEXED = 3, PNG_GREY_ALPHA = 4, PNG_RGB_ALPHA = 6 };
enum png_filter { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH };

static inline void store_big_endian(uint8_t *bytes, uint32_t value) {
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(value >> (24 - 8 * i));
}

#endif
