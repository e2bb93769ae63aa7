/* What a reader tells the user besides the maze. */
#ifndef READ_NOTES_H
#define READ_NOTES_H

#include "read/reading.h"

/* These add a line to the maze's explanation, and a warning to the maze. They fail only if memory
 * runs out. */
PRINTF_LIKE(2, 3) bool explain(struct reading *reading, const char *format, ...);
PRINTF_LIKE(3, 4) bool warn(struct reading *reading, struct place place, const char *format, ...);

/* Notes that another reading of the file is about as likely as the one being taken. The message names the
 * option that settles it. Reading goes on, and check_doubts then has the last word. */
PRINTF_LIKE(3, 4) void doubt(struct reading *reading, struct place place, const char *format, ...);
/* Refuses a file that was in doubt, even in place of an error that the doubt may have led to. A file with a
 * path drawn in it was solved as it has now been read, so it gets only a warning. */
bool check_doubts(struct reading *reading, bool was_read);

/* Fails if a maze of that size would have more cells than the user allows. */
bool check_cell_count(const struct reading *reading, uint64_t width, uint64_t height);

#endif
