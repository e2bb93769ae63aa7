/* What the user is told of how a picture was understood, and what to give when no ends are seen. */
#ifndef READ_VISION_ACCOUNT_H
#define READ_VISION_ACCOUNT_H

#include "read/vision/sight.h"

struct listing {
    char text[200];
};

/* Such as "; the marks are red at 4,5 and blue at 9,2", or nothing. */
struct listing list_marks_seen(const struct sight *sight);
/* Such as "2 gaps, at 0,5 9,2". */
struct listing list_gaps(const struct sight *sight);

bool explain_plain_rule(struct reading *reading, bool walls_are_light);
bool explain_sight(const struct sight *sight);
/* Leaves the reason in the maze. */
void ask_for_picture_ends(const struct sight *sight);

#endif
