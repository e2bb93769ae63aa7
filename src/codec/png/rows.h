/* The inflated bytes of a PNG, turned into pixels a row at a time. */
#ifndef PNG_ROWS_H
#define PNG_ROWS_H

#include "codec/decoder.h"
#include "codec/png.h"

struct png_rows {
    const struct pixel_sink *sink;
    uint32_t width, height;
    unsigned depth, channels;
    enum png_color color;
    bool interlaced;
    struct pixel palette[256];
    unsigned palette_size;
    bool has_transparent_color;
    uint32_t transparent_color[3];

    /* The rest is private to rows.c. */
    unsigned pass;
    uint32_t y, pixels; /* the row being filled, and how many pixels it has */
    uint8_t *row, *above;
    uint8_t *gathered;       /* a row that came in pieces, still filtered */
    struct bilevel *bilevel; /* NULL if it would be of no use */
    size_t size, filled;     /* the bytes that the row needs and that it has, with its leading filter byte */
    bool done;
};

/* Call this once the fields from the header and the palette are set. */
bool png_rows_begin(struct png_rows *rows);
/* Takes the next inflated bytes, and puts the pixels of each row that they complete. */
bool png_rows_take(struct png_rows *rows, const uint8_t *bytes, size_t size);

#define DAMAGED_PNG(sink, cause) FAIL_AT((sink)->pool->error, NOWHERE, "damaged PNG: %s", cause)

#endif
