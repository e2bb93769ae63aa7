/* The maze format for a maze whose walls are lines between its cells. */
#ifndef WRITE_DRAWING_RULED_H
#define WRITE_DRAWING_RULED_H

#include "write/glyphs.h"

/* False when memory runs out. */
bool draw_ruled(struct drawing *drawing);

#endif
