/* From a view of a picture and its aims to the grid and its ends. */
#ifndef READ_VISION_FLOOR_H
#define READ_VISION_FLOOR_H

#include "read/vision/sight.h"

/* Sets the grid and its margin, and adds the ends to the reading. */
bool floor_lay(struct sight *sight);

#endif
