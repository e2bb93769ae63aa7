/* A dot that holds an end may be shut in by a rim of ink, or be so wide that it hides a wall. */
#ifndef READ_VISION_DOTS_H
#define READ_VISION_DOTS_H

#include "read/vision/view.h"

struct dot_doubts {
    bool is_wide; /* more than the passages, and it meets a wall */
    bool has_rim; /* that is joined to the walls, so that it is unsure where one ends and the other begins */
};

/* The signs must hold the dot, and this adds its rim. The view's large pieces must be chosen. */
bool dot_clear(struct dot_doubts *doubts, struct pool *pool, const struct view *view, const struct mark *dot,
               struct mask signs);

#endif
