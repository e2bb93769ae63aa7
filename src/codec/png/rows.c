#include "codec/png/rows.h"

#include "codec/png.h"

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

static bool has_indexes(const struct png_rows *rows) {
    return rows->channels == 1 && rows->depth <= 8;
}

static bool begin_bilevel(struct png_rows *rows) {
    const unsigned sample_bytes = rows->depth / 8;
    if (rows->depth == 1 || rows->has_transparent_color)
        return true;
    rows->bilevel =
        rows->color == PNG_INDEXED || rows->depth < 8
            ? bilevel_of_palette(rows->sink, rows->width, rows->depth, rows->palette, rows->palette_size)
            : bilevel_of_samples(rows->sink, rows->width, rows->channels * sample_bytes,
                                 rows->channels % 2 ? 0 : sample_bytes);
    return rows->bilevel != NULL;
}

bool png_rows_begin(struct png_rows *rows) {
    const size_t size = FILTER_MARGIN + bytes_for(rows, rows->width) + FILTER_MARGIN;
    uint8_t *memory = pool_zeroed(rows->sink->pool, 3, size);
    if (!memory)
        return false;
    rows->row = memory + FILTER_MARGIN;
    rows->above = rows->row + size;
    rows->gathered = memory + 2 * size;
    /* Grey of up to 8 bits is given a palette, so that it is unpacked just as indexed colour is. */
    for (unsigned value = 0; rows->color == PNG_GREY && rows->depth <= 8 && value < 1U << rows->depth;
         value++) {
        const uint8_t grey = (uint8_t)(value * 255 / ((1U << rows->depth) - 1));
        rows->palette[value] = (struct pixel){
            grey, grey, grey, rows->has_transparent_color && value == rows->transparent_color[0] ? 0 : 255};
        rows->palette_size = value + 1;
    }
    begin_pass(rows, rows->interlaced ? 0 : ONLY_PASS);
    return begin_bilevel(rows);
}

/* Fills a run from samples of 1 or 2 bytes, of which only the high one is kept. */
SPECIALISED void unpack_as(const uint8_t *at, size_t channels, size_t sample, struct pixel_run *run) {
    const size_t next = channels >= 3 ? sample : 0;
    const size_t size = sample * channels;
    for (size_t i = 0, count = run->count; i < count; i++, at += size)
        run->pixels[i] =
            (struct pixel){at[0], at[next], at[2 * next], channels % 2 ? 255 : at[size - sample]};
}

/* Both bytes of a 16-bit sample decide whether it is the transparent colour. */
static void clear_transparent(const struct png_rows *rows, const uint8_t *at, struct pixel_run *run) {
    const size_t sample = rows->depth / 8;
    for (size_t i = 0; i < run->count; i++) {
        bool is_transparent = true;
        for (size_t channel = 0; channel < rows->channels; channel++, at += sample)
            is_transparent &=
                rows->transparent_color[channel] == (sample == 1 ? at[0] : at[0] * 256U + at[1]);
        run->pixels[i].alpha = is_transparent ? 0 : 255;
    }
}

static void unpack(const struct png_rows *rows, uint32_t first, struct pixel_run *run) {
    const uint8_t *at = rows->row + bytes_for(rows, first);
    if (rows->depth == 8 && rows->color == PNG_RGB_ALPHA)
        unpack_as(at, 4, 1, run);
    else if (rows->depth == 8 && rows->color == PNG_RGB)
        unpack_as(at, 3, 1, run);
    else
        unpack_as(at, rows->channels, rows->depth / 8, run);
    if (rows->has_transparent_color)
        clear_transparent(rows, at, run);
}

static bool put_row(const struct png_rows *rows) {
    const struct pass *pass = &passes[rows->pass];
    const struct indexed_row row = {.x = pass->x,
                                    .y = rows->y,
                                    .step = pass->dx,
                                    .count = rows->pixels,
                                    .depth = rows->depth,
                                    .bytes = rows->row,
                                    .palette = rows->palette,
                                    .palette_size = rows->palette_size};
    if (rows->bilevel && bilevel_put(rows->bilevel, &row))
        return true;
    if (has_indexes(rows))
        return sink_put_indexed(rows->sink, &row) || DAMAGED_PNG(rows->sink, "a pixel is not in the palette");
    struct pixel_run run = {.y = rows->y, .step = pass->dx};
    for (uint32_t first = 0; first < rows->pixels; first += run.count) {
        run.x = pass->x + first * pass->dx;
        run.count = MIN(rows->pixels - first, RUN_PIXELS);
        unpack(rows, first, &run);
        rows->sink->put(rows->sink->context, &run);
    }
    return true;
}

/* The first of the bytes names the filter. */
static bool finish_row(struct png_rows *rows, const uint8_t *filtered) {
    if (filtered[0] > FILTER_PAETH)
        return DAMAGED_PNG(rows->sink, "a row has an unknown filter");
    png_unfilter((enum png_filter)filtered[0], &(struct filtered_row){filtered + 1, rows->above, rows->row,
                                                                      rows->size - 1, bytes_for(rows, 1)});
    if (!put_row(rows))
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
            return DAMAGED_PNG(rows->sink, "it holds more data than its size allows");
        assert(rows->filled < rows->size);
        part = MIN(size, rows->size - rows->filled);
        const bool is_at_hand = rows->filled == 0 && size >= rows->size + FILTER_MARGIN;
        if (!is_at_hand)
            memcpy(rows->gathered + rows->filled, bytes, part);
        rows->filled += part;
        if (rows->filled == rows->size && !finish_row(rows, is_at_hand ? bytes : rows->gathered))
            return false;
    }
    return true;
}
