#include "read/vision/blends.h"

#include "read/vision/levels.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLES = 1 << 15 };

/* The luma of Rec. 601, in 16 bits so that many can be worked out at once. */
static inline uint8_t lightness_of(uint8_t red, uint8_t green, uint8_t blue) {
    return (uint8_t)((uint16_t)(77 * red + 150 * green + 29 * blue) >> 8);
}

static unsigned lightness_at(const struct image *image, size_t index) {
    return lightness_of(image->planes[RED][index], image->planes[GREEN][index], image->planes[BLUE][index]);
}

static float median_level(const uint32_t counts[256]) {
    uint32_t count = 0;
    for (unsigned level = 0; level < 256; level++)
        count += counts[level];
    unsigned level = 0;
    for (uint32_t below = counts[0]; 2 * below < count; below += counts[level])
        level++;
    return (float)level;
}

/* Medians are taken, since the marks may have nearly as many pixels as thin walls do. */
struct blends find_blends(const struct image *image, size_t pixels) {
    const size_t samples = MIN(pixels, SAMPLES);
    uint32_t lightnesses[256] = {0};
    for (size_t i = 0; i < samples; i++)
        lightnesses[lightness_at(image, sample_index(i, pixels))]++;
    const unsigned lightest_dark = split_levels(lightnesses).highest_low;
    uint32_t counts[2][CHANNELS][256] = {0};
    for (size_t i = 0; i < samples; i++) {
        const size_t index = sample_index(i, pixels);
        for (size_t channel = 0; channel < CHANNELS; channel++)
            counts[lightness_at(image, index) > lightest_dark][channel][image->planes[channel][index]]++;
    }
    struct blends blends;
    float square = 0;
    for (size_t channel = 0; channel < CHANNELS; channel++) {
        blends.dark.levels[channel] = median_level(counts[0][channel]);
        blends.light.levels[channel] = median_level(counts[1][channel]);
        blends.direction.levels[channel] = blends.light.levels[channel] - blends.dark.levels[channel];
        square += blends.direction.levels[channel] * blends.direction.levels[channel];
    }
    for (size_t channel = 0; channel < CHANNELS; channel++)
        blends.direction.levels[channel] /= sqrtf(MAX(square, 1));
    return blends;
}

struct mask find_odd_pixels(struct pool *pool, const struct image *image, const struct grid *grid,
                            struct blends blends, float share) {
    const float dimmest = 110; /* a darker colour counts as this bright, or noise would be odd */
    const size_t width = (size_t)grid->width;
    uint8_t *restrict flags = pool_zeroed(pool, grid->stride, 1);
    const struct mask odd = flags ? mask_new(pool, grid) : (struct mask){0};
    for (int32_t y = 0; odd.bits && y < grid->height; y++) {
        const uint8_t *reds = image->planes[RED] + (size_t)y * width;
        const uint8_t *greens = image->planes[GREEN] + (size_t)y * width;
        const uint8_t *blues = image->planes[BLUE] + (size_t)y * width;
        for (size_t x = 0; x < width; x++) {
            const float red = (float)reds[x] - blends.dark.levels[RED];
            const float green = (float)greens[x] - blends.dark.levels[GREEN];
            const float blue = (float)blues[x] - blends.dark.levels[BLUE];
            const float along = red * blends.direction.levels[RED] + green * blends.direction.levels[GREEN] +
                                blue * blends.direction.levels[BLUE];
            const uint8_t brightness = MAX(MAX(reds[x], greens[x]), MAX(blues[x], (uint8_t)dimmest));
            const float least = share * (float)brightness;
            flags[x] = red * red + green * green + blue * blue - along * along > least * least;
        }
        mask_set_row(odd, y, flags);
    }
    pool_release(pool, flags);
    return odd;
}

/* Flags the dark pixels of a row that have not the colour of that pixel, and returns whether there are any.
 */
static bool flag_other_darks(const struct image *image, size_t first, size_t width, size_t pixel,
                             uint8_t *restrict flags) {
    enum { ROUNDING = 2 }; /* as when colours are converted */
    const uint8_t *reds = image->planes[RED] + first;
    const uint8_t *greens = image->planes[GREEN] + first;
    const uint8_t *blues = image->planes[BLUE] + first;
    const int red = image->planes[RED][pixel];
    const int green = image->planes[GREEN][pixel];
    const int blue = image->planes[BLUE][pixel];
    uint8_t any = 0;
    for (size_t x = 0; x < width; x++) {
        const int difference = MAX(MAX(abs(reds[x] - red), abs(greens[x] - green)), abs(blues[x] - blue));
        flags[x] = (uint8_t)((lightness_of(reds[x], greens[x], blues[x]) < 128) & (difference > ROUNDING));
        any |= flags[x];
    }
    return any;
}

bool find_dark_uniformity(bool *is_uniform, struct pool *pool, const struct image *image, struct mask odd) {
    const size_t width = (size_t)odd.grid->width;
    uint8_t *flags = pool_alloc(pool, width, 1);
    size_t dark = SIZE_MAX; /* the first pixel that is dark and is not odd */
    for (maze_point at = {0}; flags && at.y < odd.grid->height; at.y++) {
        const size_t first = (size_t)at.y * width;
        for (at.x = 0; dark == SIZE_MAX && at.x < odd.grid->width; at.x++)
            if (lightness_at(image, first + (size_t)at.x) < 128 && !mask_has(odd, at))
                dark = first + (size_t)at.x;
        if (dark == SIZE_MAX || !flag_other_darks(image, first, width, dark, flags))
            continue;
        for (at.x = 0; at.x < odd.grid->width; at.x++)
            if (flags[at.x] && !mask_has(odd, at))
                return true;
    }
    *is_uniform = dark != SIZE_MAX;
    return flags != NULL;
}
