/* An opening is a gap in the maze's outer wall, of one cell or several. Unmarked ends are often there. */
#ifndef READ_OPENINGS_H
#define READ_OPENINGS_H

#include "read/border.h"

/* Lists the middle cell of each opening that is not already taken by one of `ends`. If there are two, they
 * are in reading order. A border that is mostly open is not a wall, and has no openings. */
bool openings_find(struct reading *reading, const struct border *border, const node_list *ends,
                   node_list *middles);

#endif
