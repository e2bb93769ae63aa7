/* The ends of a picture: those that the user gave as points or by name, and then those that are seen. */
#ifndef READ_VISION_AIMS_H
#define READ_VISION_AIMS_H

#include "read/vision/sight.h"

/* Lists the ends that were given. Clears *are_understood if one is a symbol, or a point that is not on the
 * grid. */
bool wishes_list(struct sight *sight, bool *are_understood);
/* Whether any end was given, and each is a point that is light by the plain rule. */
bool are_wishes_light(const struct sight *sight);

bool aims_find(struct sight *sight);

#endif
