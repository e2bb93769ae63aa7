/* The tools of binary image analysis that the readers share: boxes, connected components, morphology with a
 * disc, and the length of a route. A function that returns a mask gives one with no bits if
 * memory runs out. */
#ifndef READ_MASKS_H
#define READ_MASKS_H

#include "model/bitmap.h"

/* Boxes. */

/* A box includes its left and top, but not its right and bottom. */
struct box {
    int32_t left, top, right, bottom;
};

/* The union of this with any box is that box. */
#define NO_BOX ((struct box){INT32_MAX, INT32_MAX, 0, 0})

/* The length of the longer side. */
static inline int32_t box_extent(struct box box) {
    return MAX(box.right - box.left, box.bottom - box.top);
}

/* The length of the shorter side. */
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

/* Adds the part of the box that lies on the grid. */
void mask_add_box(struct mask mask, struct box box);
uint64_t mask_count_in_box(struct mask mask, struct box box);
/* The bounding box of the pixels that have this value, or NO_BOX if there are none. */
struct box mask_bounds(struct mask mask, bool value);

/* Connected components, which are stored as runs of pixels. */

struct mask_component {
    struct box box;
    uint32_t area;
    uint32_t perimeter; /* in sides of pixels, including the sides of holes */
    bool is_chosen;     /* true at first; several functions below see only the chosen components */
};

/* The pixels of one row from `first` up to `end`, and the index of their component. */
struct run {
    int32_t first, end;
    uint32_t component;
};

struct mask_components {
    const struct grid *grid;
    struct mask_component *items; /* in reading order */
    size_t count;
    struct run *runs; /* in reading order */
    uint32_t *rows;   /* the index of each row's first run, and then the number of runs */
};

/* Floor is joined by sides and wall by corners, so that neither can cross the other. */
enum joining { BY_SIDES, BY_CORNERS };

bool components_find(struct mask_components *components, struct pool *pool, struct mask mask,
                     enum joining joining);
void components_release(struct mask_components *components, struct pool *pool);

/* Returns NULL if the pixel is in no component. */
struct mask_component *component_at(const struct mask_components *components, maze_point at);
/* The chosen component with the longest perimeter, or NULL. */
const struct mask_component *longest_component(const struct mask_components *components);
/* The bounding box, the area and the perimeter of all the chosen components together. */
struct mask_component total_of(const struct mask_components *components);
/* Chooses exactly the components that share a pixel with the mask. */
void choose_touching(const struct mask_components *components, struct mask mask);
struct mask chosen_pixels(struct pool *pool, const struct mask_components *components);
/* Returns false, and leaves *nearest alone, if no chosen pixel is within reach. */
bool nearest_chosen_pixel(const struct mask_components *components, maze_point at, int32_t reach,
                          maze_point *nearest);

/* Morphology. The disc is really an octagon. */

/* The dilation: the pixels within `radius` of the mask. */
struct mask mask_grown(struct pool *pool, struct mask mask, int32_t radius);
/* The pixels that a disc can cover without covering a wall. */
struct mask room_for_disc(struct pool *pool, struct mask walls, int32_t radius);
/* The pixels that such a disc can cover if it has to roll in from beyond the picture. */
struct mask reach_of_disc(struct pool *pool, struct mask walls, int32_t radius);

/* Routes, whose lengths serve to compare one reading of a picture with another. */

enum { NO_ROUTE = -1 };

/* Counts the fewest steps between the ends, with 4 moves. An end that is off the floor is first moved to the
 * nearest floor within `reach`. */
bool route_measure(struct pool *pool, struct mask floor, const maze_point ends[2], int32_t reach,
                   int64_t *steps);

#endif
