/* Keeps a picture's pixels as they are decoded, in the smallest form of image that holds them. While every
 * pixel is black or white, the grid itself is the picture. The first grey pixel starts a plane of bytes, and
 * the first coloured pixel starts two more. */
#include "base/limits.h"
#include "read/vision.h"

static size_t pixel_count(const struct grid *grid) {
    return (size_t)grid->width * (size_t)grid->height;
}

static bool is_too_large(const struct grid *grid) {
    return pixel_count(grid) > MOST_KEPT_PIXELS;
}

bool keep_as_greys(maze *m) {
    const struct grid *grid = &m->grid;
    uint8_t *plane = pool_zeroed(&m->pool, pixel_count(grid), 1);
    for (int32_t y = 0; plane && y < grid->height; y++) {
        uint8_t *row = plane + (size_t)y * (size_t)grid->width;
        for (int32_t x = 0; x < grid->width; x += 8)
            for (unsigned white = grid->bits[grid_node_xy(grid, x, y) / 8]; white; white &= white - 1)
                row[x + (int32_t)lowest_bit(white)] = 255;
    }
    m->image = (struct image){.planes = {plane, plane, plane}};
    return plane != NULL;
}

static bool begin_colors(maze *m) {
    for (size_t channel = GREEN; channel < CHANNELS; channel++) {
        uint8_t *plane = pool_alloc(&m->pool, pixel_count(&m->grid), 1);
        if (!plane)
            return false;
        m->image.planes[channel] = memcpy(plane, m->image.planes[RED], pixel_count(&m->grid));
    }
    return true;
}

static inline uint8_t over_white(uint8_t level, uint8_t alpha) {
    return (uint8_t)(255 - ((255U - level) * alpha + 127) / 255);
}

bool keep_run(maze *m, const struct pixel_run *run) {
    if (is_too_large(&m->grid))
        return true;
    uint8_t levels[CHANNELS][RUN_PIXELS];
    uint8_t shades = 0;
    uint8_t colors = 0;
    const size_t count = run->count;
    for (size_t i = 0; i < count; i++) {
        const struct pixel pixel = run->pixels[i];
        levels[RED][i] = over_white(pixel.red, pixel.alpha);
        levels[GREEN][i] = over_white(pixel.green, pixel.alpha);
        levels[BLUE][i] = over_white(pixel.blue, pixel.alpha);
        shades |= (uint8_t)(levels[RED][i] + 1) & 0xfe; /* which is 0 for black and for white */
        colors |= (uint8_t)((levels[RED][i] ^ levels[GREEN][i]) | (levels[RED][i] ^ levels[BLUE][i]));
    }
    struct image *image = &m->image;
    if (((shades || colors) && !has_image(image) && !keep_as_greys(m)) ||
        (colors && is_grey(image) && !begin_colors(m)))
        return false;
    const size_t planes = !has_image(image) ? 0 : is_grey(image) ? 1 : CHANNELS;
    for (size_t channel = 0; channel < planes; channel++) {
        uint8_t *row = image->planes[channel] + (size_t)run->y * (size_t)m->grid.width + run->x;
        if (run->step == 1)
            memcpy(row, levels[channel], count);
        for (size_t i = 0; run->step > 1 && i < count; i++)
            row[i * run->step] = levels[channel][i];
    }
    return true;
}

void keep_bits(maze *m, const struct indexed_row *row) {
    assert(row->depth == 1);
    const struct image *image = &m->image;
    if (!has_image(image))
        return;
    const uint8_t levels[] = {over_white(row->palette[0].red, row->palette[0].alpha),
                              over_white(row->palette[1].red, row->palette[1].alpha)};
    const uint8_t *bytes = row->bytes;
    const size_t count = row->count;
    const size_t step = row->step;
    const size_t first = (size_t)row->y * (size_t)m->grid.width + row->x;
    for (size_t channel = 0; channel < (is_grey(image) ? 1 : CHANNELS); channel++) {
        uint8_t *to = image->planes[channel] + first;
        if (channel != RED && step == 1) {
            memcpy(to, image->planes[RED] + first, count);
            continue;
        }
        for (size_t i = 0; i < count; i++)
            to[i * step] = levels[index_at(bytes, i, 1)];
    }
}

bool keep_finish(maze *m) {
    if (has_image(&m->image) || is_too_large(&m->grid))
        return true;
    m->image.is_white = grid_new_bitmap(&m->grid, &m->pool);
    if (m->image.is_white)
        memcpy(m->image.is_white, m->grid.bits, m->grid.nodes / 8);
    return m->image.is_white != NULL;
}
