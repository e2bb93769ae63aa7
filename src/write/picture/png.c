/* The png format: the last frame of the scene, with a palette. */
#include "codec/png.h"
#include "codec/checksum.h"
#include "codec/deflate.h"
#include "write/picture/scene.h"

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
    store_big_endian(word, crc_extend(&png->crc_table,
                                      crc_extend(&png->crc_table, CRC_OF_NOTHING, (const uint8_t *)type, 4),
                                      data, size));
    out_bytes(png->out, word, sizeof word);
}

static bool put_data(void *context, const void *bytes, size_t size) {
    struct png_writer *png = context;
    put_chunk(png, "IDAT", bytes, size);
    return !png->out->failed;
}

/* A row like the one above it becomes all zeros. */
static void pack_rows(const struct scene *scene, const uint8_t *canvas, unsigned depth, size_t row_bytes,
                      uint8_t *rows) {
    const size_t width = (size_t)scene->width;
    for (int32_t y = 0; y < scene->height; y++, canvas += width, rows += row_bytes) {
        rows[0] = y && memcmp(canvas, canvas - width, width) == 0 ? FILTER_UP : FILTER_NONE;
        if (rows[0] == FILTER_NONE && depth == 8)
            memcpy(rows + 1, canvas, width);
        for (size_t x = 0; rows[0] == FILTER_NONE && depth == 4 && x < width; x += 2)
            rows[1 + x / 2] = (uint8_t)(canvas[x] << 4 | (x + 1 < width ? canvas[x + 1] : 0));
    }
}

static bool write_png(maze_writer *writer, const struct report *report) {
    struct scene scene;
    struct png_writer *png = pool_zeroed(&writer->scratch, 1, sizeof *png);
    uint8_t *canvas = png && scene_build(&scene, writer, report, STILL) ? new_canvas(&scene) : NULL;
    if (!canvas)
        return false;
    paint_frame(&scene, scene.last_frame, canvas);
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
