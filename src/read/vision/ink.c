/* Measures ink, which is how far a pixel is from the colour of the floor around it, toward that of the walls.
 * So ink depends neither on the light nor on what the two colours are. The floor's colour is estimated in
 * small tiles, by a morphological closing that wipes out the walls and leaves whatever is broader. */
#include "read/vision/pixels.h"

/* Each threshold is about 0.7 of the one before. The last catches the faintest line that stands out from the
 * grain of paper. */
const double INK_SHARES[INK_SHARE_COUNT] = {0.7, 0.5, 0.36, 0.25, 0.16};

enum { TILES = 384 }; /* at most, along the longer side; the edge of a shadow is placed to within one */

struct tiling {
    const struct image *image;
    const struct grid *grid;
    int32_t side, columns, rows;
    uint8_t flips[CHANNELS];   /* 0 or 255; a level XOR this is higher on the floor than on a wall */
    uint8_t *floors[CHANNELS]; /* the floor's level in each tile, row after row */
    uint8_t *spare;            /* as large as one of those */
};

static void find_lightest(const struct tiling *tiling, size_t channel) {
    const int32_t step = (tiling->side + 1) / 2;
    for (int32_t y = 0; y < tiling->grid->height; y += step) {
        const uint8_t *levels = tiling->image->planes[channel] + (size_t)y * (size_t)tiling->grid->width;
        uint8_t *lightest = tiling->floors[channel] + (size_t)(y / tiling->side) * (size_t)tiling->columns;
        for (int32_t x = 0; x < tiling->grid->width; x += step)
            lightest[x / tiling->side] = MAX(lightest[x / tiling->side], levels[x] ^ tiling->flips[channel]);
    }
}

static void take_extremes(uint8_t *restrict levels, const uint8_t *restrict others, size_t count,
                          bool is_highest) {
    for (size_t i = 0; i < count; i++)
        levels[i] = is_highest ? MAX(levels[i], others[i]) : MIN(levels[i], others[i]);
}

/* Lets each level of a line see those that lie `shift` before and after it. */
static void spread_along(uint8_t *levels, uint8_t *spare, size_t count, size_t shift, bool is_highest) {
    if (shift >= count)
        return;
    memcpy(spare, levels, count);
    take_extremes(levels, spare + shift, count - shift, is_highest);
    take_extremes(levels + shift, spare, count - shift, is_highest);
}

/* A dilation if `is_highest`, and otherwise an erosion: each tile takes the highest or lowest level within
 * reach. Each pass nearly doubles the reach so far. */
static void spread_levels(const struct tiling *tiling, uint8_t *levels, size_t reach, bool is_highest) {
    const size_t columns = (size_t)tiling->columns;
    const size_t rows = (size_t)tiling->rows;
    for (size_t done = 0, more = 0; done < reach; done += more) {
        more = MIN(done + 1, reach - done);
        for (size_t y = 0; y < rows; y++)
            spread_along(levels + y * columns, tiling->spare, columns, more, is_highest);
        spread_along(levels, tiling->spare, rows * columns, more * columns, is_highest);
    }
}

/* What the pixels of a row are measured against. */
struct floor_row {
    int16_t *levels[CHANNELS];
    uint16_t *gains; /* in 256ths, to make up for dim light */
};

static void expand_floor(const struct tiling *tiling, int32_t tile_row, struct floor_row row) {
    /* A darker floor counts as this light, because dividing by its level would amplify the noise. */
    enum { DIMMEST_FLOOR = 64 };
    for (int32_t x = 0; x < tiling->grid->width; x++) {
        const int32_t tile = tile_row * tiling->columns + x / tiling->side;
        const int light =
            MAX(MAX(tiling->floors[RED][tile], tiling->floors[GREEN][tile]), tiling->floors[BLUE][tile]);
        const int lack = MAX(DIMMEST_FLOOR - light, 0);
        for (size_t channel = 0; channel < CHANNELS; channel++)
            row.levels[channel][x] = (int16_t)(tiling->floors[channel][tile] + lack);
        row.gains[x] = (uint16_t)(255 * 256 / (light + lack));
    }
}

/* The channel that falls furthest below the floor decides, so that yellow on white is as much ink as black
 * is. */
static void measure_row(const struct tiling *tiling, struct floor_row floor, size_t first,
                        uint8_t *restrict levels) {
    const uint8_t *red = tiling->image->planes[RED] + first;
    const uint8_t *green = tiling->image->planes[GREEN] + first;
    const uint8_t *blue = tiling->image->planes[BLUE] + first;
    const uint8_t flips[CHANNELS] = {tiling->flips[RED], tiling->flips[GREEN], tiling->flips[BLUE]};
    for (size_t x = 0, width = (size_t)tiling->grid->width; x < width; x++) {
        const int16_t fall = (int16_t)MAX(MAX(floor.levels[RED][x] - (red[x] ^ flips[RED]),
                                              floor.levels[GREEN][x] - (green[x] ^ flips[GREEN])),
                                          MAX(floor.levels[BLUE][x] - (blue[x] ^ flips[BLUE]), 0));
        levels[first + x] = (uint8_t)((uint16_t)(fall * floor.gains[x]) >> 8);
    }
}

/* Where wall and floor differ in hue, the darker of the two may be clearly the lighter in some channel, as
 * blue walls are on a yellow floor. That channel is then inverted. */
static void set_flips(struct tiling *tiling, size_t pixels, bool walls_are_light) {
    static const float CLEARLY = 32; /* levels, which is more than a tint of the paper */
    const struct blends blends = find_blends(tiling->image, pixels);
    for (size_t channel = 0; channel < CHANNELS; channel++) {
        const bool is_contrary = blends.dark.levels[channel] > blends.light.levels[channel] + CLEARLY;
        tiling->flips[channel] = walls_are_light != is_contrary ? UINT8_MAX : 0;
    }
}

/* Estimates the floor's level by a closing: a dilation covers the walls, and an erosion restores the shadows.
 * The erosion goes one tile further, so that the edge of a shadow is not taken for a line. */
static bool measure_levels(struct tiling *tiling, struct pool *pool, int32_t thickest, uint8_t *levels) {
    const size_t width = (size_t)tiling->grid->width;
    const size_t tiles = (size_t)tiling->columns * (size_t)tiling->rows;
    const size_t reach = (size_t)(thickest / 2 / tiling->side) + 1;
    uint8_t *bytes = pool_zeroed(pool, tiles, CHANNELS + 1);
    int16_t *words = pool_alloc(pool, width, (CHANNELS + 1) * sizeof *words);
    if (!bytes || !words)
        return false;
    const struct floor_row row = {{words, words + width, words + 2 * width},
                                  (uint16_t *)words + CHANNELS * width};
    tiling->spare = bytes + CHANNELS * tiles;
    for (size_t channel = 0; channel < CHANNELS; channel++) {
        tiling->floors[channel] = bytes + channel * tiles;
        find_lightest(tiling, channel);
        spread_levels(tiling, tiling->floors[channel], reach, true);
        spread_levels(tiling, tiling->floors[channel], reach + 1, false);
    }
    for (int32_t y = 0; y < tiling->grid->height; y++) {
        if (y % tiling->side == 0)
            expand_floor(tiling, y / tiling->side, row);
        measure_row(tiling, row, (size_t)y * width, levels);
    }
    pool_release(pool, bytes);
    pool_release(pool, words);
    return true;
}

bool ink_measure(struct ink *ink, struct pool *pool, const struct image *image, const struct grid *grid,
                 bool walls_are_light, int32_t thickest) {
    assert(image->planes[RED]);
    const size_t pixels = (size_t)grid->width * (size_t)grid->height;
    const int32_t side = (MAX(grid->width, grid->height) + TILES - 1) / TILES;
    struct tiling tiling = {image, grid, side, (grid->width + side - 1) / side,
                            .rows = (grid->height + side - 1) / side};
    set_flips(&tiling, pixels, walls_are_light);
    uint8_t *levels = pool_alloc(pool, pixels, 1);
    if (!levels || !measure_levels(&tiling, pool, thickest, levels))
        return false;
    uint32_t counts[LEVELS] = {0};
    for (size_t i = 0; i < MIN(pixels, LEVEL_SAMPLES); i++)
        counts[levels[sample_index(i, pixels)]]++;
    const struct level_classes classes = split_levels(counts);
    *ink = (struct ink){grid, levels, classes.low_mean, classes.high_mean,
                        2 * counts[0] > MIN(pixels, LEVEL_SAMPLES)};
    return true;
}

struct mask ink_beyond(struct pool *pool, const struct ink *ink, double share) {
    const size_t width = (size_t)ink->grid->width;
    const double level = ink->floor + share * (ink->wall - ink->floor);
    /* On a floor with no grain, the palest threshold takes every line that can be seen. */
    const bool takes_all = ink->has_no_grain && share == INK_SHARES[INK_SHARE_COUNT - 1];
    const uint8_t most = (uint8_t)(takes_all ? MIN(level, LEAST_CONTRAST - 1) : level);
    uint8_t *restrict flags = pool_zeroed(pool, ink->grid->stride, 1);
    const struct mask mask = flags ? mask_new(pool, ink->grid) : (struct mask){0};
    for (int32_t y = 0; mask.bits && y < ink->grid->height; y++) {
        const uint8_t *levels = ink->levels + (size_t)y * width;
        for (size_t x = 0; x < width; x++)
            flags[x] = levels[x] > most;
        mask_set_row(mask, y, flags);
    }
    pool_release(pool, flags);
    return mask;
}
