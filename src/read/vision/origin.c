#include "read/vision/origin.h"

#include "maze/picture.h"
#include "read/vision/levels.h"

enum { LEAST_LIGHT = 128 };

/* Counts the light levels in a sample of the green plane, and returns their number. */
static uint32_t count_light_levels(const struct image *image, const struct grid *grid, uint32_t counts[256]) {
    enum { SAMPLES = 1 << 15 };
    const size_t pixels = (size_t)grid->width * (size_t)grid->height;
    uint32_t light = 0;
    for (size_t i = 0; image->planes[GREEN] && i < MIN(pixels, SAMPLES); i++) {
        const uint8_t level = image->planes[GREEN][sample_index(i, pixels)];
        counts[level] += level >= LEAST_LIGHT;
        light += level >= LEAST_LIGHT;
    }
    return light;
}

bool is_occupancy_grid(const struct image *image, const struct grid *grid) {
    enum { FREE = 254, UNKNOWN = 205, WHITE = 255 };
    uint32_t counts[256] = {0};
    /* White paper can come out of a JPEG as 254 too, but then it rings up to 255 beside the lines. */
    return is_grey(image) && count_light_levels(image, grid, counts) < 2 * (counts[FREE] + counts[UNKNOWN]) &&
           counts[FREE] > 0 && counts[WHITE] == 0;
}

bool has_flat_floor(const struct image *image, const struct grid *grid) {
    uint32_t counts[256] = {0};
    const uint32_t light = count_light_levels(image, grid, counts);
    for (size_t level = LEAST_LIGHT; level < COUNT_OF(counts); level++)
        if (2 * counts[level] > light)
            return true;
    return false;
}

static uint32_t packed(struct rgb color) {
    return (uint32_t)color.red << 16 | (uint32_t)color.green << 8 | color.blue;
}

bool is_own_drawing(const struct image *image, const struct grid *grid) {
    if (is_grey(image))
        return false;
    uint32_t palette[COLOR_COUNT];
    for (unsigned color = 0; color < COLOR_COUNT; color++)
        palette[color] = packed(rgb_of(color));
    uint8_t *const *planes = image->planes;
    bool is_used[COLOR_COUNT] = {false};
    unsigned color = 0;
    for (size_t i = 0, pixels = (size_t)grid->width * (size_t)grid->height; i < pixels; i++) {
        const uint32_t pixel = packed((struct rgb){planes[RED][i], planes[GREEN][i], planes[BLUE][i]});
        if (pixel == palette[color])
            continue;
        for (color = 0; palette[color] != pixel; color++)
            if (color + 1 == COLOR_COUNT)
                return false;
        is_used[color] = true;
    }
    return is_used[GOAL_COLOR] || (is_used[PATH_COLOR] && is_used[WALL_COLOR]);
}
