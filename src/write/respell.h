/* A maze that has been edited, or that came from an array, has cells that its sheet does not give. */
#ifndef WRITE_RESPELL_H
#define WRITE_RESPELL_H

#include "maze/maze.h"

/* Makes a sheet in `pool` that does. It keeps the maze's own symbols and layout, unless some cost has no
 * symbol and is no digit, in which case it is a table. It cannot do so for walls between cells. */
const struct sheet *respell(const maze *m, struct pool *pool);

#endif
