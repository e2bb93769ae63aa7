/* Marks: small patches of vivid colour, such as dots and words, in a picture that is otherwise plain. */
#ifndef READ_PICTURE_MARKS_H
#define READ_PICTURE_MARKS_H

#include "codec/raster.h"
#include "read/reading.h"

enum { MOST_PATCHES = 32 };

struct patch {
    maze_point low, high;
    uint64_t pixels;
    int64_t greenness, blueness; /* green less red, and blue less red, summed over its pixels */
    node_id middle;
};

/* All zeros is a picture with no colour so far. */
struct colors {
    uint8_t *is_vivid; /* a bitmap, made when the first such pixel comes */
    struct patch patches[MOST_PATCHES];
    size_t count;
    bool is_colorful; /* there is too much colour for it to be marks */
    bool failed;      /* memory ran out */
};

void colors_note(struct colors *colors, struct reading *reading, const struct pixel_run *run);
/* Keeps the patches that lie within the maze, the greenest first. If there are any, they are the reading's
 * marks. */
bool marks_find(struct reading *reading, struct colors *colors);

/* The mark whose box holds the point, or NULL. */
const struct patch *mark_at(const struct reading *reading, maze_point at);
bool marks_are_alike(const struct patch *a, const struct patch *b);
/* Makes a mark floor, and returns its middle. One that is not an end may be an obstacle, and stays as it is.
 */
node_id mark_open(struct reading *reading, const struct patch *mark);

#endif
