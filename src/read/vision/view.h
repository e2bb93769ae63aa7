/* A view is one way of telling wall from floor in a picture, with the outline that then shows. */
#ifndef READ_VISION_VIEW_H
#define READ_VISION_VIEW_H

#include "read/vision/discs.h"
#include "read/vision/ink.h"
#include "read/vision/marks.h"

/* The shares of the way from floor to wall at which ink is tried, from the darkest to the palest. */
#define INK_SHARES                                                                                           \
    { 0.7, 0.5, 0.36, 0.25, 0.16 }
#define PLAIN_RULE 0.0

struct view {
    bool walls_are_light;
    struct ink ink;     /* its levels are NULL if they were not needed */
    double share;       /* one of INK_SHARES, or PLAIN_RULE */
    struct mask pixels; /* of the walls, with any marks that are as dark */
    struct walls walls; /* without the marks */
    struct outline outline;
};

/* What is known of the picture before any view is taken. */
struct subject {
    struct pool *pool;
    const struct image *image;
    struct mask light; /* by the plain rule */
    struct marks marks;
    bool has_pale_ink; /* it is crisp, and has pale colours that may be walls */
    bool is_settled;   /* the user has given the threshold */
};

/* Where wall and floor take turns every pixel or two, there is no noise to clean and much work in looking.
 * This is false of a small picture, where looking costs nothing. */
bool is_pixel_a_cell(const struct subject *subject);

bool view_take(struct view *view, const struct subject *subject, bool walls_are_light);
/* Goes back to the plain rule, for a picture in which no maze is seen. */
bool view_make_plain(struct view *view, const struct subject *subject);

/* How far into a wall a point may be and still be moved to the floor; 0 if a pixel is a cell. */
int32_t reach_into_wall(const struct view *view);

#endif
