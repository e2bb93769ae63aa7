/* Writes PNG and GIF files from pixels. Nothing here knows about mazes.
 *
 * Each function that returns a bool returns false only when memory runs out. A failure of the sink is
 * recorded in the file's `failed`, and stops the work early. */
#ifndef CODEC_ENCODER_H
#define CODEC_ENCODER_H

#include "base/pool.h"
#include "mazesolve.h"

/* A picture file that is being written. */
struct image_file {
    struct pool *pool; /* for working memory, which lasts until the caller empties the pool */
    maze_sink *sink;
    void *context;
    int32_t width, height;
    bool failed; /* the sink has refused some bytes, so no more are sent */
};

static inline void image_file_put(struct image_file *file, const void *bytes, size_t size) {
    file->failed = file->failed || !file->sink(file->context, bytes, size);
}

/* A palette holds the red, green and blue of each of its colours in turn. */
enum { MOST_PALETTE_COLORS = 256 };

/* Stores the red, green and blue of each pixel of a row in turn. It may be asked for a row more than once. */
typedef void row_painter(const void *context, int32_t y, uint8_t *rgb);

/* Writes a whole PNG. Each pixel is one byte, which is an index into the palette. */
bool png_write_indexed(struct image_file *file, const uint8_t *pixels, const uint8_t *palette,
                       size_t color_count);
/* Writes a whole PNG, with a palette if the colours fit in one, and otherwise in true colour. */
bool png_write_painted(struct image_file *file, row_painter *paint_row, const void *context);

/* A GIF keeps its last colour for transparency, so no pixel may have it. */
enum { GIF_TRANSPARENT = MOST_PALETTE_COLORS - 1 };

struct gif_encoder;

/* Starts an animation that loops for ever. Returns NULL when memory runs out. */
struct gif_encoder *gif_begin(struct image_file *file, const uint8_t palette[3 * MOST_PALETTE_COLORS]);
/* Adds a frame that is shown for this many hundredths of a second. Each pixel is one byte, an index
 * into the palette. */
void gif_add_frame(struct gif_encoder *gif, const uint8_t *pixels, int32_t centiseconds);
void gif_end(struct gif_encoder *gif);

#endif
