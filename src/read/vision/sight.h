/* The state of making sense of a picture, which these stages hand from one to the next:
 *
 *     marks     the patches of odd colour
 *     view      the walls, by way of ink.c and walls.c, and their outline
 *     aims      the ends, from the options and from the places that are seen
 *     floor     the grid, with its leaks mended and its margin closed
 *     account   the explanation, and the doubts
 *
 * understand.c runs them. */
#ifndef READ_VISION_SIGHT_H
#define READ_VISION_SIGHT_H

#include "read/reading.h"
#include "read/vision/leaks.h"
#include "read/vision/places.h"

/* An end, before it is put on the floor. */
struct aim {
    enum role role;
    maze_point at;
    const char *reason;
    bool is_typed; /* the user gave its coordinates */
};

struct sight {
    struct reading *reading;
    struct subject subject;
    struct view view;

    struct places places;
    struct pick pick;
    LIST(struct aim) aims;

    struct leaks leaks;
    bool has_route;       /* it was measured, and `leaks` says what was found */
    bool is_sealed;       /* the margin outside the outline is closed */
    bool has_end_outside; /* in that margin */
};

#endif
