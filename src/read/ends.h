/* The ends of a maze are its start and its goals. This is what a dialect needs in order to give a grid its
 * ends; ends/pipeline.h describes how they are found. */
#ifndef READ_ENDS_H
#define READ_ENDS_H

#include "read/reading.h"

/* Adds a cell to the marked starts or goals. For any role but those two, it does nothing. */
bool ends_add_mark(struct reading *reading, enum role role, node_id node);

/* Gives a finished grid its ends: from the options, or else marks, openings in the border, or the corners.
 * Finding none is not a failure. The maze then keeps the reason, for whoever tries to solve it. */
bool ends_find(struct reading *reading);

/* Gives a finished grid only the ends that the options name. */
bool ends_take_given(struct reading *reading);

#endif
