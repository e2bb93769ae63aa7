/* A wall that is faint or cracked in one place lets a route through, and the route is then far too short. */
#ifndef READ_VISION_LEAKS_H
#define READ_VISION_LEAKS_H

#include "read/vision/route.h"
#include "read/vision/view.h"

struct leaks {
    int64_t steps;    /* of the route, or NO_ROUTE */
    bool were_mended; /* and it was shorter before */
    bool may_remain;  /* it slips through some place that is much narrower than the passages */
};

/* `floor` is the part that the route may use. If `may_mend`, this takes out of it whatever leaks, but none of
 * the pixels that are `certain`. */
bool leaks_find(struct leaks *leaks, struct pool *pool, const struct view *view, struct mask floor,
                struct mask certain, const maze_point ends[2], bool may_mend);

#endif
