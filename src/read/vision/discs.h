/* The search for the best outline: with discs of several sizes, and with or without what lies around the
 * maze. */
#ifndef READ_VISION_DISCS_H
#define READ_VISION_DISCS_H

#include "read/vision/outline.h"
#include "read/vision/walls.h"

/* Leaves chosen the walls that were counted. */
bool outline_find(struct outline *outline, struct pool *pool, const struct walls *walls);
/* Whether it is as a maze should be, with one way in and one way out. */
bool has_two_clear_gaps(const struct outline *outline);

#endif
