/* Makes sense of a picture: its walls, its outline and its ends. sight.h lists the stages. */
#ifndef READ_VISION_UNDERSTAND_H
#define READ_VISION_UNDERSTAND_H

#include "read/reading.h"

/* The grid must hold the pixels that are light by the plain rule. This finishes it, and gives it its ends. */
bool picture_understand(struct reading *reading, bool has_transparency);

#endif
