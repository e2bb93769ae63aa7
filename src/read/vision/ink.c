/* Measures ink, which is how far a pixel is from the colour of the floor around it, toward that of the walls.
 * So ink depends neither on the light nor on what the two colours are. The floor's colour is estimated in
 * coarse tiles, by a morphological closing that wipes out the walls and leaves broad shadows. */
#include "read/vision/pixels.h"

/* Each threshold is about 0.7 of the one before. The last catches the faintest line that stands out from the
 * grain of paper. */
const double INK_SHARES[INK_SHARE_COUNT] = {0.7, 0.5, 0.36, 0.25, 0.16};

enum {
    TILES = 64,      /* along the longer side; the light is taken to be even within one */
    WALL_TILES = 6,  /* the radius of the closing, in tiles; no wall is thicker than twice this */
    TILE_SAMPLES = 8 /* along each side of a tile, which is enough to meet some floor */
};

/* One channel of the floor's colour, in each tile. */
struct lighting {
    uint8_t levels[TILES][TILES];
};

struct tiling {
    const struct image *image;
    const struct grid *grid;
    int32_t side, columns, rows;
    uint8_t flips[CHANNELS]; /* 0 or 255; a level XOR this is higher on the floor than on a wall */
};

static struct lighting lightest_in_tiles(const struct tiling *tiling, size_t channel) {
    const uint8_t *plane = tiling->image->planes[channel];
    struct lighting lighting = {0};
    const int32_t step = MAX(tiling->side / TILE_SAMPLES, 1);
    for (int32_t y = 0; y < tiling->grid->height; y += step) {
        for (int32_t x = 0; x < tiling->grid->width; x += step) {
            uint8_t *lightest = &lighting.levels[y / tiling->side][x / tiling->side];
            const uint8_t level =
                plane[(size_t)y * (size_t)tiling->grid->width + (size_t)x] ^ tiling->flips[channel];
            *lightest = MAX(*lightest, level);
        }
    }
    return lighting;
}

/* A dilation if `is_highest`, and otherwise an erosion: each tile takes the highest or lowest level within
 * reach. */
static struct lighting spread_level(const struct tiling *tiling, struct lighting lighting, int32_t reach,
                                    bool is_highest) {
    for (int32_t is_down = 0; is_down < 2; is_down++) {
        const struct lighting before = lighting;
        for (int32_t y = 0; y < tiling->rows; y++) {
            for (int32_t x = 0; x < tiling->columns; x++) {
                for (int32_t i = -reach; i <= reach; i++) {
                    const uint8_t other = before.levels[MIN(MAX(y + i * is_down, 0), tiling->rows - 1)]
                                                       [MIN(MAX(x + i * !is_down, 0), tiling->columns - 1)];
                    if ((other > lighting.levels[y][x]) == is_highest)
                        lighting.levels[y][x] = other;
                }
            }
        }
    }
    return lighting;
}

/* Estimates the floor's level by a closing: a dilation covers the walls, and an erosion restores the shadows.
 * The erosion goes one tile further, so that the edge of a shadow is not taken for a line. */
static struct lighting light_on_floor(const struct tiling *tiling, size_t channel) {
    /* A vignette leaves a corner at least this percentage of the light nearby. */
    enum { DIM_CORNER_PERCENT = 75 };
    const struct lighting lightest = lightest_in_tiles(tiling, channel);
    struct lighting floor =
        spread_level(tiling, spread_level(tiling, lightest, WALL_TILES, true), WALL_TILES + 1, false);
    /* The erosion cannot restore a shadow at the picture's edge, since no darker floor lies beyond it. So a
     * tile near the edge that is only a little darker than the estimate is taken for dim floor, and not for
     * wall. */
    for (int32_t y = 0; y < tiling->rows; y++)
        for (int32_t x = 0; x < tiling->columns; x++)
            if (MIN(MIN(x, tiling->columns - 1 - x), MIN(y, tiling->rows - 1 - y)) < WALL_TILES)
                floor.levels[y][x] =
                    MIN(floor.levels[y][x],
                        MAX(lightest.levels[y][x], (uint8_t)(floor.levels[y][x] * DIM_CORNER_PERCENT / 100)));
    return floor;
}

/* Measures a stretch of a row that lies in one tile. The channel that falls furthest below the floor decides,
 * so that yellow on white is as much ink as black is. */
static void measure_span(const struct tiling *tiling, const uint8_t floor[CHANNELS], size_t first,
                         size_t count, uint8_t *restrict levels) {
    /* A darker floor counts as this light, because dividing by its level would amplify the noise. */
    enum { DIMMEST_FLOOR = 64 };
    const uint8_t *red = tiling->image->planes[RED] + first;
    const uint8_t *green = tiling->image->planes[GREEN] + first;
    const uint8_t *blue = tiling->image->planes[BLUE] + first;
    const uint8_t flips[CHANNELS] = {tiling->flips[RED], tiling->flips[GREEN], tiling->flips[BLUE]};
    const int light = MAX(MAX(floor[RED], floor[GREEN]), floor[BLUE]);
    const int lack = MAX(DIMMEST_FLOOR - light, 0);
    const int16_t lit[CHANNELS] = {(int16_t)(floor[RED] + lack), (int16_t)(floor[GREEN] + lack),
                                   (int16_t)(floor[BLUE] + lack)};
    const uint16_t gain = (uint16_t)(255 * 256 / (light + lack));
    for (size_t i = 0; i < count; i++) {
        const int16_t fall =
            (int16_t)MAX(MAX(lit[RED] - (red[i] ^ flips[RED]), lit[GREEN] - (green[i] ^ flips[GREEN])),
                         MAX(lit[BLUE] - (blue[i] ^ flips[BLUE]), 0));
        levels[first + i] = (uint8_t)((uint16_t)(fall * gain) >> 8);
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

bool ink_measure(struct ink *ink, struct pool *pool, const struct image *image, const struct grid *grid,
                 bool walls_are_light) {
    enum {
        LEAST_TILE = 4, /* pixels, so that the walls of a tiny picture are still thinner than the closing */
        MOST_SAMPLES = 1 << 18 /* which bounds the time */
    };
    assert(image->planes[RED]);
    const size_t width = (size_t)grid->width;
    const size_t pixels = width * (size_t)grid->height;
    const int32_t side = MAX((MAX(grid->width, grid->height) + TILES - 1) / TILES, LEAST_TILE);
    struct tiling tiling = {
        image, grid, side, (grid->width + side - 1) / side, (grid->height + side - 1) / side, {0}};
    set_flips(&tiling, pixels, walls_are_light);
    uint8_t *levels = pool_alloc(pool, pixels, 1);
    if (!levels)
        return false;
    struct lighting lightings[CHANNELS];
    for (size_t channel = 0; channel < CHANNELS; channel++)
        lightings[channel] = light_on_floor(&tiling, channel);
    for (int32_t y = 0; y < grid->height; y++) {
        for (int32_t x = 0; x < grid->width; x += side) {
            uint8_t floor[CHANNELS];
            for (size_t channel = 0; channel < CHANNELS; channel++)
                floor[channel] = lightings[channel].levels[y / side][x / side];
            measure_span(&tiling, floor, (size_t)y * width + (size_t)x, (size_t)MIN(side, grid->width - x),
                         levels);
        }
    }
    uint32_t counts[LEVELS] = {0};
    for (size_t i = 0; i < MIN(pixels, MOST_SAMPLES); i++)
        counts[levels[sample_index(i, pixels)]]++;
    const struct level_classes classes = split_levels(counts);
    *ink = (struct ink){grid, levels, classes.low_mean, classes.high_mean};
    return true;
}

struct mask ink_beyond(struct pool *pool, const struct ink *ink, double share) {
    const size_t width = (size_t)ink->grid->width;
    const uint8_t most = (uint8_t)(ink->floor + share * (ink->wall - ink->floor));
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
