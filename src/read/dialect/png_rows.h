/* The inflated bytes of a PNG, turned into pixels a row at a time. */
#ifndef DIALECT_PNG_ROWS_H
#define DIALECT_PNG_ROWS_H

#include "codec/png.h"
#include "read/picture.h"

struct png_rows {
    struct picture *picture;
    uint32_t width, height;
    unsigned depth, channels;
    enum png_color color;
    bool interlaced;
    struct pixel palette[256];
    unsigned palette_size;
    bool has_clear_color;
    uint32_t clear_color[3];

    unsigned pass;
    uint32_t y, pixels; /* the row being filled, and how many pixels it has */
    uint8_t *row, *above;
    size_t size, filled; /* both count the filter byte */
    bool done;
};

/* The header's fields are set. */
bool png_rows_begin(struct png_rows *rows);
bool png_rows_take(struct png_rows *rows, const uint8_t *bytes, size_t size);

#define DAMAGED_PNG(picture, cause) FAIL_AT((picture)->reading->error, NOWHERE, "damaged PNG: %s", cause)

#endif
