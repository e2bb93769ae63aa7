/* What the user is told of how a picture was understood: the explanation, the doubts, and what to give when
 * no ends are seen. */
#ifndef READ_VISION_ACCOUNT_H
#define READ_VISION_ACCOUNT_H

#include "read/vision/sight.h"

struct listing {
    char text[200];
};

/* Such as "; the marks are red at 4,5 and blue at 9,2", or nothing. */
struct listing list_marks_seen(const struct sight *sight);

bool explain_plain_rule(struct reading *reading, bool walls_are_light);
bool explain_sight(const struct sight *sight);
/* Warns of the gravest doubt, if there is any. */
bool warn_of_doubts(const struct sight *sight);
/* For ends that were taken from the border, though the outline did not show them. */
bool warn_of_other_gaps(const struct sight *sight);
bool warn_of_pale_lines(const struct sight *sight);
bool warn_of_no_walls(struct reading *reading, bool has_transparency);
/* Leaves the reason in the maze. */
void ask_for_picture_ends(const struct sight *sight);

#endif
