/* Fits a maze to an agent that is not a point. Its radius closes the cells near walls, which robotics calls
 * inflating the obstacles, and a wish for clearance makes such cells dearer. */
#ifndef READ_CLEARANCE_H
#define READ_CLEARANCE_H

#include "read/reading.h"

/* The last stage of every reading. The maze keeps the grid as it was before, as `drawn`. */
bool apply_radius_and_clearance(struct reading *reading);

#endif
