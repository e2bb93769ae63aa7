/* For the dialects that are drawn in columns of characters. */
#ifndef READ_CHARACTERS_H
#define READ_CHARACTERS_H

#include "read/reading.h"

/* Fills the sheet from the frame's rows, with a cell for each character. Short rows are padded
 * with spaces. */
bool characters_to_sheet(struct reading *reading);

#endif
