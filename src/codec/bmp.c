/* Windows and OS/2 bitmaps: 1 to 32 bits a pixel, with bit fields or run-length encoding. */
#include "codec/decoder.h"

enum { FILE_HEADER_BYTES = 14, CORE_HEADER_BYTES = 12, INFO_HEADER_BYTES = 40 };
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
    return FAIL_AT(bmp->sink->pool->error, NOWHERE, "damaged BMP: %s", cause);
}

/* Headers have grown over the years. A field past the end of an older one is 0. */
static uint32_t field(struct bytes header, size_t offset, unsigned size) {
    return offset + size <= header.size ? load_number(header.at + offset, size, false) : 0;
}

static bool take_shape(struct bmp *bmp, struct bytes header) {
    const bool is_core = header.size == CORE_HEADER_BYTES;
    bmp->width = field(header, 4, is_core ? 2 : 4);
    bmp->height = is_core ? field(header, 6, 2) : field(header, 8, 4);
    bmp->depth = field(header, is_core ? 10 : 14, 2);
    bmp->compression = field(header, 16, 4);
    bmp->is_top_down = bmp->height > INT32_MAX;
    bmp->height = bmp->is_top_down ? 0 - bmp->height : bmp->height;
    const bool has_fields = bmp->compression == BIT_FIELDS || bmp->compression == ALPHA_BIT_FIELDS;
    const bool is_known = has_fields                 ? bmp->depth == 16 || bmp->depth == 32
                          : bmp->compression == RLE8 ? bmp->depth == 8
                          : bmp->compression == RLE4 ? bmp->depth == 4
                                                     : bmp->compression == PLAIN;
    if (!is_known)
        return FAIL_AT(bmp->sink->pool->error, NOWHERE, "this BMP has an unusual compression; %s",
                       conversion_for(bmp->sink));
    return (bmp->depth <= 32 && (count_bits(bmp->depth) == 1 || bmp->depth == 24)) ||
           damaged(bmp, "its header has an unknown depth");
}

/* `tables` is all that lies between the file header and the pixels. */
static bool take_colors(struct bmp *bmp, struct bytes tables, struct bytes header) {
    if (bmp->depth > 8) {
        /* The masks are at the same place, whether they are part of the header or follow it. */
        const bool has_alpha = header.size >= INFO_HEADER_BYTES + 16 || bmp->compression == ALPHA_BIT_FIELDS;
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

/* Sets a pixel of the row from the nth index in `bytes`. One past the end of the row is padding. */
static bool set_indexed(const struct bmp *bmp, uint64_t x, const uint8_t *bytes, size_t n) {
    const uint32_t index = index_at(bytes, n, bmp->depth);
    if (x >= bmp->width)
        return true;
    bmp->row[x] = bmp->palette[index];
    return index < bmp->palette_size || damaged(bmp, "a pixel is not in its palette");
}

static void set_row_by_masks(const struct bmp *bmp, const uint8_t *bytes) {
    /* A channel's bits, left where they are and multiplied by its scale, run from 0 to 255. */
    double scales[CHANNELS];
    for (size_t i = 0; i < CHANNELS; i++)
        scales[i] = bmp->masks[i] ? 255.0 / bmp->masks[i] : 0;
    for (size_t x = 0; x < bmp->width; x++) {
        const uint32_t value = load_number(bytes + x * (bmp->depth / 8), bmp->depth / 8, false);
        uint8_t levels[CHANNELS];
        for (size_t i = 0; i < CHANNELS; i++)
            levels[i] = (uint8_t)(int)((value & bmp->masks[i]) * scales[i] +
                                       0.5); /* NOLINT(bugprone-incorrect-roundings): never negative */
        bmp->row[x] =
            (struct pixel){levels[RED], levels[GREEN], levels[BLUE], bmp->masks[ALPHA] ? levels[ALPHA] : 255};
    }
}

static uint64_t row_bytes(const struct bmp *bmp) {
    return ((uint64_t)bmp->width * bmp->depth + 31) / 32 * 4;
}

/* Many writers declare an alpha channel and leave it all zero, which viewers take for none. */
static bool uses_alpha(const struct bmp *bmp) {
    for (uint32_t row = 0; bmp->masks[ALPHA] && row < bmp->height; row++)
        for (size_t x = 0; x < bmp->width; x++)
            if (load_number(bmp->data.at + row * row_bytes(bmp) + x * (bmp->depth / 8), bmp->depth / 8,
                            false) &
                bmp->masks[ALPHA])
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

/* Puts rows until `row` is `end`. Pixels that the runs skip have the first colour of the palette. */
static void finish_rows(const struct bmp *bmp, uint32_t *row, uint32_t end) {
    for (; *row < MIN(end, bmp->height); ++*row) {
        put_row(bmp, *row);
        for (uint32_t x = 0; x < bmp->width; x++)
            bmp->row[x] = bmp->palette[0];
    }
}

/* The data is pairs of a count and a byte to repeat. A count of 0 makes the byte a command. */
static bool take_runs(struct bmp *bmp) {
    enum { END_OF_ROW, END_OF_PICTURE, SKIP };
    for (uint32_t x = 0; x < bmp->width; x++)
        bmp->row[x] = bmp->palette[0];
    uint64_t x = 0;
    for (uint32_t row = 0; row < bmp->height;) {
        const uint8_t *pair = bytes_take(&bmp->data, 2);
        if (!pair)
            return damaged(bmp, "the file is cut short");
        const bool is_literal = !pair[0] && pair[1] > SKIP;
        const bool is_skip = !pair[0] && pair[1] == SKIP;
        const size_t count = is_literal ? pair[1] : pair[0];
        const uint8_t *more = bytes_take(&bmp->data, is_literal ? (count * bmp->depth + 15) / 16 * 2
                                                     : is_skip  ? 2
                                                                : 0);
        if (!more)
            return damaged(bmp, "the file is cut short");
        for (size_t i = 0; i < count; i++)
            if (!(is_literal ? set_indexed(bmp, x + i, more, i)
                             : set_indexed(bmp, x + i, pair + 1, i % (8 / bmp->depth))))
                return false;
        x = count ? x + count : is_skip ? x + more[0] : 0;
        if (!count)
            finish_rows(bmp, &row, is_skip ? row + more[1] : pair[1] == END_OF_ROW ? row + 1 : bmp->height);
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

/* The zeros are the high bytes of the size of its header, which no text has. */
static bool is_bmp(const struct source *source) {
    return source_begins(source, "BM") && source_size(source) >= FILE_HEADER_BYTES + 4 &&
           memcmp(source_bytes(source) + FILE_HEADER_BYTES + 1, "\0\0\0", 3) == 0;
}

const struct decoder bmp_decoder = {.recognise = is_bmp, .decode = decode_bmp, .needs_whole_file = true};
