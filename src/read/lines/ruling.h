/* A ruling is the lattice of a line drawing: where the lines between its cells run. A post is a character
 * where two lines cross, and the pitch is the number of characters from one line to the next. */
#ifndef READ_LINES_RULING_H
#define READ_LINES_RULING_H

#include "read/reading.h"

/* Given a ruling that holds only its characters, finds its lines and sets the sheet's size in cells. A
 * drawing that has no room inside its cells is stretched, so that a path can be drawn in it. */
bool ruling_find(struct reading *reading);

#endif
