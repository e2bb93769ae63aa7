/* The state of making sense of a picture, which these stages hand from one to the next:
 *
 *     marks      the patches of odd colour
 *     view       the walls, by way of ink.c and walls.c, and their outline, by way of discs.c
 *     polarity   the choice between a view of dark walls and one of light
 *     aims       the ends, from the user's wishes and from the places that are seen
 *     floor      the grid, with its signs opened, its margin closed and its leaks mended
 *     account    the explanation
 *     doubts     the reasons to refuse the reading
 *
 * understand.c runs them. */
#ifndef READ_VISION_SIGHT_H
#define READ_VISION_SIGHT_H

#include "read/reading.h"
#include "read/vision/dots.h"
#include "read/vision/leaks.h"
#include "read/vision/places.h"

/* An end that the user gave: a point, a mark's colour, or else the centre. */
struct wish {
    enum role role;
    const char *text;
    bool is_point;
    maze_point at;
    enum hue hue; /* HUES unless it is a colour */
};

/* An end, before it is put on the floor. */
struct aim {
    enum role role;
    maze_point at;
    const char *reason;
    bool is_typed;                 /* the user gave its coordinates */
    const struct given_end *place; /* if not NULL, it is that via or other start, and has the role of floor */
};

struct sight {
    struct reading *reading;
    LIST(struct wish) wishes;
    struct subject subject;
    struct view view;

    struct places places;
    struct pick pick;
    LIST(struct aim) aims;

    struct dot_doubts dots; /* about any that holds an end */
    struct leaks leaks;
    bool has_route;       /* it was measured, and `leaks` says what was found */
    bool is_sealed;       /* the margin outside the outline is closed */
    bool has_end_outside; /* in that margin */
};

/* The first with that role, or NULL. */
static inline const struct aim *aim_for(const struct sight *sight, enum role role) {
    for (size_t i = 0; i < sight->aims.count; i++)
        if (sight->aims.items[i].role == role)
            return &sight->aims.items[i];
    return NULL;
}

#endif
