/* A simple PNG encoder, which stores its data uncompressed, for testing the reader. */
#ifndef SUPPORT_PNG_H
#define SUPPORT_PNG_H

#include "support/model.h"

struct png_style {
    int color, depth;
    bool interlaced;
    int extra_rows; /* of data, beyond what the header says */
};

void png_add_chunk(struct text *file, const char *type, const void *data, size_t size);
void png_add_header(struct text *file, uint32_t width, uint32_t height, struct png_style style);
/* Walls are black and the rest white, with a random filter on each row. */
struct text png_of(const struct model *model, struct png_style style);

#endif
