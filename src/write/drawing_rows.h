/* The maze format for a maze whose cells stand in plain rows: tiles, wide tiles or a table. */
#ifndef WRITE_DRAWING_ROWS_H
#define WRITE_DRAWING_ROWS_H

#include "write/glyphs.h"

/* False when memory runs out. */
bool draw_rows(struct drawing *drawing);

#endif
