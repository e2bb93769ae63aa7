/* A picture on its way into the grid. A decoder hands over a few pixels at a time, the dialect's rule says
 * which of them are open, and none is kept. */
#ifndef READ_PICTURE_PICTURE_H
#define READ_PICTURE_PICTURE_H

#include "codec/raster.h"
#include "read/reading.h"

struct picture {
    struct reading *reading;
    struct source *source;
    /* The dialect's rule: stores for each pixel of the run whether it is open. */
    void (*classify)(const struct picture *picture, const struct pixel_run *run, bool *open);
    void *context;  /* for that rule */
    bool has_alpha; /* the decoder sets this before the first pixel */
};

/* A decoder calls this once it knows the size, and then puts each pixel once, in any order. */
bool picture_begin(struct picture *picture, uint64_t width, uint64_t height);
void picture_put(const struct picture *picture, const struct pixel_run *run);

/* Sets a bit for each open pixel of the run, in a bitmap of the grid's shape. */
void store_run(const struct grid *grid, uint8_t *bits, const struct pixel_run *run, const bool *open);

/* A file format. To add one, give it a row in decoders.c. */
struct decoder {
    /* The source holds HEAD_BYTES, or the whole file if that is shorter. */
    bool (*recognise)(const struct source *source);
    /* It has one of these: to read from the source as it goes, or from the whole file. */
    bool (*decode)(struct picture *picture);
    bool (*decode_file)(struct bytes file, const struct raster *raster);
};

#endif
