/* Rows of ASCII have a byte a cell, as a sheet does, so their text can become the sheet where it lies. This
 * gives just the sheet that characters_to_sheet would, in half the memory and a vector at a time. */
#ifndef READ_IN_PLACE_H
#define READ_IN_PLACE_H

#include "read/reading.h"

bool fits_in_place(const struct reading *reading);
/* Takes over the source's buffer, and so leaves the reading with no lines and no rows. */
bool sheet_in_place(struct reading *reading);

#endif
