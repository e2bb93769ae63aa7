/* The floor outside the outline is closed, so that no route goes round the maze. */
#ifndef READ_VISION_MARGIN_H
#define READ_VISION_MARGIN_H

#include "read/vision/sight.h"

/* Takes it out of the floor, but for a lane from each aim that lies there, and gives it to the maze. */
bool margin_close(struct sight *sight, struct mask floor);

#endif
