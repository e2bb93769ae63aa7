/* Reading a picture file into the maze's grid, one cell for each pixel. The image and ros dialects share
 * this, and each supplies its own rule for which pixels are open. */
#ifndef READ_PICTURE_H
#define READ_PICTURE_H

#include "codec/decoder.h"
#include "read/reading.h"

#define PICTURE_FORMATS "a PNG, JPEG, GIF, BMP, PBM, PGM or PPM picture"

/* Robots save a map in three greys: 0 for occupied space, 254 for free and 205 for unknown. Only the whole
 * picture shows whether it is such a map, so the pixels of 205 are noted during decoding. */
enum { UNKNOWN_GREY = 205, FREE_GREY = 254 };

struct unknown_space {
    uint8_t *bits;          /* a bitmap of the pixels of UNKNOWN_GREY, or NULL if there are none */
    uint64_t unknown, free; /* how many pixels have each of the two greys */
    uint64_t others;        /* how many other pixels are light, but not white */
    bool has_failed;        /* memory has run out */
};

struct picture {
    struct reading *reading;
    struct source *source;
    const char *path; /* the source's path, or NULL */
    /* The dialect's rule, which stores for each pixel of the run whether it is open. For a row that is black
     * and white, the rule may be asked only about the two colours, each as a run of one pixel with a
     * step of 0. */
    void (*classify)(const struct picture *picture, const struct pixel_run *run, bool *open);
    /* Optional. It is shown each such black and white row, since `classify` does not see those pixels. */
    void (*see_bits)(const struct picture *picture, const struct indexed_row *row);
    void *context; /* for those two functions */

    /* picture_decode sets the rest. */
    uint64_t most_pixels; /* how many pixels a file of this size may claim to have */
    struct orientation orientation;
    struct unknown_space unknown;
};

/* A transparent pixel counts as white. */
static inline bool is_black_or_white(struct pixel pixel) {
    return pixel.alpha == 0 || (pixel.alpha == 255 && chroma_of(pixel) == 0 && pixel.red % 255 == 0);
}

/* Whether the source begins like a picture, even one in a format that cannot be decoded. */
bool has_picture_signature(const struct source *source);
/* Decodes whichever format the picture's source holds into the maze's grid. */
bool picture_decode(struct picture *picture);
/* Turns the maze's grid, and the planes of its image if it has them, as the file says that they are to be
 * shown. This is a separate step because a PNG may state its orientation after its pixels. */
bool picture_turn(struct reading *reading, struct orientation orientation);

/* Whether 205 looks like a robot's unknown space. A map that was touched up has a few other light pixels, but
 * a picture in which 205 is just one shade among many has far more of them. */
static inline bool unknown_stands_out(const struct unknown_space *space) {
    return space->unknown > space->others;
}

/* Adds the pixels of a run whose flags are set to the maze's unknown space. Returns false when memory runs
 * out. */
bool unknown_add(maze *m, const struct pixel_run *run, const bool *is_unknown);
/* Adds the grey to the maze's unknown space, and makes it wall, or floor with --unknown=open. Returns false
 * when memory runs out. */
bool unknown_settle(const struct unknown_space *space, struct reading *reading);

enum converter { FROM_RASTER, FROM_PDF, FROM_SVG, ONTO_BLACK };

struct conversion_advice {
    char text[320];
};

/* Advises how to convert a file, ending in a pipeline to paste that draws the solution of a.svg in
 * a.solved.png. The image of a robot's map means nothing without its YAML, so that is only converted, to its
 * path with .png added. The path is NULL if the picture is not in a named file. */
struct conversion_advice advise_conversion(enum converter converter, const char *path, bool is_of_map);

#endif
