#include "write/picture/palette.h"

static uint8_t mix(unsigned from, unsigned to, unsigned step, unsigned steps) {
    return (uint8_t)((from * (steps - 1 - step) + to * step) / (steps - 1));
}

static struct rgb between(struct rgb from, struct rgb to, unsigned step, unsigned steps) {
    return (struct rgb){mix(from.red, to.red, step, steps), mix(from.green, to.green, step, steps),
                        mix(from.blue, to.blue, step, steps)};
}

struct rgb rgb_of(unsigned color) {
    static const struct rgb plain[] = {
        [FLOOR_COLOR] = {255, 255, 255},  [WALL_COLOR] = {0, 0, 0},        [PATH_COLOR] = {60, 140, 255},
        [GOAL_COLOR] = {20, 200, 60},     [HALO_COLOR] = {150, 200, 255},  [FRONTIER_COLOR] = {120, 235, 110},
        [MIDPOINT_COLOR] = {255, 80, 50}, [PAPER_COLOR] = {236, 236, 236},
    };
    if (color >= FIRST_BACK)
        return between((struct rgb){0, 195, 185}, (struct rgb){205, 245, 245}, color - FIRST_BACK, GRADES);
    if (color >= FIRST_FORTH)
        return between((struct rgb){255, 70, 255}, (struct rgb){255, 240, 60}, color - FIRST_FORTH, GRADES);
    if (color >= FIRST_PRICE)
        return between((struct rgb){245, 236, 220}, (struct rgb){172, 126, 78}, color - FIRST_PRICE, SHADES);
    if (color >= FIRST_GREY)
        return between((struct rgb){245, 245, 245}, (struct rgb){40, 40, 40}, color - FIRST_GREY, SHADES);
    return plain[color];
}

void fill_palette(uint8_t bytes[3 * COLOR_COUNT]) {
    for (unsigned color = 0; color < COLOR_COUNT; color++) {
        const struct rgb rgb = rgb_of(color);
        *bytes++ = rgb.red;
        *bytes++ = rgb.green;
        *bytes++ = rgb.blue;
    }
}

/* The levels of the colour cube are 0, and 95 to 255 by 40. */
static unsigned cube_level(unsigned value) {
    return value < 48 ? 0 : value < 115 ? 1 : (value - 35) / 40;
}

unsigned terminal_color(unsigned color) {
    enum { FIRST_OF_CUBE = 16, FIRST_OF_GREYS = 232 };
    const struct rgb rgb = rgb_of(color);
    if (color >= PAPER_COLOR && color < FIRST_PRICE)
        return FIRST_OF_GREYS + (rgb.red - 8U) / 10;
    return FIRST_OF_CUBE + 36 * cube_level(rgb.red) + 6 * cube_level(rgb.green) + cube_level(rgb.blue);
}
