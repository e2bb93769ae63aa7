/* A crisp picture's pale colours are usually floor, but some of its walls may be drawn in them. */
#ifndef READ_VISION_PALE_H
#define READ_VISION_PALE_H

#include "read/vision/view.h"

/* Whether the light pixels, marks aside, have colours that are clearly apart. */
bool has_pale_ink(const struct subject *subject);
/* Finds the share of ink at which thin pale lines on the floor would, as walls, make the route much longer,
 * or else 0. The view must have ink. */
bool pale_find_crossing(double *share, const struct subject *subject, const struct view *view,
                        struct mask floor, const maze_point ends[2]);

#endif
