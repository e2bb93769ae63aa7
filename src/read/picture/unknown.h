/* Robots save a map in three greys: 0 for occupied space, 254 for free and 205 for unknown. Only the whole
 * picture shows whether it is such a map, so the pixels of 205 are noted as it is decoded. */
#ifndef READ_PICTURE_UNKNOWN_H
#define READ_PICTURE_UNKNOWN_H

#include "codec/raster.h"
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

#endif
