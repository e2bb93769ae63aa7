/* Tells the rows of a maze from the lines around them: titles, sizes and coordinates. */
#ifndef READ_ROWS_H
#define READ_ROWS_H

#include "read/reading.h"

/* Sets the frame, or fails if no line could be a row. */
bool rows_find(struct reading *reading);

#endif
