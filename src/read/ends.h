/* The ends of a maze are its start and its goals. */
#ifndef READ_ENDS_H
#define READ_ENDS_H

#include "read/reading.h"

/* Adds a cell to the marked starts or goals. For any role but those two, it does nothing. */
bool ends_add_mark(struct reading *reading, enum role role, node_id node);

/* Gives a finished grid its ends: from the options, or else marks, openings in the border, or the corners.
 * Finding none is not a failure. The maze then keeps the reason, for whoever tries to solve it. */
bool ends_find(struct reading *reading);

/* The same with only the ends that the options give. */
bool ends_take_given(struct reading *reading);

/* These are its steps, for a dialect that finds some ends in its own way. */

/* How each end was found, for the explanation. */
struct end_reasons {
    const char *start, *goal;
};

/* Adds the start or a goal that an option gives. */
bool ends_add_given(struct reading *reading, const struct given_end *end, enum role role);
/* Closes any margin, takes the ends that are missing from the border, and keeps them. */
bool ends_complete(struct reading *reading, struct end_reasons reasons);
/* Copies the ends into the maze, and explains them. */
bool ends_keep(struct reading *reading, struct end_reasons reasons);

#endif
