/* The characters of a line drawing, as symbols that each know their strokes. */
#ifndef READ_LINES_DRAWING_H
#define READ_LINES_DRAWING_H

#include "read/reading.h"

/* Fills the sheet's ruling with the reading's characters, and nothing else. */
bool drawing_copy(struct reading *reading);

#endif
