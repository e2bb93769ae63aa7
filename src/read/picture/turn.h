/* Turns a decoded picture as its file says that it is to be shown. A PNG may say so only after its pixels. */
#ifndef READ_PICTURE_TURN_H
#define READ_PICTURE_TURN_H

#include "codec/raster.h"
#include "read/reading.h"

/* Turns the maze's grid, and the planes of its image if it has them. */
bool picture_turn(struct reading *reading, struct orientation orientation);

#endif
