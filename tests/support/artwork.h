/* Pictures of random perfect mazes, drawn as people draw them, for tests that must know the answer. */
#ifndef SUPPORT_ARTWORK_H
#define SUPPORT_ARTWORK_H

#include "support/layout.h"

/* Colours are 0xRRGGBB. Zero asks for the default, so black has a name. */
enum { ARTWORK_BLACK = 0x1000000 };

/* Lengths are in pixels. All zeros is a square maze, black on white, with two gaps and no extras. */
struct artwork_style {
    uint64_t seed; /* the kit calls seed_random with it */
    enum layout_shape shape;
    enum layout_ends ends;
    int cells;     /* across, 12 by default */
    double cell;   /* from one wall to the next, 16 by default */
    double wall;   /* 2 by default; under 1 it is pale */
    double angle;  /* in degrees, clockwise */
    double margin; /* two cells by default, and none if it is negative */
    uint32_t wall_color, floor_color;

    double frame, frame_inset; /* its thickness, and its distance from the edge of the picture */
    double caption;            /* the height of the letters below the maze */
    double banner;             /* the height of a dark bar across the top */
    bool has_arrows;           /* outside the gaps, in the colour of the walls */

    bool has_dots;             /* if so, they are the ends */
    uint32_t dot_colors[2];    /* green and red by default */
    struct spot dot_places[2]; /* in shares of the unturned maze's size; by default, the cells at its ends */

    double dimmest;   /* the share of the light that reaches the darkest corner, 1 by default */
    bool is_vignette; /* the light falls off from the middle, and not from the top left */
    int noise;        /* the most that is added to a sample or taken from it */
};

struct artwork {
    struct text file; /* a PPM, for the caller to free */
    int width, height;
    maze_point start, goal; /* the middle of a gap, of a dot or of a cell */
};

struct artwork artwork_draw(struct artwork_style style);
/* The same maze in the same place, in pure black and white. Only its passages are white, and its walls are
 * thick enough not to leak. */
struct artwork artwork_draw_plain(struct artwork_style style);
void artwork_save(const struct artwork *art, const char *path);
/* The cost, with 4 moves, of the route between the true ends of the plain picture. */
double artwork_true_cost(struct artwork_style style);

#endif
