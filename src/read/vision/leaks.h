/* A wall that is faint or cracked in one place lets a route through, and the route is then far too short. */
#ifndef READ_VISION_LEAKS_H
#define READ_VISION_LEAKS_H

#include "read/vision/route.h"
#include "read/vision/view.h"

struct leaks {
    int64_t steps;    /* of the route, or NO_ROUTE */
    bool were_mended; /* and it was shorter before */
    bool may_remain;  /* it slips through some place that is much narrower than the passages */
    int32_t radius;   /* of a disc that does not pass the leak, or 0 if paler ink closes the leak */
};

struct route_check {
    const struct view *view;
    struct mask floor;   /* that the route may use */
    struct mask signs;   /* which are floor, however much ink they have */
    struct mask excused; /* where it may be narrow */
    maze_point ends[2];
    int32_t passage;
    bool may_mend; /* whether leaks are taken out of the floor */
};

bool leaks_find(struct leaks *leaks, struct pool *pool, const struct route_check *check);

#endif
