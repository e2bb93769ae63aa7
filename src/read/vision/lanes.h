/* The margin is closed, so that no route goes round the outside. An end that lies in it needs a lane to a
 * gap.
 */
#ifndef READ_VISION_LANES_H
#define READ_VISION_LANES_H

#include "read/vision/outline.h"

/* If the end is in `margin`, which is the floor outside the outline, this takes its lane out of that. */
void lane_clear(const struct outline *outline, struct mask margin, maze_point end);

#endif
