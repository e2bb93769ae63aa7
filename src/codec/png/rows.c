#include "codec/png/rows.h"

#include <stdlib.h>

/* The filters take the pixel to the left of the first to be 0, so each row has zeros before it. */
enum { LEFT_BYTES = 8 };

/* Adam7's seven passes, and then the one pass of a picture that is not interlaced. */
enum { ONLY_PASS = 7 };
static const struct pass {
    uint32_t x, y, dx, dy;
} passes[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
              {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}, {0, 0, 1, 1}};

static size_t bytes_for(const struct png_rows *rows, uint32_t pixels) {
    return ((size_t)pixels * rows->channels * rows->depth + 7) / 8;
}

/* Begins the first pass from `pass` on that has any pixels, or sets `done` if there is none. */
static void begin_pass(struct png_rows *rows, unsigned pass) {
    while (pass < ONLY_PASS && (passes[pass].x >= rows->width || passes[pass].y >= rows->height))
        pass++;
    rows->done = pass >= ONLY_PASS + (unsigned)!rows->interlaced;
    if (rows->done)
        return;
    rows->pass = pass;
    rows->y = passes[pass].y;
    rows->pixels = (rows->width - passes[pass].x + passes[pass].dx - 1) / passes[pass].dx;
    rows->size = 1 + bytes_for(rows, rows->pixels);
}

bool png_rows_begin(struct png_rows *rows) {
    const size_t size = LEFT_BYTES + 1 + bytes_for(rows, rows->width);
    uint8_t *memory = pool_zeroed(rows->raster->pool, 2, size);
    if (!memory)
        return false;
    rows->row = memory + LEFT_BYTES;
    rows->above = rows->row + size;
    /* Grey of up to 8 bits is given a palette, so that it is unpacked just as indexed colour is. */
    for (unsigned value = 0; rows->color == PNG_GREY && rows->depth <= 8 && value < 1U << rows->depth;
         value++) {
        const uint8_t grey = (uint8_t)(value * 255 / ((1U << rows->depth) - 1));
        rows->palette[value] = (struct pixel){
            grey, grey, grey, rows->has_transparent_color && value == rows->transparent_color[0] ? 0 : 255};
        rows->palette_size = value + 1;
    }
    begin_pass(rows, rows->interlaced ? 0 : ONLY_PASS);
    return true;
}

static inline int paeth(int left, int above, int corner) {
    const int from_left = abs(above - corner);
    const int from_above = abs(left - corner);
    const int from_corner = abs(left + above - 2 * corner);
    return from_left <= from_above && from_left <= from_corner ? left
           : from_above <= from_corner                         ? above
                                                               : corner;
}

static bool unfilter(const struct png_rows *rows) {
    uint8_t *const row = rows->row + 1;
    const uint8_t *const above = rows->above + 1;
    const uint8_t *const left = row - bytes_for(rows, 1);
    const uint8_t *const corner = above - bytes_for(rows, 1);
    const size_t size = rows->size - 1;
    const unsigned filter = rows->row[0];
    rows->row[0] = 0; /* the filter byte becomes one of the zeros to the left of the row */
    for (size_t i = 0; filter == FILTER_SUB && i < size; i++)
        row[i] = (uint8_t)(row[i] + left[i]);
    for (size_t i = 0; filter == FILTER_UP && i < size; i++)
        row[i] = (uint8_t)(row[i] + above[i]);
    for (size_t i = 0; filter == FILTER_AVERAGE && i < size; i++)
        row[i] = (uint8_t)(row[i] + (left[i] + above[i]) / 2);
    for (size_t i = 0; filter == FILTER_PAETH && i < size; i++)
        row[i] = (uint8_t)(row[i] + paeth(left[i], above[i], corner[i]));
    return filter <= FILTER_PAETH || DAMAGED_PNG(rows->raster, "a row has an unknown filter");
}

/* Fills a run from samples of 8 or 16 bits. Only the high byte of a 16-bit sample is kept, but both bytes
 * decide whether it is the transparent colour. */
static void unpack(const struct png_rows *rows, size_t first, struct pixel_run *run) {
    const size_t sample = rows->depth / 8;
    const size_t next = rows->channels >= 3 ? sample : 0;
    const size_t size = sample * rows->channels;
    const bool has_alpha = rows->channels % 2 == 0;
    const uint8_t *at = rows->row + 1 + first * size;
    for (size_t i = 0, count = run->count; i < count; i++, at += size) {
        bool transparent = rows->has_transparent_color;
        for (size_t channel = 0; transparent && channel < rows->channels; channel++)
            transparent = rows->transparent_color[channel] ==
                          (sample == 1 ? at[channel] : at[2 * channel] * 256U + at[2 * channel + 1]);
        run->pixels[i] = (struct pixel){at[0], at[next], at[2 * next],
                                        has_alpha     ? at[size - sample]
                                        : transparent ? 0
                                                      : 255};
    }
}

static bool put_row(const struct png_rows *rows) {
    const struct pass *pass = &passes[rows->pass];
    if (rows->channels == 1 && rows->depth <= 8) {
        const struct indexed_row row = {.x = pass->x,
                                        .y = rows->y,
                                        .step = pass->dx,
                                        .count = rows->pixels,
                                        .depth = rows->depth,
                                        .bytes = rows->row + 1,
                                        .palette = rows->palette,
                                        .palette_size = rows->palette_size};
        return raster_put_indexed(rows->raster, &row) ||
               DAMAGED_PNG(rows->raster, "a pixel is not in the palette");
    }
    struct pixel_run run = {.y = rows->y, .step = pass->dx};
    for (uint32_t first = 0; first < rows->pixels; first += run.count) {
        run.x = pass->x + first * pass->dx;
        run.count = MIN(rows->pixels - first, RUN_PIXELS);
        unpack(rows, first, &run);
        rows->raster->put(rows->raster->context, &run);
    }
    return true;
}

static bool finish_row(struct png_rows *rows) {
    if (!unfilter(rows) || !put_row(rows))
        return false;
    uint8_t *const finished = rows->row;
    rows->row = rows->above;
    rows->above = finished;
    rows->filled = 0;
    rows->y += passes[rows->pass].dy;
    if (rows->y >= rows->height) {
        begin_pass(rows, rows->pass + 1);
        memset(rows->above, 0, rows->size);
    }
    return true;
}

bool png_rows_take(struct png_rows *rows, const uint8_t *bytes, size_t size) {
    for (size_t part = 0; size; bytes += part, size -= part) {
        if (rows->done)
            return DAMAGED_PNG(rows->raster, "it holds more data than its size allows");
        assert(rows->filled < rows->size);
        part = MIN(size, rows->size - rows->filled);
        memcpy(rows->row + rows->filled, bytes, part);
        rows->filled += part;
        if (rows->filled == rows->size && !finish_row(rows))
            return false;
    }
    return true;
}
