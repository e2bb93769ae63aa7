/* The colours of every picture. The reader takes a pixel that is darker than mid-grey for a wall, so all that
 * is drawn on the floor is lighter than that, and a picture reads back with the same walls. */
#ifndef MAZE_PALETTE_H
#define MAZE_PALETTE_H

#include <stdint.h>

/* The lengths of the ramps of colour: SHADES for greys and for prices, and WAVE_SHADES for explored cells. */
enum { SHADES = 16, WAVE_SHADES = 48 };
/* How many colours tell keys with their doors, and pairs of portals, from one another. */
enum { BADGE_HUES = 6 };

enum color {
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
