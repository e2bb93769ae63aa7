/* The png format: the last frame of the scene, with a palette. */
#include "codec/png.h"
#include "codec/checksum.h"
#include "codec/deflate.h"
#include "write/picture/build.h"
#include "write/picture/paint.h"

struct png_writer {
    struct out *out;
    struct crc_table crc_table;
    struct deflater deflater;
};

static void put_chunk(struct png_writer *png, const char *type, const uint8_t *data, size_t size) {
    uint8_t word[4];
    store_big_endian(word, (uint32_t)size);
    out_bytes(png->out, word, sizeof word);
    out_text(png->out, type);
    out_bytes(png->out, data, size);
    const uint32_t crc_of_type = crc_extend(&png->crc_table, CRC_OF_NOTHING, (const uint8_t *)type, 4);
    store_big_endian(word, crc_extend(&png->crc_table, crc_of_type, data, size));
    out_bytes(png->out, word, sizeof word);
}

static bool put_data(void *context, const void *bytes, size_t size) {
    struct png_writer *png = context;
    put_chunk(png, "IDAT", bytes, size);
    return !png->out->failed;
}

/* Stores a row at 8 or at 4 bits a pixel. */
static void pack_pixels(const uint8_t *pixels, size_t width, unsigned depth, uint8_t *packed) {
    assert(depth == 8 || depth == 4);
    if (depth == 8) {
        memcpy(packed, pixels, width);
        return;
    }
    for (size_t x = 0; x < width; x += 2)
        packed[x / 2] = (uint8_t)(pixels[x] << 4 | (x + 1 < width ? pixels[x + 1] : 0));
}

/* Each row begins with its filter. FILTER_UP stores the difference from the row above, so a repeated row can
 * stay as the zeros that `rows` must hold at first, and these compress well. */
static void pack_rows(const struct scene *scene, const uint8_t *canvas, unsigned depth, size_t row_bytes,
                      uint8_t *rows) {
    const size_t width = (size_t)scene->width;
    for (int32_t y = 0; y < scene->height; y++, canvas += width, rows += row_bytes) {
        const bool is_repeated = y > 0 && memcmp(canvas, canvas - width, width) == 0;
        rows[0] = is_repeated ? FILTER_UP : FILTER_NONE;
        if (!is_repeated)
            pack_pixels(canvas, width, depth, rows + 1);
    }
}

static bool write_png(maze_writer *writer, const struct report *report) {
    struct scene scene;
    struct png_writer *png = pool_zeroed(&writer->scratch, 1, sizeof *png);
    if (!png || !scene_build(&scene, writer, report, STILL_IMAGE))
        return false;
    uint8_t *canvas = new_canvas(&scene);
    if (!canvas)
        return false;
    paint_frame(&scene, scene.last_frame, canvas);
    /* A plain maze uses only the first few colours, and so needs a shorter palette and half the bits. */
    uint8_t highest = 0;
    for (size_t i = 0, count = (size_t)scene.width * (size_t)scene.height; i < count; i++)
        highest = MAX(highest, canvas[i]);
    const uint8_t depth = highest < 16 ? 4 : 8;
    const size_t row_bytes = 1 + ((size_t)scene.width * depth + 7) / 8;
    uint8_t *rows = pool_zeroed(&writer->scratch, row_bytes, (size_t)scene.height);
    if (!rows)
        return false;
    pack_rows(&scene, canvas, depth, row_bytes, rows);

    uint8_t header[13] = {[8] = depth, [9] = PNG_INDEXED};
    store_big_endian(header, (uint32_t)scene.width);
    store_big_endian(header + 4, (uint32_t)scene.height);
    uint8_t palette[3 * COLOR_COUNT];
    fill_palette(palette);
    png->out = &writer->out;
    crc_table_fill(&png->crc_table);
    out_text(png->out, PNG_SIGNATURE);
    put_chunk(png, "IHDR", header, sizeof header);
    put_chunk(png, "PLTE", palette, 3 * ((size_t)highest + 1));
    png->deflater.packer.sink = put_data;
    png->deflater.packer.context = png;
    deflate_all(&png->deflater, rows, row_bytes * (size_t)scene.height);
    put_chunk(png, "IEND", header, 0);
    return true;
}

const struct format png_format = {
    .choice = {"png", .summary = "a picture", .traits = PICTURE_TRAITS | TRAIT(BINARY),
               .extensions = {".png"}},
    .write = write_png,
    .needs_grid = true,
    .write_comparison = write_png,
};
