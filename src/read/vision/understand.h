/* Makes sense of a picture: its walls, its outline and its ends. sight.h lists the stages. */
#ifndef READ_VISION_UNDERSTAND_H
#define READ_VISION_UNDERSTAND_H

#include "read/reading.h"

/* Whether a picture has the greys in which robots save a map. */
enum robot_greys {
    NO_ROBOT_GREYS,
    UNKNOWN_GREY_ON_WHITE, /* it may be a map that was edited, or a drawing with a grey floor */
    ROBOT_GREYS            /* and its unknown space has been settled */
};

/* The grid must hold the pixels that are light by the plain rule. This finishes it, and gives it its ends. */
bool picture_understand(struct reading *reading, enum robot_greys greys, bool has_transparency);

#endif
