/* The chunks of a PNG. Every checksum is verified. Chunks are taken in pieces, so memory does not grow
 * with their size. */
#include "base/limits.h"
#include "base/text.h"
#include "codec/compress.h"
#include "codec/decoder.h"
#include "codec/png/rows.h"

struct png {
    struct source *source;
    const struct pixel_sink *sink;
    struct crc_table crc_table;
    char type[5];       /* of the chunk being read */
    uint32_t left, crc; /* the bytes of its data that are still to come, and the checksum of those before */
    uint64_t bytes_allowed; /* how much more may be read, so that an endless stream of chunks is refused */
    bool failed;            /* a chunk was bad while the inflater was asking for input */
    struct png_rows rows;
    struct inflater inflater;
};

/* Only the first half of the signature is tested, so that damage to the rest gets its own message. */
static bool is_png(const struct source *source) {
    return source_begins(source, "\x89PNG");
}

static bool is_chunk(const struct png *png, const char *type) {
    return strcmp(png->type, type) == 0;
}

/* Consumes bytes and adds them to the checksum. They last until the next call. Returns NULL on failure. */
static const uint8_t *take_bytes(struct png *png, size_t size) {
    struct source *source = png->source;
    if (!source_want(source, size))
        return NULL;
    if (source_size(source) < size) {
        (void)DAMAGED_PNG(png->sink, "the file is cut short");
        return NULL;
    }
    if (size > png->bytes_allowed) {
        message_set(png->sink->pool->error, MAZE_OVER_LIMIT, NOWHERE,
                    "the PNG is far larger than its pixels need");
        return NULL;
    }
    const uint8_t *bytes = (const uint8_t *)source_bytes(source);
    source->taken += size;
    png->bytes_allowed -= size;
    png->crc = crc_extend(&png->crc_table, png->crc, bytes, size);
    return bytes;
}

/* Takes the next piece of the chunk's data, and stores its size. A header or a valid palette is always one
 * piece. */
static const uint8_t *take_data(struct png *png, size_t *size) {
    enum { PIECE = 16384 };
    *size = MIN(png->left, PIECE);
    png->left -= (uint32_t)*size;
    return take_bytes(png, *size);
}

static bool open_chunk(struct png *png) {
    const uint8_t *head = take_bytes(png, 8);
    if (!head)
        return false;
    png->left = load_number(head, 4, true);
    png->crc = crc_extend(&png->crc_table, CRC_OF_NOTHING, head + 4, 4);
    memcpy(png->type, head + 4, 4);
    for (size_t i = 0; i < 4; i++)
        if (!is_letter((uint8_t)png->type[i]))
            return DAMAGED_PNG(png->sink, "a chunk has no proper name");
    return true;
}

/* Skips the rest of the chunk, and verifies its checksum. */
static bool close_chunk(struct png *png) {
    for (size_t size = 0; png->left;)
        if (!take_data(png, &size))
            return false;
    const uint32_t crc = png->crc;
    const uint8_t *stated = take_bytes(png, 4);
    return stated && (load_number(stated, 4, true) == crc ||
                      FAIL_AT(png->sink->pool->error, NOWHERE,
                              "damaged PNG: the checksum of its %s chunk is wrong", png->type));
}

/* An eXIf chunk may stand before or after the pixels. Some programs write the directory that has the
 * orientation last, so the chunk is taken whole, up to the size that it could have in a JPEG. */
static bool take_exif(struct png *png) {
    const size_t size = MIN(png->left, UINT16_MAX);
    const uint8_t *data = take_bytes(png, size);
    png->left -= (uint32_t)size;
    if (data)
        exif_report_orientation(png->sink, (struct bytes){data, size});
    return data != NULL;
}

static bool next_chunk(struct png *png) {
    return (!is_chunk(png, "eXIf") || take_exif(png)) && close_chunk(png) && open_chunk(png);
}

static bool take_header(struct png *png) {
    enum { HEADER_BYTES = 13, MOST_BYTES_A_PIXEL = 32 };
    /* Every depth is a power of two, so those that a colour type allows can be joined into one mask. */
    static const struct {
        unsigned channels, depths;
    } colors[] = {[PNG_GREY] = {1, 1 | 2 | 4 | 8 | 16},
                  [PNG_RGB] = {3, 8 | 16},
                  [PNG_INDEXED] = {1, 1 | 2 | 4 | 8},
                  [PNG_GREY_ALPHA] = {2, 8 | 16},
                  [PNG_RGB_ALPHA] = {4, 8 | 16}};
    if (!is_chunk(png, "IHDR") || png->left != HEADER_BYTES)
        return DAMAGED_PNG(png->sink, "it has no header");
    uint8_t header[HEADER_BYTES];
    size_t size = 0;
    const uint8_t *data = take_data(png, &size);
    if (!data)
        return false;
    memcpy(header, data, sizeof header);
    if (!next_chunk(png))
        return false;
    struct png_rows *rows = &png->rows;
    *rows = (struct png_rows){.sink = png->sink,
                              .width = load_number(header, 4, true),
                              .height = load_number(header + 4, 4, true),
                              .depth = header[8],
                              .color = (enum png_color)header[9],
                              .interlaced = header[12]};
    if (header[9] >= COUNT_OF(colors) || !(colors[header[9]].depths & rows->depth) ||
        count_bits(rows->depth) != 1 || header[10] || header[11] || header[12] > 1)
        return DAMAGED_PNG(png->sink, "its header has an unknown depth, colour type or method");
    rows->channels = colors[rows->color].channels;
    png->bytes_allowed += (uint64_t)rows->width * rows->height * MOST_BYTES_A_PIXEL;
    return png->sink->begin(png->sink->context, rows->width, rows->height);
}

/* Takes a PLTE chunk, which is the palette, or a tRNS chunk. That gives each entry of a palette an alpha,
 * or else names one colour that is transparent. */
static bool take_colors(struct png *png) {
    struct png_rows *rows = &png->rows;
    size_t size = 0;
    const uint8_t *data = take_data(png, &size);
    if (!data)
        return false;
    if (is_chunk(png, "PLTE")) {
        if (size % 3 || size > 3 * COUNT_OF(rows->palette))
            return DAMAGED_PNG(png->sink, "its palette has the wrong size");
        rows->palette_size = (unsigned)(size / 3);
        for (size_t i = 0; i < size / 3; i++)
            rows->palette[i] = (struct pixel){data[3 * i], data[3 * i + 1], data[3 * i + 2], 255};
        return true;
    }
    rows->has_transparent_color =
        rows->color != PNG_INDEXED && rows->channels % 2 && size == 2 * rows->channels;
    for (size_t i = 0; rows->has_transparent_color && i < rows->channels; i++)
        rows->transparent_color[i] = data[2 * i] * 256U + data[2 * i + 1];
    for (size_t i = 0; rows->color == PNG_INDEXED && i < MIN(size, rows->palette_size); i++)
        rows->palette[i].alpha = data[i];
    return true;
}

/* The inflater's input. The compressed data may be split anywhere, among any number of IDAT chunks. */
static size_t more_compressed(void *context, const uint8_t **bytes) {
    struct png *png = context;
    while (!png->failed && is_chunk(png, "IDAT") && png->left == 0)
        png->failed = !next_chunk(png);
    size_t size = 0;
    if (!png->failed && is_chunk(png, "IDAT")) {
        *bytes = take_data(png, &size);
        png->failed = *bytes == NULL;
    }
    return png->failed ? 0 : size;
}

static bool take_inflated(void *context, const void *bytes, size_t size) {
    struct png *png = context;
    return !png->failed && png_rows_take(&png->rows, bytes, size);
}

static bool take_pixels(struct png *png) {
    if (!png_rows_begin(&png->rows))
        return false;
    png->inflater.more = more_compressed;
    png->inflater.sink = take_inflated;
    png->inflater.context = png;
    const enum inflation result = inflate_all(&png->inflater);
    if (png->failed || result == INFLATE_STOPPED)
        return false;
    return (result == INFLATED && png->rows.done) ||
           DAMAGED_PNG(png->sink, result == INFLATE_CORRUPT        ? "its data does not decompress"
                                  : result == INFLATE_BAD_CHECKSUM ? "the checksum of its data is wrong"
                                                                   : "its data is cut short");
}

static bool decode_png(struct source *source, const struct pixel_sink *sink) {
    if (!source_begins(source, PNG_SIGNATURE))
        return DAMAGED_PNG(sink, "its signature is wrong, as if it had been copied as text");
    struct png *png = pool_zeroed(sink->pool, 1, sizeof *png);
    if (!png)
        return false;
    png->source = source;
    png->sink = sink;
    png->bytes_allowed = MOST_PICTURE_EXTRA_BYTES;
    crc_table_fill(&png->crc_table);
    if (!take_bytes(png, strlen(PNG_SIGNATURE)) || !open_chunk(png) || !take_header(png))
        return false;
    while (!is_chunk(png, "IDAT")) {
        const bool has_colors = is_chunk(png, "PLTE") || is_chunk(png, "tRNS");
        if (is_chunk(png, "IEND"))
            return DAMAGED_PNG(sink, "it has no pixel data");
        if (!has_colors && png->type[0] <= 'Z') /* a capital says that the chunk cannot be ignored */
            return FAIL_AT(sink->pool->error, NOWHERE, "the PNG depends on an unknown chunk, %s", png->type);
        if ((has_colors && !take_colors(png)) || !next_chunk(png))
            return false;
    }
    if (!take_pixels(png))
        return false;
    while (!is_chunk(png, "IEND"))
        if (!next_chunk(png))
            return false;
    return close_chunk(png);
}

const struct decoder png_decoder = {.recognise = is_png, .decode = decode_png};
