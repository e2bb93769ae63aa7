/* The row and column numbers that a data frame or a spreadsheet is saved with. */
#ifndef READ_NUMBERING_H
#define READ_NUMBERING_H

#include "read/tokens.h"

/* Takes the first record if it numbers the columns. Sets *has_index if each of the others begins with its own
 * number. */
bool numbering_skip(struct reading *reading, struct tokens *tokens, bool *has_index);
/* The first record is a line that could not be a row. Finds whether it heads all columns but an index. */
bool numbering_find_above(struct reading *reading, struct tokens tokens, bool *has_index);

#endif
