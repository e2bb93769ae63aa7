/* Keeps a picture's pixels as they are decoded, in the smallest form of image that holds them. */
#ifndef READ_VISION_KEEP_H
#define READ_VISION_KEEP_H

#include "codec/decoder.h"
#include "maze/maze.h"

/* Call this before the run is stored in the grid, which stands for the picture while that is black and white.
 * It fails only if memory runs out. */
bool keep_run(maze *m, const struct pixel_run *run);
/* The same for a row of a bit a pixel, whose two colours are each black, white or transparent. */
void keep_bits(maze *m, const struct indexed_row *row);
/* Call this after the last run. */
bool keep_finish(maze *m);

#endif
