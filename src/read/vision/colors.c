/* Colours: the names that people give them, the two that a picture's walls and floor have, and those that
 * show a picture to be a grid that a program stored. */
#include "read/vision/pixels.h"

#include <math.h>

/* Names. */

static const char *const HUE_NAMES[HUES] = {"red",    "orange", "yellow", "green", "cyan", "blue",
                                            "purple", "pink",   "white",  "grey",  "black"};

const char *hue_name(enum hue hue) {
    return HUE_NAMES[hue];
}

bool spells(const char *text, const char *word) {
    for (; *word; text++, word++)
        if (*text != *word && *text != *word - 'a' + 'A')
            return false;
    return *text == '\0';
}

enum hue hue_named(const char *name) {
    for (enum hue hue = HUE_RED; hue < HUES; hue++)
        if (spells(name, HUE_NAMES[hue]))
            return hue;
    return spells(name, "gray") ? HUE_GREY : spells(name, "magenta") ? HUE_PINK : HUES;
}

static float brightness_of(struct color color) {
    return MAX(MAX(color.levels[RED], color.levels[GREEN]), color.levels[BLUE]);
}

float chroma_in(struct color color) {
    return brightness_of(color) - MIN(MIN(color.levels[RED], color.levels[GREEN]), color.levels[BLUE]);
}

/* Whether people would call it white, grey or black. */
static bool is_neutral(struct color color) {
    static const float BRIGHTNESS_PER_CHROMA = 5; /* a fainter tint passes for that of the paper */
    static const float LEAST_CHROMA = 20;         /* noise alone gives a dark pixel nearly this much */
    return chroma_in(color) < MAX(brightness_of(color) / BRIGHTNESS_PER_CHROMA, LEAST_CHROMA);
}

/* The angle round the colour wheel, from red by way of green. */
static double degrees_of(struct color color) {
    const double across = (double)(2 * color.levels[RED] - color.levels[GREEN] - color.levels[BLUE]);
    const double up = sqrt(3) * (double)(color.levels[GREEN] - color.levels[BLUE]);
    return fmod(360 + atan2(up, across) * 45 / atan(1), 360);
}

enum hue hue_of(struct color color) {
    /* Black, grey and white each have a third of the levels. */
    static const float LIGHTEST_BLACK = 85;
    static const float LIGHTEST_GREY = 170;
    /* Where each name gives way to the next. The names cover unequal parts of the wheel. */
    static const double last_degrees[] = {
        [HUE_RED] = 18,   [HUE_ORANGE] = 43, [HUE_YELLOW] = 70,  [HUE_GREEN] = 165,
        [HUE_CYAN] = 192, [HUE_BLUE] = 258,  [HUE_PURPLE] = 295, [HUE_PINK] = 338};
    if (is_neutral(color))
        return brightness_of(color) > LIGHTEST_GREY    ? HUE_WHITE
               : brightness_of(color) > LIGHTEST_BLACK ? HUE_GREY
                                                       : HUE_BLACK;
    for (enum hue hue = HUE_RED; hue <= HUE_PINK; hue++)
        if (degrees_of(color) <= last_degrees[hue])
            return hue;
    return HUE_RED;
}

bool share_a_hue(struct color a, struct color b) {
    static const double NEAR_DEGREES = 30; /* shading moves a hue at most half way from red to yellow */
    return !is_neutral(b) && fabs(remainder(degrees_of(a) - degrees_of(b), 360)) < NEAR_DEGREES;
}

/* The colours of wall and floor. */

struct level_classes split_levels(const uint32_t counts[LEVELS]) {
    double count = 0;
    double sum = 0;
    for (unsigned level = 0; level < LEVELS; level++) {
        count += counts[level];
        sum += (double)level * counts[level];
    }
    struct level_classes best = {LEVELS - 1, sum / count, sum / count};
    double most = 0;
    double low_count = 0;
    double low_sum = 0;
    for (unsigned level = 0; level < LEVELS - 1; level++) {
        low_count += counts[level];
        low_sum += (double)level * counts[level];
        if (low_count == 0 || low_count == count)
            continue;
        const struct level_classes classes = {level, low_sum / low_count,
                                              (sum - low_sum) / (count - low_count)};
        const double contrast = classes.high_mean - classes.low_mean;
        if (low_count * (count - low_count) * contrast * contrast > most) {
            most = low_count * (count - low_count) * contrast * contrast;
            best = classes;
        }
    }
    return best;
}

static float median_level(const uint32_t counts[LEVELS]) {
    uint32_t count = 0;
    for (unsigned level = 0; level < LEVELS; level++)
        count += counts[level];
    unsigned level = 0;
    for (uint32_t below = counts[0]; 2 * below < count; below += counts[level])
        level++;
    return (float)level;
}

/* The pixels are split into dark and light. Each class gives its median colour and not its mean, since the
 * marks may have nearly as many pixels as thin walls do. */
struct blends find_blends(const struct image *image, size_t pixels) {
    const size_t samples = MIN(pixels, LEVEL_SAMPLES);
    uint32_t lightnesses[LEVELS] = {0};
    for (size_t i = 0; i < samples; i++)
        lightnesses[lightness_at(image, sample_index(i, pixels))]++;
    const unsigned lightest_dark = split_levels(lightnesses).highest_low;
    uint32_t counts[2][CHANNELS][LEVELS] = {0};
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

/* Pictures that a program stored. */

/* Counts each light level in a sample of the green plane, and returns the total. */
static uint32_t count_light_levels(const struct image *image, const struct grid *grid,
                                   uint32_t counts[LEVELS]) {
    const size_t pixels = (size_t)grid->width * (size_t)grid->height;
    uint32_t light = 0;
    for (size_t i = 0; image->planes[GREEN] && i < MIN(pixels, LEVEL_SAMPLES); i++) {
        const uint8_t level = image->planes[GREEN][sample_index(i, pixels)];
        counts[level] += level >= MID_GREY;
        light += level >= MID_GREY;
    }
    return light;
}

bool is_occupancy_grid(const struct image *image, const struct grid *grid) {
    enum { FREE = 254, UNKNOWN = 205, WHITE = 255 }; /* the first two are as ROS saves them */
    if (!is_grey(image))
        return false;
    uint32_t counts[LEVELS] = {0};
    const uint32_t light = count_light_levels(image, grid, counts);
    /* White paper can come out of a JPEG as 254 too, but then the JPEG's ringing leaves some pixels of 255
     * beside the lines. */
    return 2 * (counts[FREE] + counts[UNKNOWN]) > light && counts[FREE] > 0 && counts[WHITE] == 0;
}

bool has_flat_floor(const struct image *image, const struct grid *grid) {
    uint32_t counts[LEVELS] = {0};
    const uint32_t light = count_light_levels(image, grid, counts);
    for (size_t level = MID_GREY; level < COUNT_OF(counts); level++)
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
    return is_used[START_COLOR] || is_used[MARGIN_COLOR] || is_used[STORED_GOAL_COLOR] ||
           (is_used[PATH_COLOR] && is_used[WALL_COLOR]);
}
