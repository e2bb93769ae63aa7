/* From a view of a picture and its aims to the grid and its ends. */
#ifndef READ_VISION_FLOOR_H
#define READ_VISION_FLOOR_H

#include "read/vision/sight.h"

/* How far into a wall a point may be and still be moved to the floor; 0 if a pixel is a cell. */
int32_t reach_into_wall(const struct view *view);

/* Sets the grid and its margin, and adds the ends to the reading. */
bool floor_lay(struct sight *sight);

#endif
