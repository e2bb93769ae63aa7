#include "maze/picture.h"

void image_row(const struct image *image, const struct grid *grid, int32_t y, uint8_t *rgb) {
    assert(has_image(image) && y >= 0 && y < grid->height);
    const size_t width = (size_t)grid->width;
    if (image->is_white) {
        for (size_t x = 0; x < width; x++)
            memset(rgb + CHANNELS * x, bit_at(image->is_white, grid_node_xy(grid, 0, y) + x) ? 255 : 0,
                   CHANNELS);
        return;
    }
    const uint8_t *red = image->planes[RED] + (size_t)y * width;
    const uint8_t *green = image->planes[GREEN] + (size_t)y * width;
    const uint8_t *blue = image->planes[BLUE] + (size_t)y * width;
    for (size_t x = 0; x < width; x++, rgb += CHANNELS) {
        rgb[RED] = red[x];
        rgb[GREEN] = green[x];
        rgb[BLUE] = blue[x];
    }
}

void image_row_enlarged(const struct image *image, const struct grid *grid, int32_t scale, int32_t y,
                        uint8_t *rgb) {
    image_row(image, grid, y / scale, rgb);
    /* Work from the right, so that no pixel is overwritten before it is copied. */
    for (size_t x = (size_t)grid->width * (size_t)scale - 1; scale > 1 && x > 0; x--)
        memcpy(rgb + CHANNELS * x, rgb + CHANNELS * (x / (size_t)scale), CHANNELS);
}

static uint8_t mix(unsigned from, unsigned to, unsigned step, unsigned steps) {
    assert(step < steps);
    return (uint8_t)((from * (steps - 1 - step) + to * step) / (steps - 1));
}

/* One of `steps` colours that are evenly spaced between two, both included. */
static struct rgb ramp(struct rgb from, struct rgb to, unsigned step, unsigned steps) {
    return (struct rgb){mix(from.red, to.red, step, steps), mix(from.green, to.green, step, steps),
                        mix(from.blue, to.blue, step, steps)};
}

struct rgb rgb_of(unsigned color) {
    static const struct rgb plain[] = {
        [FLOOR_COLOR] = {255, 255, 255},    [WALL_COLOR] = {0, 0, 0},
        [PATH_COLOR] = {60, 140, 255},      [START_COLOR] = {20, 200, 62},
        [GOAL_COLOR] = {255, 80, 52},       [MARGIN_COLOR] = {255, 254, 255},
        [EDGE_COLOR] = {200, 200, 204},     [HALO_COLOR] = {150, 200, 255},
        [FRONTIER_COLOR] = {120, 235, 110}, [MIDPOINT_COLOR] = {255, 150, 0},
        [PAPER_COLOR] = {236, 236, 236},    [START_PIN_COLOR] = {250, 255, 255},
        [GOAL_PIN_COLOR] = {255, 255, 250},
    };
    static const struct rgb of_puzzles[COLOR_COUNT - FIRST_BADGE] = {
        {255, 95, 95},
        {0, 190, 175},
        {190, 105, 255},
        {150, 175, 0},
        {255, 90, 200},
        {195, 135, 85},
        [STOP_COLOR - FIRST_BADGE] = {255, 145, 0},
        [ARROW_COLOR - FIRST_BADGE] = {140, 140, 160},
        [ABANDONED_COLOR - FIRST_BADGE] = {175, 175, 190},
        [WALKER_COLOR - FIRST_BADGE] = {0, 200, 255},
        [RECURSION_COLOR - FIRST_BADGE] = {200, 170, 255},
        [UNKNOWN_COLOR - FIRST_BADGE] = {120, 124, 128},
        [STORED_GOAL_COLOR - FIRST_BADGE] = {20, 200, 60},
        [STORED_MIDPOINT_COLOR - FIRST_BADGE] = {255, 80, 50},
    };
    if (color >= FIRST_BADGE)
        return of_puzzles[color - FIRST_BADGE];
    if (color >= FIRST_BACKWARD)
        return ramp((struct rgb){0, 195, 185}, (struct rgb){205, 245, 245}, color - FIRST_BACKWARD,
                    WAVE_SHADES);
    if (color >= FIRST_FORWARD)
        return ramp((struct rgb){255, 70, 255}, (struct rgb){255, 240, 60}, color - FIRST_FORWARD,
                    WAVE_SHADES);
    if (color >= FIRST_PRICE)
        return ramp((struct rgb){245, 236, 220}, (struct rgb){172, 126, 78}, color - FIRST_PRICE, SHADES);
    if (color >= FIRST_GREY)
        return ramp((struct rgb){245, 245, 245}, (struct rgb){40, 40, 40}, color - FIRST_GREY, SHADES);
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

/* A terminal has a cube of 6x6x6 colours, whose levels are 0, 95, 135, 175, 215 and 255. This returns the
 * index of the level nearest to a value. */
static unsigned cube_level(unsigned value) {
    if (value < 48)
        return 0;
    return value < 115 ? 1 : (value - 35) / 40;
}

unsigned terminal_color(unsigned color) {
    enum { FIRST_OF_CUBE = 16, FIRST_OF_GREYS = 232 };
    const struct rgb rgb = rgb_of(color);
    /* For greys, a terminal has a finer ramp, whose levels are 8, 18, 28 and so on. */
    if ((color >= PAPER_COLOR && color < FIRST_PRICE) || color == UNKNOWN_COLOR)
        return FIRST_OF_GREYS + (rgb.red - 8U) / 10;
    return FIRST_OF_CUBE + 36 * cube_level(rgb.red) + 6 * cube_level(rgb.green) + cube_level(rgb.blue);
}
