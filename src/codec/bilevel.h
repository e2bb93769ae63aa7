/* A maze is often black and white, but stored with more than a bit a pixel. This finds the rows that are, and
 * passes them on as bits, which is many times faster than as pixels. */
#ifndef CODEC_BILEVEL_H
#define CODEC_BILEVEL_H

#include "codec/raster.h"

struct bilevel;

/* These return NULL if memory runs out. No row may have more than `width` pixels. */

/* For indexes of 2, 4 or 8 bits. */
struct bilevel *bilevel_of_palette(const struct raster *raster, uint32_t width, unsigned depth,
                                   const struct pixel *palette, unsigned palette_size);
/* For pixels of 1 to 8 bytes, of which the last `alpha_bytes` are alpha. */
struct bilevel *bilevel_of_samples(const struct raster *raster, uint32_t width, unsigned pixel_bytes,
                                   unsigned alpha_bytes);

/* Only the row's place and its bytes are used. Returns false, having put nothing, if it has some other colour
 * or the raster wants pixels. */
bool bilevel_put(const struct bilevel *bilevel, const struct indexed_row *row);

#endif
