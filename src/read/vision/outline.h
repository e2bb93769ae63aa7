/* The outline of a maze of any shape, and the gaps in it. The outside is where a disc can roll that is too
 * wide for the passages. A gap is where the maze's floor meets it. */
#ifndef READ_VISION_OUTLINE_H
#define READ_VISION_OUTLINE_H

#include "read/vision/walls.h"

enum { MOST_GAPS = 8 }; /* with more, it is no outer wall */

struct gap {
    maze_point middle;
    bool is_wide; /* it may be the mouth of a bay in the outline, with the true gap somewhere within */
};

/* If it is not walled, only the outside is known, and that may have no bits. */
struct outline {
    bool is_walled;
    struct mask outside;
    struct mask floor;  /* of the maze proper, with any small pieces of ink that lie on it */
    struct mask mouths; /* the pixels of that floor which are beside the outside, in its gaps */
    struct box box;
    struct gap gaps[MOST_GAPS]; /* in reading order */
    size_t gap_count;
    bool has_surroundings; /* a frame or the like was left out */
    bool is_unsure;        /* a smaller disc finds more gaps */
};

/* Leaves chosen the walls that were counted. Gaps under `narrowest` pixels are cracks, and are left out. */
bool outline_find(struct outline *outline, struct pool *pool, const struct walls *walls, int32_t narrowest);

#endif
