/* Recursive division: an empty hall is split by a wall with passages through it, and then so is each half. */
#ifndef GENERATE_PARTITION_H
#define GENERATE_PARTITION_H

#include "generate/canvas.h"

/* No chamber is split into parts of fewer than `narrowest` vertices across. Each wall gets that many passages
 * at random places, which may coincide. Returns false if memory ran out. */
bool partition_hall(struct canvas *canvas, uint32_t narrowest, int passages);

#endif
