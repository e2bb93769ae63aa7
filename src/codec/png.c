/* Decodes a PNG as it is read, so that memory grows only with the width of a row. The chunks supply the
 * compressed data in pieces, the inflater turns that into filtered rows, and each row is unfiltered and
 * passed to the sink. Every checksum is verified.
 *
 * The first half of the file turns inflated bytes into pixels, and the second half reads the chunks. */
#include "codec/png.h"

#include "base/limits.h"
#include "base/text.h"
#include "codec/compress.h"
#include "codec/decoder.h"

struct png_rows {
    const struct pixel_sink *sink;

    /* What the chunks before the pixels have stated. */
    uint32_t width, height;
    unsigned depth, channels;
    enum png_color color;
    bool interlaced;
    struct pixel palette[256];
    unsigned palette_size;
    bool has_transparent_color;
    uint32_t transparent_color[3];

    /* How far the rows have got. */
    unsigned pass;
    uint32_t y, pixels;      /* the row being filled, and how many pixels it has */
    uint8_t *row, *above;    /* unfiltered, with the margins that png_unfilter needs */
    uint8_t *gathered;       /* a row that came in pieces, still filtered */
    struct bilevel *bilevel; /* NULL if rows are bits already, or a colour is transparent */
    size_t size, filled;     /* the bytes that the row needs and that it has, with its leading filter byte */
    bool done;
};

static bool damaged(const struct pixel_sink *sink, const char *cause) {
    return report_damage(sink, "PNG", cause);
}

/* From inflated bytes to pixels. */

/* The seven passes of Adam7 interlacing, and then the one pass of a picture that is not interlaced. Each has
 * a first pixel, and a step across and down. */
enum { ONLY_PASS = 7 };
static const struct png_pass {
    uint32_t x, y, dx, dy;
} passes[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
              {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}, {0, 0, 1, 1}};

static size_t bytes_for(const struct png_rows *rows, uint32_t pixels) {
    return ((size_t)pixels * rows->channels * rows->depth + 7) / 8;
}

/* Begins the first pass from `pass` on that has any pixels, or sets `done` if there is none. */
static void begin_pass(struct png_rows *rows, unsigned pass) {
    while (pass < ONLY_PASS && (passes[pass].x >= rows->width || passes[pass].y >= rows->height))
        pass++;
    rows->done = pass >= ONLY_PASS + (unsigned)!rows->interlaced;
    if (rows->done)
        return;
    rows->pass = pass;
    rows->y = passes[pass].y;
    rows->pixels = (rows->width - passes[pass].x + passes[pass].dx - 1) / passes[pass].dx;
    rows->size = 1 + bytes_for(rows, rows->pixels);
}

/* Grey has one channel and RGB three, so an even number includes alpha. */
static inline bool has_alpha(size_t channels) {
    return channels % 2 == 0;
}

static bool has_indexes(const struct png_rows *rows) {
    return rows->channels == 1 && rows->depth <= 8;
}

static bool begin_bilevel(struct png_rows *rows) {
    const unsigned sample_bytes = rows->depth / 8;
    if (rows->depth == 1 || rows->has_transparent_color)
        return true;
    rows->bilevel =
        rows->color == PNG_INDEXED || rows->depth < 8
            ? bilevel_of_palette(rows->sink, rows->width, rows->depth, rows->palette, rows->palette_size)
            : bilevel_of_samples(rows->sink, rows->width, rows->channels * sample_bytes,
                                 has_alpha(rows->channels) ? sample_bytes : 0);
    return rows->bilevel != NULL;
}

/* Grey of up to 8 bits is given a palette, so that it is unpacked just as indexed colour is. */
static void make_grey_palette(struct png_rows *rows) {
    rows->palette_size = 1U << rows->depth;
    for (unsigned value = 0; value < rows->palette_size; value++) {
        const uint8_t grey = (uint8_t)(value * 255 / (rows->palette_size - 1));
        const bool is_transparent = rows->has_transparent_color && value == rows->transparent_color[0];
        rows->palette[value] = (struct pixel){grey, grey, grey, is_transparent ? 0 : 255};
    }
}

/* Call this once the header and the palette have been read. */
static bool png_rows_begin(struct png_rows *rows) {
    const size_t size = FILTER_MARGIN + bytes_for(rows, rows->width) + FILTER_MARGIN;
    uint8_t *memory = pool_zeroed(rows->sink->pool, 3, size);
    if (!memory)
        return false;
    rows->row = memory + FILTER_MARGIN;
    rows->above = rows->row + size;
    rows->gathered = memory + 2 * size;
    if (rows->color == PNG_GREY && rows->depth <= 8)
        make_grey_palette(rows);
    begin_pass(rows, rows->interlaced ? 0 : ONLY_PASS);
    return begin_bilevel(rows);
}

/* Fills a run from samples of 1 or 2 bytes, keeping only the high byte of each. */
SPECIALISED void unpack_as(const uint8_t *at, size_t channels, size_t sample, struct pixel_run *run) {
    const size_t next = channels >= 3 ? sample : 0;
    const size_t size = sample * channels;
    for (size_t i = 0, count = run->count; i < count; i++, at += size)
        run->pixels[i] =
            (struct pixel){at[0], at[next], at[2 * next], has_alpha(channels) ? at[size - sample] : 255};
}

/* Both bytes of a 16-bit sample decide whether it is the transparent colour. */
static void clear_transparent(const struct png_rows *rows, const uint8_t *at, struct pixel_run *run) {
    const size_t sample = rows->depth / 8;
    for (size_t i = 0; i < run->count; i++) {
        bool is_transparent = true;
        for (size_t channel = 0; channel < rows->channels; channel++, at += sample)
            is_transparent &=
                rows->transparent_color[channel] == (sample == 1 ? at[0] : load_big_endian(at, 2));
        run->pixels[i].alpha = is_transparent ? 0 : 255;
    }
}

static void unpack(const struct png_rows *rows, uint32_t first, struct pixel_run *run) {
    const uint8_t *at = rows->row + bytes_for(rows, first);
    if (rows->depth == 8 && rows->color == PNG_RGB_ALPHA)
        unpack_as(at, 4, 1, run);
    else if (rows->depth == 8 && rows->color == PNG_RGB)
        unpack_as(at, 3, 1, run);
    else
        unpack_as(at, rows->channels, rows->depth / 8, run);
    if (rows->has_transparent_color)
        clear_transparent(rows, at, run);
}

static bool put_row(const struct png_rows *rows) {
    const struct png_pass *pass = &passes[rows->pass];
    const struct indexed_row row = {.x = pass->x,
                                    .y = rows->y,
                                    .step = pass->dx,
                                    .count = rows->pixels,
                                    .depth = rows->depth,
                                    .bytes = rows->row,
                                    .palette = rows->palette,
                                    .palette_size = rows->palette_size};
    if (rows->bilevel && bilevel_put(rows->bilevel, &row))
        return true;
    if (has_indexes(rows))
        return sink_put_indexed(rows->sink, &row) || damaged(rows->sink, "a pixel is not in the palette");
    struct pixel_run run = {.y = rows->y, .step = pass->dx};
    for (uint32_t first = 0; first < rows->pixels; first += run.count) {
        run.x = pass->x + first * pass->dx;
        run.count = MIN(rows->pixels - first, RUN_PIXELS);
        unpack(rows, first, &run);
        rows->sink->put(rows->sink->context, &run);
    }
    return true;
}

/* Unfilters a row, puts its pixels, and moves to the next. The first byte of a filtered row names
 * its filter. */
static bool finish_row(struct png_rows *rows, const uint8_t *filtered) {
    if (filtered[0] > FILTER_PAETH)
        return damaged(rows->sink, "a row has an unknown filter");
    png_unfilter((enum png_filter)filtered[0], &(struct filtered_row){filtered + 1, rows->above, rows->row,
                                                                      rows->size - 1, bytes_for(rows, 1)});
    if (!put_row(rows))
        return false;
    uint8_t *const finished = rows->row;
    rows->row = rows->above;
    rows->above = finished;
    rows->filled = 0;
    rows->y += passes[rows->pass].dy;
    if (rows->y >= rows->height) {
        begin_pass(rows, rows->pass + 1);
        memset(rows->above, 0, rows->size);
    }
    return true;
}

/* Takes the next inflated bytes, and puts the pixels of each row that they complete. */
static bool png_rows_take(struct png_rows *rows, const uint8_t *bytes, size_t size) {
    for (size_t part = 0; size; bytes += part, size -= part) {
        if (rows->done)
            return damaged(rows->sink, "it holds more data than its size allows");
        assert(rows->filled < rows->size);
        part = MIN(size, rows->size - rows->filled);
        /* A row that arrives whole, with a margin after it, is unfiltered where it lies. */
        const bool is_at_hand = rows->filled == 0 && size >= rows->size + FILTER_MARGIN;
        if (!is_at_hand)
            memcpy(rows->gathered + rows->filled, bytes, part);
        rows->filled += part;
        if (rows->filled == rows->size && !finish_row(rows, is_at_hand ? bytes : rows->gathered))
            return false;
    }
    return true;
}

/* The chunks. Each is a length, a type of four letters, the data, and a checksum. */

struct png_decoding {
    struct source *source;
    const struct pixel_sink *sink;
    struct crc_table crc_table;
    char type[5];           /* of the chunk being read */
    uint32_t left, crc;     /* how much of its data is still to come, and the checksum so far */
    uint64_t bytes_allowed; /* how much more may be read, so that an endless stream of chunks is refused */
    bool failed;            /* a chunk was bad while the inflater was asking for input */
    struct png_rows rows;
    struct inflater inflater;
};

/* Only the first half of the signature is tested, so that damage to the rest gets its own message. */
static bool is_png(const struct source *source) {
    return source_begins(source, "\x89PNG");
}

static bool is_chunk(const struct png_decoding *png, const char *type) {
    return strcmp(png->type, type) == 0;
}

/* Consumes bytes and adds them to the checksum. They stay valid until the next call. Returns NULL
 * on failure. */
static const uint8_t *take_bytes(struct png_decoding *png, size_t size) {
    struct source *source = png->source;
    if (!source_want(source, size))
        return NULL;
    if (source_size(source) < size) {
        damaged(png->sink, "the file is cut short");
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

/* Takes the next piece of the chunk's data, and stores its size. A header or a valid palette is
 * always one piece. */
static const uint8_t *take_data(struct png_decoding *png, size_t *size) {
    enum { PIECE = 16384 };
    *size = MIN(png->left, PIECE);
    png->left -= (uint32_t)*size;
    return take_bytes(png, *size);
}

static bool open_chunk(struct png_decoding *png) {
    const uint8_t *head = take_bytes(png, 8);
    if (!head)
        return false;
    png->left = load_big_endian(head, 4);
    png->crc = crc_extend(&png->crc_table, CRC_OF_NOTHING, head + 4, 4);
    memcpy(png->type, head + 4, 4);
    for (size_t i = 0; i < 4; i++)
        if (!is_letter((uint8_t)png->type[i]))
            return damaged(png->sink, "a chunk has no proper name");
    return true;
}

/* Skips the rest of the chunk, and verifies its checksum. */
static bool close_chunk(struct png_decoding *png) {
    for (size_t size = 0; png->left;)
        if (!take_data(png, &size))
            return false;
    const uint32_t crc = png->crc;
    const uint8_t *stated = take_bytes(png, 4);
    return stated && (load_big_endian(stated, 4) == crc ||
                      FAIL_AT(png->sink->pool->error, NOWHERE,
                              "damaged PNG: the checksum of its %s chunk is wrong", png->type));
}

/* An eXIf chunk may stand before or after the pixels. Some programs put the orientation at the end of it, so
 * the chunk is taken in one piece, up to the most that a JPEG's segment could hold. */
static bool take_exif(struct png_decoding *png) {
    const size_t size = MIN(png->left, UINT16_MAX);
    const uint8_t *data = take_bytes(png, size);
    png->left -= (uint32_t)size;
    if (data)
        exif_report_orientation(png->sink, (struct bytes){data, size});
    return data != NULL;
}

static bool next_chunk(struct png_decoding *png) {
    return (!is_chunk(png, "eXIf") || take_exif(png)) && close_chunk(png) && open_chunk(png);
}

static bool take_header(struct png_decoding *png) {
    enum { HEADER_BYTES = 13 };
    enum { MOST_BYTES_A_PIXEL = 32 }; /* four times the largest pixel, to allow for poor compression */
    /* Every depth is a power of two, so those that a colour type allows can be joined into one mask. */
    static const struct {
        unsigned channels, depths;
    } colors[] = {[PNG_GREY] = {1, 1 | 2 | 4 | 8 | 16},
                  [PNG_RGB] = {3, 8 | 16},
                  [PNG_INDEXED] = {1, 1 | 2 | 4 | 8},
                  [PNG_GREY_ALPHA] = {2, 8 | 16},
                  [PNG_RGB_ALPHA] = {4, 8 | 16}};
    if (!is_chunk(png, "IHDR") || png->left != HEADER_BYTES)
        return damaged(png->sink, "it has no header");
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
                              .width = load_big_endian(header, 4),
                              .height = load_big_endian(header + 4, 4),
                              .depth = header[8],
                              .color = (enum png_color)header[9],
                              .interlaced = header[12]};
    const bool is_known_format = header[9] < COUNT_OF(colors) && count_bits(rows->depth) == 1 &&
                                 (colors[header[9]].depths & rows->depth);
    /* There is only one method of compression and one of filtering, and two of interlacing. */
    const bool are_known_methods = header[10] == 0 && header[11] == 0 && header[12] <= 1;
    if (!is_known_format || !are_known_methods)
        return damaged(png->sink, "its header has an unknown depth, colour type or method");
    rows->channels = colors[rows->color].channels;
    png->bytes_allowed += (uint64_t)rows->width * rows->height * MOST_BYTES_A_PIXEL;
    return png->sink->begin(png->sink->context, rows->width, rows->height);
}

/* Takes a PLTE chunk, which is the palette, or a tRNS chunk, which either gives each entry of the palette an
 * alpha or names one colour that is transparent. */
static bool take_colors(struct png_decoding *png) {
    struct png_rows *rows = &png->rows;
    size_t size = 0;
    const uint8_t *data = take_data(png, &size);
    if (!data)
        return false;
    if (is_chunk(png, "PLTE")) {
        if (size % 3 || size > 3 * COUNT_OF(rows->palette))
            return damaged(png->sink, "its palette has the wrong size");
        rows->palette_size = (unsigned)(size / 3);
        for (size_t i = 0; i < size / 3; i++)
            rows->palette[i] = (struct pixel){data[3 * i], data[3 * i + 1], data[3 * i + 2], 255};
        return true;
    }
    rows->has_transparent_color =
        rows->color != PNG_INDEXED && !has_alpha(rows->channels) && size == 2 * rows->channels;
    for (size_t i = 0; rows->has_transparent_color && i < rows->channels; i++)
        rows->transparent_color[i] = load_big_endian(data + 2 * i, 2);
    for (size_t i = 0; rows->color == PNG_INDEXED && i < MIN(size, rows->palette_size); i++)
        rows->palette[i].alpha = data[i];
    return true;
}

/* The inflater's input. The compressed data may be split anywhere, among any number of IDAT chunks. */
static size_t more_compressed(void *context, const uint8_t **bytes) {
    struct png_decoding *png = context;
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
    struct png_decoding *png = context;
    return !png->failed && png_rows_take(&png->rows, bytes, size);
}

static bool take_pixels(struct png_decoding *png) {
    if (!png_rows_begin(&png->rows))
        return false;
    png->inflater.more = more_compressed;
    png->inflater.sink = take_inflated;
    png->inflater.context = png;
    const enum inflation result = inflate_all(&png->inflater);
    if (png->failed || result == INFLATE_STOPPED)
        return false;
    return (result == INFLATED && png->rows.done) ||
           damaged(png->sink, result == INFLATE_CORRUPT        ? "its data does not decompress"
                              : result == INFLATE_BAD_CHECKSUM ? "the checksum of its data is wrong"
                                                               : "its data is cut short");
}

static bool decode_png(struct source *source, const struct pixel_sink *sink) {
    if (!source_begins(source, PNG_SIGNATURE))
        return damaged(sink, "its signature is wrong, as if it had been copied as text");
    struct png_decoding *png = pool_zeroed(sink->pool, 1, sizeof *png);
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
            return damaged(sink, "it has no pixel data");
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
