/* Marks: small patches, such as dots and words, whose colour is neither the floor's nor the walls'. */
#ifndef READ_VISION_MARKS_H
#define READ_VISION_MARKS_H

#include "maze/image.h"
#include "read/vision/pieces.h"

enum { MOST_MARKS = 12 }; /* with more, the picture is just colourful */

enum hue {
    HUE_RED,
    HUE_ORANGE,
    HUE_YELLOW,
    HUE_GREEN,
    HUE_CYAN,
    HUE_BLUE,
    HUE_PURPLE,
    HUE_PINK,
    HUE_WHITE,
    HUE_GREY,
    HUE_BLACK,
    HUES
};

struct mark {
    struct box box;
    maze_point middle; /* one of its pixels */
    uint32_t area;
    enum hue hue;
    bool is_dot;
    bool is_shade; /* its colour is so dull, or so like the maze's, that it may be a blemish */
    bool is_word;  /* it is several pieces side by side */
};

struct marks {
    struct mask pixels;
    struct mark items[MOST_MARKS]; /* in reading order */
    size_t count;
    bool is_crisp; /* but for marks, all the dark pixels have one colour, as when a program drew the cells */
};

bool marks_find(struct marks *marks, struct pool *pool, const struct image *image, const struct grid *grid);
/* The mark whose box holds the point, or NULL. */
const struct mark *mark_at(const struct marks *marks, maze_point at);

const char *hue_name(enum hue hue);
/* HUES if it is no colour's name. */
enum hue hue_named(const char *name);

#endif
