#include "write/picture/png_file.h"

#include "codec/compress.h"
#include "codec/png.h"
#include "write/picture/color_table.h"

struct encoder {
    const struct png_file *file;
    struct crc_table crc_table;
    struct deflater deflater;
    bool is_indexed;
    size_t row_bytes;      /* with the filter that begins it */
    uint8_t *piece;        /* the rows that wait to be compressed together */
    size_t used, capacity; /* of the piece, in bytes */
};

static void put_chunk(struct encoder *png, const char *type, const uint8_t *data, size_t size) {
    struct out *out = png->file->out;
    uint8_t word[4];
    store_big_endian(word, (uint32_t)size);
    out_bytes(out, word, sizeof word);
    out_text(out, type);
    out_bytes(out, data, size);
    const uint32_t crc_of_type = crc_extend(&png->crc_table, CRC_OF_NOTHING, (const uint8_t *)type, 4);
    store_big_endian(word, crc_extend(&png->crc_table, crc_of_type, data, size));
    out_bytes(out, word, sizeof word);
}

static bool put_data(void *context, const void *bytes, size_t size) {
    struct encoder *png = context;
    put_chunk(png, "IDAT", bytes, size);
    return !png->file->out->failed;
}

/* Writes as far as the header. NULL if memory runs out. */
static struct encoder *begin_file(const struct png_file *file, enum png_color color, uint8_t depth) {
    enum { PIECE_BYTES = 1 << 20 };
    assert(file->width > 0 && file->height > 0);
    struct encoder *png = pool_zeroed(file->pool, 1, sizeof *png);
    if (!png)
        return NULL;
    png->file = file;
    png->is_indexed = color == PNG_INDEXED;
    png->row_bytes = 1 + (size_t)(((uint64_t)file->width * depth * (png->is_indexed ? 1 : 3) + 7) / 8);
    const size_t rows = MIN(1 + PIECE_BYTES / png->row_bytes, (size_t)file->height);
    png->piece = pool_alloc(file->pool, rows, png->row_bytes);
    if (!png->piece)
        return NULL;
    png->capacity = rows * png->row_bytes;
    uint8_t header[13] = {[8] = depth, [9] = (uint8_t)color};
    store_big_endian(header, (uint32_t)file->width);
    store_big_endian(header + 4, (uint32_t)file->height);
    crc_table_fill(&png->crc_table);
    out_text(file->out, PNG_SIGNATURE);
    put_chunk(png, "IHDR", header, sizeof header);
    deflate_begin(&png->deflater, put_data, png);
    return png;
}

/* The bytes that lie in words of one value. */
static size_t count_level(const uint8_t *bytes, size_t size) {
    size_t level = 0;
    for (size_t at = 0; at + 8 <= size; at += 8)
        level += load_word(bytes + at) == bytes[at] * EACH_BYTE ? 8 : 0;
    return level;
}

/* Filtering leaves a drawing mostly level. A photograph is mostly noise, and so is a maze at a pixel a cell:
 * there a search for repeats would gain little. */
static void compress_piece(struct encoder *png) {
    if (count_level(png->piece, png->used) >= png->used / 4 * (png->is_indexed ? 1 : 3))
        deflate_thoroughly(&png->deflater, png->piece, png->used);
    else
        deflate_quickly(&png->deflater, png->piece, png->used);
    png->used = 0;
}

/* Returns where the row's pixels go. */
static uint8_t *begin_row(struct encoder *png, enum png_filter filter) {
    if (png->used == png->capacity)
        compress_piece(png);
    uint8_t *row = png->piece + png->used;
    png->used += png->row_bytes;
    row[0] = (uint8_t)filter;
    return row + 1;
}

static void end_file(struct encoder *png) {
    compress_piece(png);
    deflate_end(&png->deflater);
    put_chunk(png, "IEND", png->piece, 0);
}

/* Stores a row at 8 or at 4 bits a pixel. */
static void pack_pixels(const uint8_t *restrict pixels, size_t width, unsigned depth,
                        uint8_t *restrict packed) {
    assert(depth == 8 || depth == 4);
    if (depth == 8) {
        memcpy(packed, pixels, width);
        return;
    }
    for (size_t i = 0; i < width / 2; i++)
        packed[i] = (uint8_t)(pixels[2 * i] << 4 | pixels[2 * i + 1]);
    if (width % 2)
        packed[width / 2] = (uint8_t)(pixels[width - 1] << 4);
}

bool png_write_indexed(const struct png_file *file, const uint8_t *canvas, const uint8_t *palette,
                       size_t color_count) {
    assert(color_count > 0 && color_count <= MOST_TABLE_COLORS);
    const uint8_t depth = color_count <= 16 ? 4 : 8;
    struct encoder *png = begin_file(file, PNG_INDEXED, depth);
    if (!png)
        return false;
    put_chunk(png, "PLTE", palette, 3 * color_count);
    const size_t width = (size_t)file->width;
    for (int32_t y = 0; y < file->height && !file->out->failed; y++, canvas += width) {
        /* FILTER_UP stores the difference from the row above, so a repeated row is zeros. */
        if (y > 0 && memcmp(canvas, canvas - width, width) == 0)
            memset(begin_row(png, FILTER_UP), 0, png->row_bytes - 1);
        else
            pack_pixels(canvas, width, depth, begin_row(png, FILTER_NONE));
    }
    end_file(png);
    return true;
}

static inline int16_t magnitude(int16_t value) {
    return MAX(value, (int16_t)-value);
}

/* Stores how each byte differs from Paeth's prediction. The sums are in 16 bits and there is no branch, so
 * that a compiler can take many bytes at once. */
static void filter_row(const uint8_t *restrict row, const uint8_t *restrict above, size_t size,
                       uint8_t *restrict filtered) {
    for (size_t i = 0; i < 3; i++)
        filtered[i] = (uint8_t)(row[i] - above[i]);
    for (size_t i = 3; i < size; i++) {
        const int16_t left = row[i - 3];
        const int16_t up = above[i];
        const int16_t corner = above[i - 3];
        const int16_t off_left = magnitude((int16_t)(up - corner));
        const int16_t off_up = magnitude((int16_t)(left - corner));
        const int16_t off_corner = magnitude((int16_t)(left + up - 2 * corner));
        const int16_t other = (int16_t)(off_up <= off_corner ? up : corner);
        filtered[i] = (uint8_t)(row[i] - (off_left <= MIN(off_up, off_corner) ? left : other));
    }
}

/* `rows` has room for two rows, which take turns as the one above. */
static bool write_true_color(const struct png_file *file, row_painter *paint_row, const void *context,
                             uint8_t *const rows[2]) {
    const size_t size = 3 * (size_t)file->width;
    struct encoder *png = begin_file(file, PNG_RGB, 8);
    if (!png)
        return false;
    memset(rows[1], 0, size);
    for (int32_t y = 0; y < file->height && !file->out->failed; y++) {
        paint_row(context, y, rows[y % 2]);
        filter_row(rows[y % 2], rows[1 - y % 2], size, begin_row(png, FILTER_PAETH));
    }
    end_file(png);
    return true;
}

bool png_write_painted(const struct png_file *file, row_painter *paint_row, const void *context) {
    const size_t width = (size_t)file->width;
    uint8_t *const rows[2] = {pool_alloc(file->pool, width, 3), pool_alloc(file->pool, width, 3)};
    struct color_table *table = pool_zeroed(file->pool, 1, sizeof *table);
    /* A photograph overflows the table within a few rows, and so leaves most of the canvas untouched. */
    uint8_t *canvas = pool_alloc(file->pool, width, (size_t)file->height);
    if (!rows[0] || !rows[1] || !table || !canvas)
        return false;
    for (int32_t y = 0; y < file->height; y++) {
        paint_row(context, y, rows[0]);
        if (!color_table_index(table, rows[0], width, canvas + (size_t)y * width)) {
            pool_release(file->pool, canvas);
            return write_true_color(file, paint_row, context, rows);
        }
    }
    return png_write_indexed(file, canvas, table->palette, table->count);
}
