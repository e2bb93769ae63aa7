/* The plainest picture is a crisp rectangle of wall with openings in it. It is read as text would be. */
#ifndef READ_VISION_BOX_MAZE_H
#define READ_VISION_BOX_MAZE_H

#include "read/vision/pieces.h"

/* Sets the box round all the ink, and returns how many openings its sides have. That is 0 if they are not
 * mostly wall, or if one is so much the widest that it may be a bay in the outline. */
size_t count_openings_in_box(struct mask floor, struct box *box);

#endif
