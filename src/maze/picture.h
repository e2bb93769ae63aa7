/* What the readers and writers of pictures share: the image that a maze was read from, and the palette that
 * mazes are drawn in. */
#ifndef MAZE_PICTURE_H
#define MAZE_PICTURE_H

#include "model/grid.h"

enum { RED, GREEN, BLUE, CHANNELS };

/* The picture that a maze was read from, as it looks when laid over white. Each pixel is a cell of the grid.
 * At most one of the two members is in use, and all zeros means that there is no image. */
struct image {
    uint8_t *is_white; /* for a black and white picture, a bitmap of the grid's shape */
    /* Otherwise a byte a pixel, row after row; in a grey picture all three are the same plane. */
    uint8_t *planes[CHANNELS];
};

static inline bool has_image(const struct image *image) {
    return image->is_white || image->planes[RED];
}

static inline bool is_grey(const struct image *image) {
    return image->planes[RED] == image->planes[GREEN];
}

/* Stores the red, green and blue of each pixel of a row in turn. */
void image_row(const struct image *image, const struct grid *grid, int32_t y, uint8_t *rgb);
/* Like image_row, for the picture enlarged so that each pixel is a square of `scale` pixels a side. */
void image_row_enlarged(const struct image *image, const struct grid *grid, int32_t scale, int32_t y,
                        uint8_t *rgb);

/* The palette. The reader takes any pixel darker than mid-grey for a wall. So everything that is drawn on the
 * floor is lighter than that, and a drawn picture is read back with the same walls. */

/* The lengths of the ramps of colour: SHADES for greys and for prices, and WAVE_SHADES for explored cells. */
enum { SHADES = 16, WAVE_SHADES = 48 };
/* How many colours there are for telling apart keys with their doors, and pairs of portals. */
enum { BADGE_HUES = 6 };

enum palette_color {
    FLOOR_COLOR,
    WALL_COLOR,
    PATH_COLOR,
    START_COLOR,
    GOAL_COLOR,
    HALO_COLOR,
    FRONTIER_COLOR,
    MIDPOINT_COLOR,
    /* The dot of an end may cover many cells, so a pin, which is one pixel that looks white, shows which. */
    START_PIN_COLOR,
    GOAL_PIN_COLOR,
    /* The margin of a worksheet looks white, and its edge is a faint line. They show where the maze ends. */
    MARGIN_COLOR,
    EDGE_COLOR,
    PAPER_COLOR,                          /* around and between the panels */
    FIRST_GREY,                           /* for a pixel whose cells are partly wall, from light to dark */
    FIRST_PRICE = FIRST_GREY + SHADES,    /* from cheap to dear */
    FIRST_FORWARD = FIRST_PRICE + SHADES, /* explored from the start, from near to far */
    FIRST_BACKWARD = FIRST_FORWARD + WAVE_SHADES, /* explored from the goal */
    FIRST_BADGE = FIRST_BACKWARD + WAVE_SHADES,
    STOP_COLOR = FIRST_BADGE + BADGE_HUES, /* of items and vias */
    ARROW_COLOR,
    ABANDONED_COLOR, /* where a walker has given up, or a dead end was filled */
    WALKER_COLOR,
    RECURSION_COLOR, /* explored by ping only after its first waves had met */
    UNKNOWN_COLOR,   /* unknown space that is wall in a robot's map, and so darker than mid-grey */
    /* These two are only read. In the pictures that release 1 stored, the start has the path's colour. */
    STORED_GOAL_COLOR,
    STORED_MIDPOINT_COLOR,
    COLOR_COUNT,
    PALE_GREY = FIRST_GREY + 2,        /* between floors, and where --radius has closed a cell */
    OPEN_UNKNOWN_GREY = FIRST_GREY + 4 /* unknown space that may be entered */
};

static inline bool is_grey_shade(unsigned color) {
    return color >= FIRST_GREY && color < FIRST_PRICE;
}

/* Whether the colour shows a cell that a search has explored, which it may have abandoned since. */
static inline bool is_explored_color(unsigned color) {
    return (color >= FIRST_FORWARD && color < FIRST_BADGE) || color == ABANDONED_COLOR ||
           color == RECURSION_COLOR;
}

struct rgb {
    uint8_t red, green, blue;
};

struct rgb rgb_of(unsigned color);
/* Writes the red, green and blue of each colour in turn, as PNG and GIF store them. */
void fill_palette(uint8_t bytes[3 * COLOR_COUNT]);
/* The number of the nearest of a terminal's 256 colours. */
unsigned terminal_color(unsigned color);

#endif
