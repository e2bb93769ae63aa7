/* From the walls of a line drawing to the passages of its grid, and the openings in its outer wall. */
#ifndef READ_LINES_PASSAGES_H
#define READ_LINES_PASSAGES_H

#include "read/reading.h"

bool passages_open(struct reading *reading);

#endif
