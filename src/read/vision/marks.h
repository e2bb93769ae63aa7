/* Marks: small patches, such as dots and words, whose colour is neither the floor's nor the walls'. */
#ifndef READ_VISION_MARKS_H
#define READ_VISION_MARKS_H

#include "read/vision/hue.h"
#include "read/vision/pieces.h"

enum { MOST_MARKS = 12 }; /* with more, the picture is just colourful */

struct mark {
    struct box box;
    maze_point middle; /* one of its pixels */
    uint32_t area;
    enum hue hue;
    bool is_solid; /* a blob of any size */
    bool is_dot;   /* one that is large enough to have a shape */
    bool is_shade; /* its colour is so dull, or so like the maze's, that it may be a blemish */
    bool is_word;  /* it is several pieces side by side */
};

struct marks {
    struct mask pixels;
    struct mark items[MOST_MARKS]; /* in reading order */
    size_t count;
    bool is_crisp; /* a program set each pixel exactly, so that none is noise */
};

bool marks_find(struct marks *marks, struct pool *pool, const struct image *image, const struct grid *grid);
/* The mark whose box holds the point, or NULL. */
const struct mark *mark_at(const struct marks *marks, maze_point at);

#endif
