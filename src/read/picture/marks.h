/* Marks: small patches of vivid colour, such as dots and words, in a picture that is otherwise plain. */
#ifndef READ_PICTURE_MARKS_H
#define READ_PICTURE_MARKS_H

#include "read/picture/picture.h"

enum { MOST_PATCHES = 32 };

struct patch {
    maze_point low, high;
    uint64_t pixels;
    int64_t greenness; /* green less red, summed over its pixels */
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
/* Lists in the reading the marks that lie within the maze, the greenest first. If they are few enough to be
 * its ends, they become floor. */
bool marks_find(struct reading *reading, struct colors *colors);

#endif
