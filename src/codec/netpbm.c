/* Decodes PBM, PGM and PPM pictures. A file is a type, a width, a height and (except in a PBM) the greatest
 * value of a sample, followed by the samples. Those are decimal numbers in the plain types, P1 to P3, and
 * binary in the raw types, P4 to P6. */
#include "base/limits.h"
#include "base/text.h"
#include "codec/decoder.h"

enum { END = -1, MOST_MAXVAL = 65535 };
enum netpbm_kind { BITS, GREYS, COLORS };

/* After a failure every function returns at once with a dummy value, so only the outer loops test for it. */
struct netpbm {
    struct source *source;
    const struct pixel_sink *sink;
    bool failed, raw;
    enum netpbm_kind kind;
    uint32_t maxval;
};

static bool is_space(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* A text maze may begin with P1 too, so a number or a comment must follow. */
static bool is_netpbm(const struct source *source) {
    const char *text = source_bytes(source);
    const size_t size = source_size(source);
    if (size < 4 || text[0] != 'P' || text[1] < '1' || text[1] > '6' || !is_space(text[2]))
        return false;
    size_t i = 2;
    while (i < size && is_space(text[i]))
        i++;
    return i < size && (text[i] == '#' || is_digit((uint8_t)text[i]));
}

static void refuse(struct netpbm *pnm, const char *cause) {
    if (!pnm->failed)
        report_damage(pnm->sink, "PBM, PGM or PPM", cause);
    pnm->failed = true;
}

static inline int take_byte(struct netpbm *pnm) {
    struct source *source = pnm->source;
    if (!pnm->failed)
        pnm->failed = !source_want(source, 1);
    if (pnm->failed || !source_size(source))
        return END;
    return (uint8_t)source->buffer.items[source->taken++];
}

static inline uint32_t take_raw_byte(struct netpbm *pnm) {
    const int byte = take_byte(pnm);
    if (byte == END)
        refuse(pnm, "the file is cut short");
    return (uint32_t)MAX(byte, 0);
}

/* Skips white space and comments, and takes a number along with the white space character that ends it. The
 * pixels of a plain PBM need nothing between them, so `one_digit` stops it after the first digit. */
static uint32_t take_decimal(struct netpbm *pnm, bool one_digit) {
    uint64_t value = 0;
    bool any = false;
    bool in_comment = false;
    for (size_t taken = 0; taken < MOST_LINE_BYTES; taken++) {
        const int c = take_byte(pnm);
        in_comment = c != END && (c == '#' || (in_comment && c != '\n' && c != '\r'));
        if (in_comment || (is_space(c) && !any))
            continue;
        if (any && (c == END || is_space(c)))
            return (uint32_t)value;
        if (!is_digit((uint32_t)c)) {
            refuse(pnm, c == END ? "the file is cut short" : "a number is expected");
            return 0;
        }
        value = MIN(value * 10 + (uint32_t)(c - '0'), UINT32_MAX);
        any = true;
        if (one_digit)
            return (uint32_t)value;
    }
    refuse(pnm, "a number is expected");
    return 0;
}

/* Takes one sample, scaled to run from 0 to 255. */
static inline uint8_t take_sample(struct netpbm *pnm) {
    uint32_t value = pnm->raw ? take_raw_byte(pnm) : take_decimal(pnm, pnm->kind == BITS);
    if (pnm->raw && pnm->maxval > 255)
        value = value << 8 | take_raw_byte(pnm);
    assert(pnm->maxval > 0);
    if (value > pnm->maxval)
        refuse(pnm, "a value is above the stated maximum");
    return (uint8_t)(pnm->maxval == 255 ? value : (255 * value + pnm->maxval / 2) / pnm->maxval);
}

static inline struct pixel take_pixel(struct netpbm *pnm) {
    const uint8_t first = take_sample(pnm) ^ (pnm->kind == BITS ? 255 : 0); /* in a PBM, 1 is black */
    struct pixel pixel = {first, first, first, 255};
    if (pnm->kind == COLORS) {
        pixel.green = take_sample(pnm);
        pixel.blue = take_sample(pnm);
    }
    return pixel;
}

static void take_run(struct netpbm *pnm, struct pixel_run *run) {
    struct source *source = pnm->source;
    const uint32_t count = run->count;
    /* Robots' maps are large raw PGMs with one byte a pixel. Such a byte needs no check and no scaling. */
    if (pnm->raw && pnm->kind == GREYS && pnm->maxval == 255 && source_size(source) >= count) {
        const uint8_t *greys = (const uint8_t *)source_bytes(source);
        for (uint32_t i = 0; i < count; i++)
            run->pixels[i] = (struct pixel){greys[i], greys[i], greys[i], 255};
        source->taken += count;
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        run->pixels[i] = take_pixel(pnm);
}

/* A raw PBM has a bit a pixel, and each row begins a new byte. */
static bool take_packed_rows(struct netpbm *pnm, uint32_t width, uint32_t height) {
    static const struct pixel white_and_black[] = {{255, 255, 255, 255}, {0, 0, 0, 255}};
    struct source *source = pnm->source;
    const size_t size = ((size_t)width + 7) / 8;
    struct indexed_row row = {
        .step = 1, .count = width, .depth = 1, .palette = white_and_black, .palette_size = 2};
    for (; row.y < height; row.y++) {
        if (!source_want(source, size))
            return false;
        if (source_size(source) < size) {
            refuse(pnm, "the file is cut short");
            return false;
        }
        row.bytes = (const uint8_t *)source_bytes(source);
        sink_put_indexed(pnm->sink, &row); /* this cannot fail, as both bits have a colour */
        source->taken += size;
    }
    return true;
}

/* Takes the next row if it is all there, and is black and white. */
static bool take_bilevel_row(struct netpbm *pnm, const struct bilevel *bilevel, uint32_t y, uint32_t width) {
    struct source *source = pnm->source;
    const size_t size = (size_t)width * (pnm->kind == COLORS ? 3 : 1);
    pnm->failed = !source_want(source, size);
    const struct indexed_row row = {
        .y = y, .step = 1, .count = width, .bytes = (const uint8_t *)source_bytes(source)};
    if (pnm->failed || source_size(source) < size || !bilevel_put(bilevel, &row))
        return false;
    source->taken += size;
    return true;
}

static bool decode_netpbm(struct source *source, const struct pixel_sink *sink) {
    const int type = source_bytes(source)[1] - '1';
    struct netpbm pnm = {
        .source = source, .sink = sink, .raw = type >= 3, .kind = (enum netpbm_kind)(type % 3)};
    source->taken += 2;
    const uint32_t width = take_decimal(&pnm, false);
    const uint32_t height = take_decimal(&pnm, false);
    pnm.maxval = pnm.kind == BITS ? 1 : take_decimal(&pnm, false);
    if (pnm.maxval == 0 || pnm.maxval > MOST_MAXVAL)
        refuse(&pnm, "the maximum value must be 1 to 65535");
    if (pnm.failed || !sink->begin(sink->context, width, height))
        return false;
    if (pnm.raw && pnm.kind == BITS)
        return take_packed_rows(&pnm, width, height);
    const bool has_byte_samples = pnm.raw && pnm.maxval == 255;
    const struct bilevel *bilevel =
        has_byte_samples ? bilevel_of_samples(sink, width, pnm.kind == COLORS ? 3 : 1, 0) : NULL;
    if (has_byte_samples && !bilevel)
        return false;
    struct pixel_run run = {.step = 1};
    for (; run.y < height && !pnm.failed; run.y++) {
        if (bilevel && take_bilevel_row(&pnm, bilevel, run.y, width))
            continue;
        for (run.x = 0; run.x < width && !pnm.failed; run.x += run.count) {
            run.count = MIN(width - run.x, RUN_PIXELS);
            take_run(&pnm, &run);
            sink->put(sink->context, &run);
        }
    }
    return !pnm.failed;
}

const struct decoder netpbm_decoder = {.recognise = is_netpbm, .decode = decode_netpbm};
