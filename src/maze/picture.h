/* The picture that a maze was read from, as it looks when laid over white. A pixel is a cell of the grid. */
#ifndef MAZE_PICTURE_H
#define MAZE_PICTURE_H

#include "model/grid.h"

#include <stdint.h>

enum { RED, GREEN, BLUE, CHANNELS };

/* All zeros is no image. At most one of the two forms is in use. */
struct image {
    uint8_t *is_white; /* of a black and white picture: a bitmap of the grid's shape */
    uint8_t
        *planes[CHANNELS]; /* of any other: a byte a pixel, row after row. A grey one has one plane, thrice */
};

static inline bool has_image(const struct image *image) {
    return image->is_white || image->planes[RED];
}

static inline bool is_grey(const struct image *image) {
    return image->planes[RED] == image->planes[GREEN];
}

/* Stores the red, green and blue of each pixel of a row in turn. */
void image_row(const struct image *image, const struct grid *grid, int32_t y, uint8_t *rgb);
/* The same for a row of the picture when each pixel is made a square of `scale` pixels a side. */
void image_row_enlarged(const struct image *image, const struct grid *grid, int32_t scale, int32_t y,
                        uint8_t *rgb);

/* The colours of every picture. The reader takes a pixel that is darker than mid-grey for a wall, so all that
 * is drawn on the floor is lighter than that, and a picture reads back with the same walls. */

/* The lengths of the ramps of colour: SHADES for greys and for prices, and WAVE_SHADES for explored cells. */
enum { SHADES = 16, WAVE_SHADES = 48 };
/* How many colours tell keys with their doors, and pairs of portals, from one another. */
enum { BADGE_HUES = 6 };

enum palette_color {
    FLOOR_COLOR,
    WALL_COLOR,
    PATH_COLOR, /* and the start's */
    GOAL_COLOR,
    HALO_COLOR,
    FRONTIER_COLOR,
    MIDPOINT_COLOR,
    PAPER_COLOR,                                  /* around and between the panels */
    FIRST_GREY,                                   /* for a bin that is partly wall, from light to dark */
    FIRST_PRICE = FIRST_GREY + SHADES,            /* from cheap to dear */
    FIRST_FORWARD = FIRST_PRICE + SHADES,         /* explored from the start, from near to far */
    FIRST_BACKWARD = FIRST_FORWARD + WAVE_SHADES, /* and from the goal */
    FIRST_BADGE = FIRST_BACKWARD + WAVE_SHADES,
    STOP_COLOR = FIRST_BADGE + BADGE_HUES, /* of items and vias */
    ARROW_COLOR,
    ABANDONED_COLOR, /* where a walker has given up, or a dead end was filled */
    WALKER_COLOR,
    COLOR_COUNT,
    PALE_GREY = FIRST_GREY + 2 /* between floors, and where --radius has closed a cell */
};

struct rgb {
    uint8_t red, green, blue;
};

struct rgb rgb_of(unsigned color);
/* Writes the red, green and blue of each colour in turn, as PNG and GIF store them. */
void fill_palette(uint8_t bytes[3 * COLOR_COUNT]);
/* The number of the nearest of a terminal's 256 colours. */
unsigned terminal_color(unsigned color);

#endif
