/* A picture that may be misread is not answered. A doubt about the ends leaves the maze without them, and one
 * about the walls leaves it fit only to be looked at. Each message names the options that settle it. */
#ifndef READ_VISION_DOUBTS_H
#define READ_VISION_DOUBTS_H

#include "read/vision/sight.h"

/* Raises the gravest doubt, if there is any. The maze must have been given its ends. Like the others, this
 * fails only if memory runs out. */
bool doubt_sight(const struct sight *sight);
/* For ends that were taken from the border, though the outline did not show them. */
bool doubt_border_ends(const struct sight *sight);
/* The ink is that of the walls and of those lines. */
bool doubt_pale_lines(const struct sight *sight, struct mask ink);
bool doubt_unknown_grey(struct reading *reading);
/* `may_be_white` says that the picture has only white and transparent pixels. */
bool doubt_lack_of_walls(struct reading *reading, bool may_be_white);

#endif
