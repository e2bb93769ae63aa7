/* A plain maze is a rectangle of two ASCII symbols and a few marks, a character a cell. Most large mazes are
 * plain, and their text can go straight into the bitmap as it streams past. */
#ifndef READ_PLAIN_H
#define READ_PLAIN_H

#include "read/reading.h"

/* Reads a plain maze, with its ends, and sets *done. Any other input is put back into the source. */
bool stream_plain(struct reading *reading, bool *done);

#endif
