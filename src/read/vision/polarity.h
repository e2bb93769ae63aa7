/* Whether the walls are the dark pixels or the light ones. */
#ifndef READ_VISION_POLARITY_H
#define READ_VISION_POLARITY_H

#include "read/vision/sight.h"

/* Sets the sight's view. */
bool polarity_choose(struct sight *sight);

#endif
