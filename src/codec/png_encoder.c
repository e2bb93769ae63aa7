/* Writes a PNG. Rows are filtered into a batch, each full batch is compressed, and the compressor's output
 * goes out in IDAT chunks. So only about a megabyte of the file is held at a time. */
#include "codec/compress.h"
#include "codec/encoder.h"
#include "codec/png.h"

/* ---- Chunks and compression ---- */

struct png_encoder {
    struct image_file *file;
    struct crc_table crc_table;
    struct deflater deflater;
    bool is_indexed;
    size_t row_bytes;      /* including the first byte, which names the row's filter */
    uint8_t *batch;        /* the rows that wait to be compressed together */
    size_t used, capacity; /* of the batch, in bytes */
};

static void put_chunk(struct png_encoder *png, const char *type, const uint8_t *data, size_t size) {
    uint8_t word[4];
    store_big_endian(word, (uint32_t)size);
    image_file_put(png->file, word, sizeof word);
    image_file_put(png->file, type, 4);
    image_file_put(png->file, data, size);
    const uint32_t crc_of_type = crc_extend(&png->crc_table, CRC_OF_NOTHING, (const uint8_t *)type, 4);
    store_big_endian(word, crc_extend(&png->crc_table, crc_of_type, data, size));
    image_file_put(png->file, word, sizeof word);
}

static bool put_data(void *context, const void *bytes, size_t size) {
    struct png_encoder *png = context;
    put_chunk(png, "IDAT", bytes, size);
    return !png->file->failed;
}

/* Writes the signature and the header. Returns NULL when memory runs out. */
static struct png_encoder *begin_file(struct image_file *file, enum png_color color, uint8_t depth) {
    enum { BATCH_BYTES = 1 << 20 };
    assert(file->width > 0 && file->height > 0);
    struct png_encoder *png = pool_zeroed(file->pool, 1, sizeof *png);
    if (!png)
        return NULL;
    png->file = file;
    png->is_indexed = color == PNG_INDEXED;
    png->row_bytes = 1 + (size_t)(((uint64_t)file->width * depth * (png->is_indexed ? 1 : 3) + 7) / 8);
    const size_t rows = MIN(1 + BATCH_BYTES / png->row_bytes, (size_t)file->height);
    png->batch = pool_alloc(file->pool, rows, png->row_bytes);
    if (!png->batch)
        return NULL;
    png->capacity = rows * png->row_bytes;
    uint8_t header[13] = {[8] = depth, [9] = (uint8_t)color};
    store_big_endian(header, (uint32_t)file->width);
    store_big_endian(header + 4, (uint32_t)file->height);
    crc_table_fill(&png->crc_table);
    image_file_put(file, PNG_SIGNATURE, sizeof PNG_SIGNATURE - 1);
    put_chunk(png, "IHDR", header, sizeof header);
    deflate_begin(&png->deflater, put_data, png);
    return png;
}

/* Counts the bytes that lie in 8-byte words of a single value. */
static size_t count_flat_bytes(const uint8_t *bytes, size_t size) {
    size_t flat = 0;
    for (size_t at = 0; at + 8 <= size; at += 8)
        flat += load_word(bytes + at) == bytes[at] * EACH_BYTE ? 8 : 0;
    return flat;
}

/* A filtered drawing is mostly flat, and is worth a thorough search for repeats. A photograph is mostly
 * noise, and so is a maze at one pixel a cell, so there the search would take long and gain little. */
static void compress_batch(struct png_encoder *png) {
    const size_t flat_in_a_drawing = png->used / 4 * (png->is_indexed ? 1 : 3);
    if (count_flat_bytes(png->batch, png->used) >= flat_in_a_drawing)
        deflate_thoroughly(&png->deflater, png->batch, png->used);
    else
        deflate_quickly(&png->deflater, png->batch, png->used);
    png->used = 0;
}

/* Adds a row to the batch, and returns the place for its pixels. */
static uint8_t *begin_row(struct png_encoder *png, enum png_filter filter) {
    if (png->used == png->capacity)
        compress_batch(png);
    uint8_t *row = png->batch + png->used;
    png->used += png->row_bytes;
    row[0] = (uint8_t)filter;
    return row + 1;
}

static void end_file(struct png_encoder *png) {
    compress_batch(png);
    deflate_end(&png->deflater);
    put_chunk(png, "IEND", png->batch, 0);
}

/* ---- Pixels from a palette ---- */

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

bool png_write_indexed(struct image_file *file, const uint8_t *pixels, const uint8_t *palette,
                       size_t color_count) {
    assert(color_count > 0 && color_count <= MOST_PALETTE_COLORS);
    const uint8_t depth = color_count <= 16 ? 4 : 8;
    struct png_encoder *png = begin_file(file, PNG_INDEXED, depth);
    if (!png)
        return false;
    put_chunk(png, "PLTE", palette, 3 * color_count);
    const size_t width = (size_t)file->width;
    for (int32_t y = 0; y < file->height && !file->failed; y++, pixels += width) {
        /* FILTER_UP stores the difference from the row above, so a repeated row is zeros. */
        if (y > 0 && memcmp(pixels, pixels - width, width) == 0)
            memset(begin_row(png, FILTER_UP), 0, png->row_bytes - 1);
        else
            pack_pixels(pixels, width, depth, begin_row(png, FILTER_NONE));
    }
    end_file(png);
    return true;
}

/* ---- Pixels in true colour ---- */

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

/* `rows` is room for two rows, which take turns as the current row and the row above. */
static bool write_true_color(struct image_file *file, row_painter *paint_row, const void *context,
                             uint8_t *const rows[2]) {
    const size_t size = 3 * (size_t)file->width;
    struct png_encoder *png = begin_file(file, PNG_RGB, 8);
    if (!png)
        return false;
    memset(rows[1], 0, size);
    for (int32_t y = 0; y < file->height && !file->failed; y++) {
        paint_row(context, y, rows[y % 2]);
        filter_row(rows[y % 2], rows[1 - y % 2], size, begin_row(png, FILTER_PAETH));
    }
    end_file(png);
    return true;
}

/* ---- Choosing between a palette and true colour ---- */

enum { COLOR_SLOT_BITS = 11 };

/* Gathers a picture's colours into a palette, for as long as they fit. All zeros is an empty table. */
struct color_table {
    uint8_t palette[3 * MOST_PALETTE_COLORS]; /* red, green and blue in turn */
    size_t count;
    uint32_t keys[1 << COLOR_SLOT_BITS]; /* a hash table of colours; 0 in a free slot */
    uint8_t indices[1 << COLOR_SLOT_BITS];
};

/* Stores the index of each pixel's colour, and adds the colours that are new. Returns false if there are too
 * many for a palette. */
static bool color_table_index(struct color_table *table, const uint8_t *rgb, size_t count, uint8_t *indices) {
    for (size_t i = 0; i < count; i++, rgb += 3) {
        const uint32_t key = 1U << 24 | (uint32_t)rgb[2] << 16 | (uint32_t)rgb[1] << 8 | rgb[0];
        size_t slot = key * 0x9e3779b1U >> (32 - COLOR_SLOT_BITS);
        while (RARELY(table->keys[slot] != key)) {
            if (table->keys[slot]) {
                slot = (slot + 1) % COUNT_OF(table->keys);
                continue;
            }
            if (table->count == MOST_PALETTE_COLORS)
                return false;
            memcpy(table->palette + 3 * table->count, rgb, 3);
            table->keys[slot] = key;
            table->indices[slot] = (uint8_t)table->count++;
        }
        indices[i] = table->indices[slot];
    }
    return true;
}

bool png_write_painted(struct image_file *file, row_painter *paint_row, const void *context) {
    const size_t width = (size_t)file->width;
    uint8_t *const rows[2] = {pool_alloc(file->pool, width, 3), pool_alloc(file->pool, width, 3)};
    struct color_table *table = pool_zeroed(file->pool, 1, sizeof *table);
    /* A photograph overflows the table within a few rows, so most of this memory is then never touched. */
    uint8_t *pixels = pool_alloc(file->pool, width, (size_t)file->height);
    if (!rows[0] || !rows[1] || !table || !pixels)
        return false;
    for (int32_t y = 0; y < file->height; y++) {
        paint_row(context, y, rows[0]);
        if (!color_table_index(table, rows[0], width, pixels + (size_t)y * width)) {
            pool_release(file->pool, pixels);
            return write_true_color(file, paint_row, context, rows);
        }
    }
    return png_write_indexed(file, pixels, table->palette, table->count);
}
