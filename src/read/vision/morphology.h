/* Where a disc can go among walls. The disc is an octagon, since that is made of four lines, and so can be
 * swept over a bitmap a word at a time. */
#ifndef READ_VISION_MORPHOLOGY_H
#define READ_VISION_MORPHOLOGY_H

#include "model/bitmap.h"

/* The pixels within `radius` of the mask. */
struct mask mask_grown(struct pool *pool, struct mask mask, int32_t radius);
/* The pixels that a disc can cover, if it is put down anywhere that it covers no wall. */
struct mask room_for_disc(struct pool *pool, struct mask walls, int32_t radius);
/* Those that it can cover if it must roll in from beyond the picture. */
struct mask reach_of_disc(struct pool *pool, struct mask walls, int32_t radius);

#endif
