/* A picture on its way into the grid. A decoder hands over a few pixels at a time, the dialect's rule says
 * which of them are open. */
#ifndef READ_PICTURE_H
#define READ_PICTURE_H

#include "codec/decoder.h"
#include "read/reading.h"

enum { UNKNOWN_GREY = 205, FREE_GREY = 254 };

struct unknown_space {
    uint8_t *bits;                  /* of the grid's shape, or NULL while there is none */
    uint64_t unknown, free, others; /* numbers of pixels. The others are light, but not white */
    bool has_failed;                /* memory has run out */
};

void unknown_note_run(struct unknown_space *space, struct reading *reading, const struct pixel_run *run);

/* A map that was touched up has a few other greys, but where 205 is just one shade among many it has many. */
static inline bool unknown_stands_out(const struct unknown_space *space) {
    return space->unknown > space->others;
}

/* Makes it wall, or floor with --unknown=open. */
void unknown_settle(const struct unknown_space *space, struct reading *reading);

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
struct pixel_sink picture_sink(struct picture *picture);

#define PICTURE_FORMATS "a PNG, JPEG, GIF, BMP, PBM, PGM or PPM picture"

/* Whether the source begins like a picture, even one in a format that cannot be decoded. */
bool has_picture_signature(const struct source *source);
/* Decodes whichever format the picture's source holds into the maze's grid. */
bool picture_decode(struct picture *picture);

/* Turns the maze's grid, and the planes of its image if it has them. */
bool picture_turn(struct reading *reading, struct orientation orientation);

enum converter { FROM_RASTER, FROM_PDF, FROM_SVG, ONTO_BLACK };

struct advice {
    char text[320];
};

/* The PNG is named by adding .png to the path, so that it does not replace another picture. The path is NULL
 * if the picture is not in a named file. */
struct advice advise_conversion(enum converter converter, const char *path);

#endif
