/* Where a graph's nodes lie, for A*'s heuristic: NAME X Y on each line of a second file. */
#ifndef READ_GRAPH_COORDINATES_H
#define READ_GRAPH_COORDINATES_H

#include "read/reading.h"

/* Reads the file that the options name, and gives every node of the connected graph a position. */
bool read_coordinates(struct reading *reading);

#endif
