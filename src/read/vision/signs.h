/* The marks, shapes and arrows that show the ends are floor, whatever their colour. Any other may be an
 * obstacle. */
#ifndef READ_VISION_SIGNS_H
#define READ_VISION_SIGNS_H

#include "read/vision/sight.h"

/* Notes in the sight whether a dot may hide a wall. */
struct mask signs_find(struct sight *sight);

#endif
