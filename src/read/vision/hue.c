#include "read/vision/hue.h"

#include <math.h>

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

static bool is_neutral(struct color color) {
    return chroma_in(color) < MAX(brightness_of(color) / 5, 20);
}

/* Round the colour wheel, from red by way of green. */
static double degrees_of(struct color color) {
    const double across = (double)(2 * color.levels[RED] - color.levels[GREEN] - color.levels[BLUE]);
    const double up = sqrt(3) * (double)(color.levels[GREEN] - color.levels[BLUE]);
    return fmod(360 + atan2(up, across) * 45 / atan(1), 360);
}

enum hue hue_of(struct color color) {
    static const double last_degrees[] = {
        [HUE_RED] = 18,   [HUE_ORANGE] = 43, [HUE_YELLOW] = 70,  [HUE_GREEN] = 165,
        [HUE_CYAN] = 192, [HUE_BLUE] = 258,  [HUE_PURPLE] = 295, [HUE_PINK] = 338};
    if (is_neutral(color))
        return brightness_of(color) > 170 ? HUE_WHITE : brightness_of(color) > 85 ? HUE_GREY : HUE_BLACK;
    for (enum hue hue = HUE_RED; hue <= HUE_PINK; hue++)
        if (degrees_of(color) <= last_degrees[hue])
            return hue;
    return HUE_RED;
}

bool share_a_hue(struct color a, struct color b) {
    enum { NEAR_DEGREES = 30 };
    return !is_neutral(b) && fabs(remainder(degrees_of(a) - degrees_of(b), 360)) < NEAR_DEGREES;
}
