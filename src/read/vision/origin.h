/* Some pictures are grids that a program stored, and their colours say so. No pixel of those is noise. */
#ifndef READ_VISION_ORIGIN_H
#define READ_VISION_ORIGIN_H

#include "maze/picture.h"

/* It is grey, and most of its light pixels have the levels that robots save for free and unknown space. */
bool is_occupancy_grid(const struct image *image, const struct grid *grid);
/* It has the colour of mazesolve's goal, or of its start and its walls, and none that is not in its palette.
 */
bool is_own_drawing(const struct image *image, const struct grid *grid);
/* Most of its light pixels have just one colour, as in no photo or scan. */
bool has_flat_floor(const struct image *image, const struct grid *grid);

#endif
