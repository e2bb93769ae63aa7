/* Turns the input into lines of valid UTF-8. */
#ifndef READ_TEXT_H
#define READ_TEXT_H

#include "read/reading.h"

/* Reads the rest of the source into the reading's lines, which point into the source's buffer. Blank lines at
 * the end are dropped. It fails if no line is left, so the last line is never blank. */
bool text_load(struct reading *reading);
/* The index of the first line that is not blank. */
size_t first_filled_line(const struct reading *reading);

#endif
