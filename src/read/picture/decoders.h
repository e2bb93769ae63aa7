/* The table of picture formats. */
#ifndef READ_PICTURE_DECODERS_H
#define READ_PICTURE_DECODERS_H

#include "read/picture/picture.h"

#define PICTURE_FORMATS "a PNG, JPEG, GIF, BMP, PBM, PGM or PPM picture"

/* Whether the source begins like a picture, even one in a format that cannot be decoded. */
bool has_picture_signature(const struct source *source);
/* Decodes whichever format the picture's source holds into the maze's grid. */
bool picture_decode(struct picture *picture);

#endif
