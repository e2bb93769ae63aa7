/* Part of the short cut for dead ends. With straight moves at one price, a path through the corner of four
 * rooms that are joined in a square could as well go by the opposite corner. So a corner with no other
 * passage can be shut, which makes the next room a corner. A wide corridor wears away to one that is a room
 * wide, and no longer. */
#ifndef NARROW_CORNERS_H
#define NARROW_CORNERS_H

#include "solvers/ping/narrow/rooms.h"

/* Leaves the distances between the spared rooms as they were. */
bool corners_shut(const struct rooms *rooms, struct node_set spared, struct pool *pool);

#endif
