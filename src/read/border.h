/* The maze's outer wall: where it runs, and the margin outside it. */
#ifndef READ_BORDER_H
#define READ_BORDER_H

#include "read/reading.h"

/* The outermost cells of the maze proper, which are at the edge of the grid or beside the margin. */
struct border {
    size_t cells;
    node_list open_cells; /* in reading order */
};

/* Finds the border of a flat grid. If the maze has a margin, this turns it to wall so that no path can go
 * round the outside, but leaves a straight lane from each of `ends` that lies in it. */
bool border_find(struct reading *reading, const node_list *ends, struct border *border);

#endif
