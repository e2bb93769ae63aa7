/* The outline of a maze of any shape, and the gaps in it. The outside is where a disc can roll that is too
 * wide for the passages. A gap is where the maze's floor meets it. */
#ifndef READ_VISION_OUTLINE_H
#define READ_VISION_OUTLINE_H

#include "read/vision/pieces.h"

enum { MOST_GAPS = 8 }; /* with more, it is no outer wall */

struct gap {
    maze_point middle;
    bool is_wide; /* it may be the mouth of a bay in the outline, with the true gap somewhere within */
};

/* If it is not walled, only the outside is known, and that may have no bits. */
struct outline {
    bool is_walled;
    bool is_intricate; /* more than the plan of a building is; a maze of six cells by six just is */
    struct mask outside;
    struct mask floor;  /* of the maze proper, with any small pieces of ink that lie on it */
    struct mask mouths; /* the pixels of that floor which are beside the outside, in its gaps */
    struct box box;
    struct gap gaps[MOST_GAPS]; /* in reading order */
    size_t gap_count;
    bool has_surroundings; /* a frame or the like was left out */
    bool
        has_thin_bars; /* its gaps are barred by lines much thinner than the walls, such as a window's edge */
    bool is_whole;     /* every gap leads to the largest part of the floor, and that is most of the drawing */
    bool is_unsure;    /* a smaller disc, or another threshold, finds other gaps */
};

bool has_wide_gap(const struct outline *outline);
/* The index of the gap that is nearest to a point. There must be one. */
size_t nearest_gap(const struct outline *outline, maze_point at);

/* The pixels within reach of the middle of a gap. */
struct mask around_gaps(struct pool *pool, const struct outline *outline, const struct grid *grid,
                        int32_t reach);

/* The walls that an outline is traced round. */
struct tracer {
    struct pool *pool;
    int32_t passage;
    struct mask large;
    struct pieces pieces; /* of those */
};

/* With one disc. discs.h chooses among several. */
bool outline_trace(const struct tracer *tracer, int32_t radius, struct outline *outline);
void outline_release(const struct outline *outline, struct pool *pool);

#endif
