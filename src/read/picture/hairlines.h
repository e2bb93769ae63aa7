/* A wall that is thinner than a pixel is grey, and the usual threshold breaks it into pieces. */
#ifndef READ_PICTURE_HAIRLINES_H
#define READ_PICTURE_HAIRLINES_H

#include "model/grid.h"

/* Whether the grid's walls are such pieces, which its pale pixels join up. Those are a bitmap of the open
 * ones that a lighter threshold takes for wall. */
bool has_broken_hairlines(const struct grid *grid, const uint8_t *is_pale);

#endif
