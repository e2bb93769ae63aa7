/* The connected components of a mask, which are called pieces here. They are kept as runs of pixels. */
#ifndef READ_VISION_PIECES_H
#define READ_VISION_PIECES_H

#include "model/bitmap.h"

/* It includes its left and top, but not its right and bottom. */
struct box {
    int32_t left, top, right, bottom;
};

static inline int32_t box_extent(struct box box) {
    return MAX(box.right - box.left, box.bottom - box.top);
}

static inline int32_t box_breadth(struct box box) {
    return MIN(box.right - box.left, box.bottom - box.top);
}

static inline struct box box_union(struct box a, struct box b) {
    return (struct box){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                        MAX(a.bottom, b.bottom)};
}

static inline struct box box_grown(struct box box, int32_t by) {
    return (struct box){box.left - by, box.top - by, box.right + by, box.bottom + by};
}

static inline struct box box_at(maze_point at) {
    return (struct box){at.x, at.y, at.x + 1, at.y + 1};
}

static inline maze_point box_middle(struct box box) {
    return (maze_point){(box.left + box.right - 1) / 2, (box.top + box.bottom - 1) / 2, 0};
}

static inline bool box_holds(struct box outer, struct box inner) {
    return outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right &&
           outer.bottom >= inner.bottom;
}

static inline bool boxes_overlap(struct box a, struct box b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

struct piece {
    struct box box;
    uint32_t area;
    uint32_t perimeter; /* in sides of pixels, with those of its holes */
    bool is_chosen;     /* for the functions below; each begins so */
};

/* Whether it is solid, and about as wide as it is high. */
static inline bool is_blob(const struct piece *piece) {
    const int64_t extent = box_extent(piece->box);
    const int64_t breadth = box_breadth(piece->box);
    return 3 * breadth >= 2 * extent && 5 * (int64_t)piece->area > 3 * extent * breadth;
}

struct run {
    int32_t first, end;
    uint32_t piece;
};

struct pieces {
    const struct grid *grid;
    struct piece *items; /* in reading order */
    size_t count;
    struct run *runs; /* likewise */
    uint32_t *rows;   /* the index of each row's first run, and one more for the end of the last */
};

/* Floor is joined by sides and wall by corners, so that neither can cross the other. */
enum joining { BY_SIDES, BY_CORNERS };

void mask_add_box(struct mask mask, struct box box);

bool pieces_find(struct pieces *pieces, struct pool *pool, struct mask mask, enum joining joining);
void pieces_release(struct pieces *pieces, struct pool *pool);

/* NULL if there is none. */
struct piece *piece_at(const struct pieces *pieces, maze_point at);
/* The one with the longest perimeter among the chosen, or NULL. */
const struct piece *longest_piece(const struct pieces *pieces);
/* The sum of the chosen. */
struct piece total_of(const struct pieces *pieces);
/* Leaves chosen only those that share a pixel with the mask. */
void choose_touching(const struct pieces *pieces, struct mask mask);

/* The pixels of the chosen pieces. */
struct mask chosen_pixels(struct pool *pool, const struct pieces *pieces);
/* Finds the nearest of them, if one is within reach. */
bool nearest_chosen_pixel(const struct pieces *pieces, maze_point at, int32_t reach, maze_point *nearest);

#endif
