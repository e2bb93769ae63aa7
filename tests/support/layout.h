/* The geometry of a random perfect maze, which artwork.h draws. The unit is the width of a passage. */
#ifndef SUPPORT_LAYOUT_H
#define SUPPORT_LAYOUT_H

#include "support/support.h"

/* A hexagon has hexagonal cells and a triangle triangular ones. A circle has a round room in its centre. */
enum layout_shape { LAYOUT_SQUARE, LAYOUT_CIRCLE, LAYOUT_HEXAGON, LAYOUT_TRIANGLE, LAYOUT_L, LAYOUT_U };
enum layout_ends { LAYOUT_TWO_GAPS, LAYOUT_GAP_AND_CENTRE, LAYOUT_NO_GAPS };
enum { LAYOUT_OUTSIDE = -1 };

struct spot {
    double x, y;
};

struct segment {
    struct spot from, to;
    int cells[2]; /* that it parts; only the second may be LAYOUT_OUTSIDE */
    bool is_arc;  /* about the origin */
    bool is_open;
};

struct geometry {
    struct spot *centres; /* of the cells, infinitely far off for the numbers that the shape leaves out */
    struct segment *sides;
    int cell_count, side_count;
    int end_cells[2];
    const struct segment *gaps[2]; /* NULL for an end that has none */
};

/* It draws on random_below. */
struct geometry layout_new(enum layout_shape shape, enum layout_ends ends, int cells_across);
void layout_free(struct geometry *layout);
int layout_cell_near(const struct geometry *layout, struct spot spot);
/* The spot that share of the way along it. */
struct spot side_spot(const struct segment *side, double share);

static inline struct spot spot_between(struct spot from, struct spot to, double share) {
    return (struct spot){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static inline double spot_distance(struct spot a, struct spot b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

#endif
