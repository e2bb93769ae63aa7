/* Makes sense of a picture: its walls, its outline and its ends. vision/analysis.h describes the stages. */
#ifndef READ_VISION_H
#define READ_VISION_H

#include "codec/decoder.h"
#include "read/reading.h"

/* These keep a picture's pixels in the maze's image while it is decoded. */

/* Call this before the run is stored in the grid, which stands for the picture while that is black and white.
 * It fails only if memory runs out. */
bool keep_run(maze *m, const struct pixel_run *run);
/* The same for a row of a bit a pixel, whose two colours are each black, white or transparent. */
void keep_bits(maze *m, const struct indexed_row *row);
/* Copies the black and white pixels that the grid has so far into a plane of bytes. */
bool keep_as_greys(maze *m);
/* Call this after the last run. */
bool keep_finish(maze *m);

/* Whether a picture has the greys in which robots save a map. */
enum robot_greys {
    NO_ROBOT_GREYS,
    UNKNOWN_GREY_ON_WHITE, /* it may be a map that was edited, or a drawing with a grey floor */
    ROBOT_GREYS            /* it is a map, and its unknown space has been made wall or floor */
};

/* The grid must hold the pixels that are lighter than the threshold. This finishes the grid, and gives the
 * maze its ends. */
bool picture_understand(struct reading *reading, enum robot_greys greys, bool has_transparency);

#endif
