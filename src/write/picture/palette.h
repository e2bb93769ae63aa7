/* The colours of every picture. All but the walls' are lighter than half, so a picture reads back as its
 * maze. */
#ifndef PICTURE_PALETTE_H
#define PICTURE_PALETTE_H

#include <stdint.h>

enum { SHADES = 16, GRADES = 48 };

enum color {
    FLOOR_COLOR,
    WALL_COLOR,
    PATH_COLOR, /* and the start's */
    GOAL_COLOR,
    HALO_COLOR,
    FRONTIER_COLOR,
    MIDPOINT_COLOR,
    PAPER_COLOR,
    FIRST_GREY,                         /* for a spot that is partly wall, from light to dark */
    FIRST_PRICE = FIRST_GREY + SHADES,  /* from cheap to dear */
    FIRST_FORTH = FIRST_PRICE + SHADES, /* explored from the start, from near to far */
    FIRST_BACK = FIRST_FORTH + GRADES,  /* and from the goal */
    COLOR_COUNT = FIRST_BACK + GRADES,
    PALE_GREY = FIRST_GREY + 2 /* between floors, and where a body does not fit */
};

struct rgb {
    uint8_t red, green, blue;
};

struct rgb rgb_of(unsigned color);
/* Red, green and blue for every colour. */
void fill_palette(uint8_t bytes[3 * COLOR_COUNT]);
/* The nearest of a terminal's 256. */
unsigned terminal_color(unsigned color);

#endif
