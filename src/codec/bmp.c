/* Decodes Windows and OS/2 bitmaps. A file is two headers, a palette or a mask for each channel, and rows
 * that usually go from the bottom up. A pixel has 1 to 32 bits, and indexes may be run-length encoded. */
#include "codec/decoder.h"

enum { FILE_HEADER_BYTES = 14, CORE_HEADER_BYTES = 12, INFO_HEADER_BYTES = 40 };
enum { ALPHA_HEADER_BYTES = 56 }; /* the shortest header that has a mask for alpha */
enum compression { PLAIN, RLE8, RLE4, BIT_FIELDS, ALPHA_BIT_FIELDS = 6 };
enum { RED, GREEN, BLUE, ALPHA, CHANNELS };

struct bmp {
    const struct pixel_sink *sink;
    struct bytes data;
    uint32_t width, height, depth, compression;
    bool is_top_down;
    uint32_t masks[CHANNELS];
    struct pixel palette[256];
    uint32_t palette_size;
    struct pixel *row;
};

static bool damaged(const struct bmp *bmp, const char *cause) {
    return report_damage(bmp->sink, "BMP", cause);
}

/* Headers have grown over the years. A field past the end of an older one is 0. */
static uint32_t field(struct bytes header, size_t offset, unsigned size) {
    return offset + size <= header.size ? load_little_endian(header.at + offset, size) : 0;
}

static bool take_shape(struct bmp *bmp, struct bytes header) {
    const bool is_core = header.size == CORE_HEADER_BYTES;
    bmp->width = field(header, 4, is_core ? 2 : 4);
    bmp->height = is_core ? field(header, 6, 2) : field(header, 8, 4);
    bmp->depth = field(header, is_core ? 10 : 14, 2);
    bmp->compression = field(header, 16, 4);
    bmp->is_top_down = bmp->height > INT32_MAX; /* the height is negative */
    bmp->height = bmp->is_top_down ? 0 - bmp->height : bmp->height;
    const bool has_fields = bmp->compression == BIT_FIELDS || bmp->compression == ALPHA_BIT_FIELDS;
    const bool is_known = has_fields                 ? bmp->depth == 16 || bmp->depth == 32
                          : bmp->compression == RLE8 ? bmp->depth == 8
                          : bmp->compression == RLE4 ? bmp->depth == 4
                                                     : bmp->compression == PLAIN;
    if (!is_known)
        return report_unsupported(bmp->sink, "BMP", "an unusual compression");
    return (bmp->depth <= 32 && (count_bits(bmp->depth) == 1 || bmp->depth == 24)) ||
           damaged(bmp, "its header has an unknown depth");
}

/* Takes the masks or the palette. `tables` is all that lies between the file header and the pixels. */
static bool take_colors(struct bmp *bmp, struct bytes tables, struct bytes header) {
    if (bmp->depth > 8) {
        /* The masks are at the same place, whether they are part of the header or follow it. */
        const bool has_alpha = header.size >= ALPHA_HEADER_BYTES || bmp->compression == ALPHA_BIT_FIELDS;
        const unsigned bits = bmp->depth == 16 ? 5 : 8;
        for (size_t i = RED; i < ALPHA; i++)
            bmp->masks[i] = bmp->compression == PLAIN ? ((1U << bits) - 1) << bits * (BLUE - i)
                                                      : field(tables, INFO_HEADER_BYTES + 4 * i, 4);
        if (bmp->compression != PLAIN && has_alpha)
            bmp->masks[ALPHA] = field(tables, INFO_HEADER_BYTES + 4 * ALPHA, 4);
        return (bmp->masks[RED] | bmp->masks[GREEN] | bmp->masks[BLUE]) || damaged(bmp, "it has no colours");
    }
    const size_t entry_bytes = header.size == CORE_HEADER_BYTES ? 3 : 4;
    const uint32_t stated = field(header, 32, 4);
    bmp->palette_size = (uint32_t)MIN((tables.size - header.size) / entry_bytes, COUNT_OF(bmp->palette));
    bmp->palette_size = MIN(bmp->palette_size, stated ? stated : 1U << bmp->depth);
    for (size_t i = 0; i < bmp->palette_size; i++) {
        const uint8_t *entry = tables.at + header.size + i * entry_bytes;
        bmp->palette[i] = (struct pixel){entry[2], entry[1], entry[0], 255};
    }
    return bmp->palette_size || damaged(bmp, "it has no palette");
}

static bool take_headers(struct bmp *bmp, struct bytes file) {
    const size_t start = field(file, 10, 4);
    const size_t header_size = field(file, FILE_HEADER_BYTES, 4);
    if (start > file.size || file.size < FILE_HEADER_BYTES + CORE_HEADER_BYTES)
        return damaged(bmp, "the file is cut short");
    if (header_size < CORE_HEADER_BYTES || start < FILE_HEADER_BYTES ||
        start - FILE_HEADER_BYTES < header_size)
        return damaged(bmp, "its header has the wrong size");
    const struct bytes header = {file.at + FILE_HEADER_BYTES, header_size};
    bmp->data = (struct bytes){file.at + start, file.size - start};
    return take_shape(bmp, header) &&
           take_colors(bmp, (struct bytes){header.at, start - FILE_HEADER_BYTES}, header);
}

static uint32_t y_of(const struct bmp *bmp, uint32_t row) {
    return bmp->is_top_down ? row : bmp->height - 1 - row;
}

static void put_row(const struct bmp *bmp, uint32_t row) {
    sink_put_row(bmp->sink, y_of(bmp, row), bmp->row, bmp->width);
}

/* Sets a pixel of the row from the nth index in `bytes`. A pixel beyond the end of the row is padding. */
static bool set_indexed(const struct bmp *bmp, uint64_t x, const uint8_t *bytes, size_t n) {
    const uint32_t index = index_at(bytes, n, bmp->depth);
    if (x >= bmp->width)
        return true;
    bmp->row[x] = bmp->palette[index];
    return index < bmp->palette_size || damaged(bmp, "a pixel is not in its palette");
}

/* The bits of pixel x of a row that has masks. */
static inline uint32_t bits_of_pixel(const struct bmp *bmp, const uint8_t *row, size_t x) {
    return load_little_endian(row + x * (bmp->depth / 8), bmp->depth / 8);
}

static void set_row_by_masks(const struct bmp *bmp, const uint8_t *bytes) {
    /* Multiplying a channel's bits by its scale, with no shift, gives a level from 0 to 255. */
    double scales[CHANNELS];
    for (size_t i = 0; i < CHANNELS; i++)
        scales[i] = bmp->masks[i] ? 255.0 / bmp->masks[i] : 0;
    for (size_t x = 0; x < bmp->width; x++) {
        const uint32_t value = bits_of_pixel(bmp, bytes, x);
        uint8_t levels[CHANNELS];
        for (size_t i = 0; i < CHANNELS; i++)
            /* NOLINTNEXTLINE(bugprone-incorrect-roundings): the level is never negative */
            levels[i] = (uint8_t)(int)((value & bmp->masks[i]) * scales[i] + 0.5);
        bmp->row[x] =
            (struct pixel){levels[RED], levels[GREEN], levels[BLUE], bmp->masks[ALPHA] ? levels[ALPHA] : 255};
    }
}

/* Each row is padded to a multiple of 4 bytes. */
static uint64_t row_bytes(const struct bmp *bmp) {
    return ((uint64_t)bmp->width * bmp->depth + 31) / 32 * 4;
}

/* Many programs declare an alpha channel and leave it all zero. Viewers show such a picture as opaque. */
static bool uses_alpha(const struct bmp *bmp) {
    for (uint32_t row = 0; bmp->masks[ALPHA] && row < bmp->height; row++)
        for (size_t x = 0; x < bmp->width; x++)
            if (bits_of_pixel(bmp, bmp->data.at + row * row_bytes(bmp), x) & bmp->masks[ALPHA])
                return true;
    return false;
}

static bool take_rows(const struct bmp *bmp) {
    struct indexed_row indexed = {.step = 1,
                                  .count = bmp->width,
                                  .depth = bmp->depth,
                                  .palette = bmp->palette,
                                  .palette_size = bmp->palette_size};
    for (uint32_t row = 0; row < bmp->height; row++) {
        const uint8_t *bytes = bmp->data.at + row * row_bytes(bmp);
        if (bmp->depth > 8) {
            set_row_by_masks(bmp, bytes);
            put_row(bmp, row);
            continue;
        }
        indexed.y = y_of(bmp, row);
        indexed.bytes = bytes;
        if (!sink_put_indexed(bmp->sink, &indexed))
            return damaged(bmp, "a pixel is not in its palette");
    }
    return true;
}

/* Pixels that the runs skip have the first colour of the palette. */
static void clear_row(const struct bmp *bmp) {
    for (uint32_t x = 0; x < bmp->width; x++)
        bmp->row[x] = bmp->palette[0];
}

/* Puts rows, and advances `row`, until it is `end`. */
static void finish_rows(const struct bmp *bmp, uint32_t *row, uint32_t end) {
    for (; *row < MIN(end, bmp->height); ++*row) {
        put_row(bmp, *row);
        clear_row(bmp);
    }
}

/* Run-length data is pairs of a count and a byte to repeat. If the count is 0, the byte is either a command
 * or the number of literal pixels that follow, which are padded to an even number of bytes. */
static bool take_runs(struct bmp *bmp) {
    enum { END_OF_ROW, END_OF_PICTURE, SKIP }; /* SKIP is followed by a number of columns and of rows */
    clear_row(bmp);
    uint64_t x = 0;
    for (uint32_t row = 0; row < bmp->height;) {
        const uint8_t *pair = bytes_take(&bmp->data, 2);
        if (!pair)
            return damaged(bmp, "the file is cut short");
        const bool is_literal = !pair[0] && pair[1] > SKIP;
        const bool is_skip = !pair[0] && pair[1] == SKIP;
        const size_t count = is_literal ? pair[1] : pair[0];
        const size_t literal_bytes = is_literal ? (count * bmp->depth + 15) / 16 * 2 : 0;
        const uint8_t *more = bytes_take(&bmp->data, is_skip ? 2 : literal_bytes);
        if (!more)
            return damaged(bmp, "the file is cut short");
        const uint8_t *indexes = is_literal ? more : pair + 1;
        for (size_t i = 0; i < count; i++, x++)
            if (!set_indexed(bmp, x, indexes, is_literal ? i : i % (8 / bmp->depth)))
                return false;
        if (is_skip) {
            x += more[0];
            finish_rows(bmp, &row, row + more[1]);
        } else if (!count) {
            x = 0;
            finish_rows(bmp, &row, pair[1] == END_OF_ROW ? row + 1 : bmp->height);
        }
    }
    return true;
}

static bool decode_bmp(struct source *source, const struct pixel_sink *sink) {
    struct bmp bmp = {.sink = sink};
    if (!take_headers(&bmp, whole_file(source)))
        return false;
    const bool has_runs = bmp.compression == RLE8 || bmp.compression == RLE4;
    if (!has_runs && bmp.height && bmp.data.size / bmp.height < row_bytes(&bmp))
        return damaged(&bmp, "the file is cut short");
    if (!bmp.width || !uses_alpha(&bmp))
        bmp.masks[ALPHA] = 0;
    if (!sink->begin(sink->context, bmp.width, bmp.height))
        return false;
    bmp.row = pool_alloc(sink->pool, bmp.width, sizeof *bmp.row);
    return bmp.row && (has_runs ? take_runs(&bmp) : take_rows(&bmp));
}

/* A text maze may begin with BM too, but cannot have the zeros that are the high bytes of the
 * header's size. */
static bool is_bmp(const struct source *source) {
    return source_begins(source, "BM") && source_size(source) >= FILE_HEADER_BYTES + 4 &&
           memcmp(source_bytes(source) + FILE_HEADER_BYTES + 1, "\0\0\0", 3) == 0;
}

const struct decoder bmp_decoder = {.recognise = is_bmp, .decode = decode_bmp, .needs_whole_file = true};
