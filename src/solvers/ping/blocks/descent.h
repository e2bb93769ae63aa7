/* Recovers a path from the costs on the edges of blocks. Each block on the way is flooded again, and the path
 * goes downhill in cost to an edge, where the next block takes over. */
#ifndef BLOCKS_DESCENT_H
#define BLOCKS_DESCENT_H

#include "model/path.h"
#include "solvers/ping/blocks/flood.h"

/* Appends the path between a cell, which the wave has reached at that cost, and the end that it came from.
 * Every price must be large enough to change that cost when it is added. */
bool descend(struct flooder *flooder, const struct edge_store *store, enum side side, maze_point at,
             double cost, struct path *path);

#endif
