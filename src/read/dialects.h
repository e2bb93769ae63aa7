/* The table of dialects, and the choice among them. */
#ifndef READ_DIALECTS_H
#define READ_DIALECTS_H

#include "base/choice.h"
#include "read/reading.h"

/* The list MAZE_DIALECTS: "auto", and then each dialect. */
choice_table dialect_choice;

/* Reads the source in the dialect that the options name, or else in the first that recognises it. */
bool read_any_dialect(struct reading *reading);

#endif
