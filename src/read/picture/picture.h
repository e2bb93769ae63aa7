/* A picture on its way into the grid. A decoder hands over a few pixels at a time, the dialect's rule says
 * which of them are open. */
#ifndef READ_PICTURE_PICTURE_H
#define READ_PICTURE_PICTURE_H

#include "read/picture/unknown.h"

struct picture {
    struct reading *reading;
    struct source *source;
    const char *path; /* of that source, or NULL */
    /* The dialect's rule: stores for each pixel of the run whether it is open. For a row that is black and
     * white, the rule may only be asked about each colour, as a run of one pixel with a step of 0. */
    void (*classify)(const struct picture *picture, const struct pixel_run *run, bool *open);
    /* May be NULL. It is shown each such row, before that is stored. */
    void (*see_bits)(const struct picture *picture, const struct indexed_row *row);
    void *context;        /* for that rule */
    uint64_t most_pixels; /* that a file of its size may claim; picture_decode sets it */

    /* What the decoding finds, for the dialect to act on. */
    struct orientation orientation;
    struct unknown_space unknown;
};

/* Where a decoder is to send the picture. */
struct raster picture_raster(struct picture *picture);

#endif
