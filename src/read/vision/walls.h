/* Of the dark pixels in a picture, the large pieces are the maze's walls. Letters, arrows and specks are
 * small.
 */
#ifndef READ_VISION_WALLS_H
#define READ_VISION_WALLS_H

#include "read/vision/pieces.h"

/* Ink in more runs than this is not studied, so as to bound the time and the memory. */
enum { MOST_WALL_RUNS = 1 << 20 };

struct walls {
    struct pieces pieces; /* the large ones are chosen */
    int32_t passage;      /* the usual distance from one wall to the next; 0 if none faces another */
    uint64_t perimeter;   /* of the large pieces */
    double thickness;
};

bool walls_study(struct walls *walls, struct pool *pool, struct mask ink);
/* Leaves out the pieces that are too plain to be part of a maze and lie around it: frames, rules, banners and
 * the like. Returns whether there were any. */
bool walls_drop_surroundings(const struct walls *walls);

#endif
