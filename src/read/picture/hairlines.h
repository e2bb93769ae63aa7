/* A wall that is thinner than a pixel is grey, and the usual threshold breaks it into pieces. */
#ifndef READ_PICTURE_HAIRLINES_H
#define READ_PICTURE_HAIRLINES_H

#include "model/grid.h"

/* Whether the grid's walls are such pieces, which those of `lighter` join up. That is a bitmap of the same
 * picture by a lighter threshold. */
bool has_broken_hairlines(const struct grid *grid, const uint8_t *lighter);

#endif
