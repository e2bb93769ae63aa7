/* A clear film that lies over a picture, with lines and dots inked on it. It takes a byte a pixel. */
#ifndef OVERLAY_FILM_H
#define OVERLAY_FILM_H

#include "maze/picture.h"
#include "write/overlay/spot.h"

/* An edge is smoothed by covering a pixel partly, in steps up to FULL_COVER. With so few steps, two inks on
 * black and white make only 16 colours. */
enum { MOST_INKS = 4, FULL_COVER = 7, COVERS = FULL_COVER + 1 };

struct film {
    int32_t width, height;
    struct rgb inks[MOST_INKS];
    bool has_hard_edges; /* a pixel is covered wholly or not at all */
    uint8_t *pixels;     /* each is its ink times COVERS, plus its cover; 0 is clear */
};

/* Inks a line with round ends, which is a dot if they are the same. Sizes are in the film's pixels. */
void film_stroke(const struct film *film, struct spot from, struct spot to, double width, unsigned ink);
/* Lays a row of the film over the red, green and blue of a row of the picture. */
void film_lay_over(const struct film *film, int32_t y, uint8_t *rgb);

static inline uint8_t *film_row(const struct film *film, int32_t y) {
    assert(y >= 0 && y < film->height);
    return film->pixels + (size_t)y * (size_t)film->width;
}

/* The first column from `x` on that has ink, or else the width. */
static inline int32_t film_next_inked(const struct film *film, const uint8_t *row, int32_t x) {
    while (x + 8 <= film->width && load_word(row + x) == 0)
        x += 8;
    while (x < film->width && row[x] == 0)
        x++;
    return x;
}

#endif
