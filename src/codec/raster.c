#include "codec/decoder.h"

void sink_put_row(const struct pixel_sink *sink, uint32_t y, const struct pixel *pixels, uint32_t width) {
    struct pixel_run run;
    run.y = y;
    run.step = 1;
    for (run.x = 0; run.x < width; run.x += run.count) {
        run.count = MIN(width - run.x, RUN_PIXELS);
        memcpy(run.pixels, pixels + run.x, run.count * sizeof *pixels);
        sink->put(sink->context, &run);
    }
}

/* False if an index is not in the palette. With a constant depth, the shifts are few and fixed. */
SPECIALISED bool look_up(const struct indexed_row *row, size_t first, unsigned depth, struct pixel_run *run) {
    const uint8_t *bytes = row->bytes + first * depth / 8;
    const struct pixel *palette = row->palette;
    const unsigned palette_size = row->palette_size;
    for (size_t i = 0, count = run->count; i < count; i++) {
        const unsigned index = index_at(bytes, i, depth);
        if (index >= palette_size)
            return false;
        run->pixels[i] = palette[index];
    }
    return true;
}

bool sink_put_indexed(const struct pixel_sink *sink, const struct indexed_row *row) {
    assert(count_bits(row->depth) == 1 && row->depth <= 8 && (row->step > 1 || row->x == 0));
    if (row->depth == 1 && row->palette_size >= 2 && sink->put_bits && sink->put_bits(sink->context, row))
        return true;
    struct pixel_run run;
    run.y = row->y;
    run.step = row->step;
    for (uint32_t first = 0; first < row->count; first += run.count) {
        run.x = row->x + first * row->step;
        run.count = MIN(row->count - first, RUN_PIXELS);
        if (!(row->depth == 8   ? look_up(row, first, 8, &run)
              : row->depth == 1 ? look_up(row, first, 1, &run)
                                : look_up(row, first, row->depth, &run)))
            return false;
        sink->put(sink->context, &run);
    }
    return true;
}
