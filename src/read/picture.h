/* A picture on its way into the grid. A decoder hands over a few pixels at a time, and none is kept. */
#ifndef READ_PICTURE_H
#define READ_PICTURE_H

#include "read/reading.h"

struct pixel {
    uint8_t red, green, blue, alpha;
};

enum { RUN_PIXELS = 512 };

/* Pixels of one row, from column `x`, each `step` after the last. */
struct pixel_run {
    uint32_t x, y, step, count;
    struct pixel pixels[RUN_PIXELS];
};

struct picture {
    struct reading *reading;
    struct source *source;
    /* Says which pixels of a run are open. */
    void (*judge)(const struct picture *picture, const struct pixel_run *run, bool *open);
    void *context;
    bool has_alpha;
};

/* Decodes whichever format the source holds into the maze's grid. */
bool picture_decode(struct picture *picture);

/* For the decoders. */

bool picture_begin(struct picture *picture, uint64_t width, uint64_t height);
void picture_put(const struct picture *picture, const struct pixel_run *run);

bool is_png(const struct source *source);
bool decode_png(struct picture *picture);
bool is_netpbm(const struct source *source);
bool decode_netpbm(struct picture *picture);

#endif
