/* The ends of a picture: those that the user gave as points or by name, and then those that are seen. */
#ifndef READ_VISION_AIMS_H
#define READ_VISION_AIMS_H

#include "read/vision/sight.h"

/* The start, if one was given, and then each goal; NULL after the last. */
const struct given_end *given_end_at(const maze_reader *options, size_t index);
/* Whether it is a point on the grid. */
bool given_point(const maze *m, const struct given_end *end, maze_point *at);
bool is_name_of_place(const char *text);

/* Each end that was given must be such a point or such a name. */
bool aims_find(struct sight *sight);
/* The first with that role, or NULL. */
const struct aim *aim_for(const struct sight *sight, enum role role);

#endif
