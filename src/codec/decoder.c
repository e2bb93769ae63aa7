/* What the picture decoders share: the ways of passing a row of pixels to the sink, and the reading
 * of EXIF data. */
#include "codec/decoder.h"

/* Rows of pixels, and rows of indexes into a palette. */

void sink_put_row(const struct pixel_sink *sink, uint32_t y, const struct pixel *pixels, uint32_t width) {
    struct pixel_run run;
    run.y = y;
    run.step = 1;
    for (run.x = 0; run.x < width; run.x += run.count) {
        run.count = MIN(width - run.x, RUN_PIXELS);
        memcpy(run.pixels, pixels + run.x, run.count * sizeof *pixels);
        sink->put(sink->context, &run);
    }
}

/* Fills a run from the row, beginning at index number `first`. Returns false if an index is not in the
 * palette. A constant depth lets the compiler simplify the shifts. */
SPECIALISED bool look_up(const struct indexed_row *row, size_t first, unsigned depth, struct pixel_run *run) {
    const uint8_t *bytes = row->bytes + first * depth / 8;
    const struct pixel *palette = row->palette;
    const unsigned palette_size = row->palette_size;
    for (size_t i = 0, count = run->count; i < count; i++) {
        const unsigned index = index_at(bytes, i, depth);
        if (index >= palette_size)
            return false;
        run->pixels[i] = palette[index];
    }
    return true;
}

bool sink_put_indexed(const struct pixel_sink *sink, const struct indexed_row *row) {
    assert(count_bits(row->depth) == 1 && row->depth <= 8 && (row->step > 1 || row->x == 0));
    if (row->depth == 1 && row->palette_size >= 2 && sink->put_bits && sink->put_bits(sink->context, row))
        return true;
    struct pixel_run run;
    run.y = row->y;
    run.step = row->step;
    for (uint32_t first = 0; first < row->count; first += run.count) {
        run.x = row->x + first * row->step;
        run.count = MIN(row->count - first, RUN_PIXELS);
        const bool is_in_palette = row->depth == 8   ? look_up(row, first, 8, &run)
                                   : row->depth == 1 ? look_up(row, first, 1, &run)
                                                     : look_up(row, first, row->depth, &run);
        if (!is_in_palette)
            return false;
        sink->put(sink->context, &run);
    }
    return true;
}

/* Black and white rows. These are packed in groups of eight pixels, each of which becomes one byte of bits. A
 * group conveniently takes as many 64-bit words as one pixel takes bytes. */

enum { MOST_PIXEL_BYTES = 8 };
enum { OTHER_COLOR = 1 << 8 }; /* too large for a byte of bits, as is any sum that includes it */

struct bilevel {
    const struct pixel_sink *sink;
    uint8_t *bits; /* the packed row, in which white is 1 */

    unsigned depth;        /* the bits in an index, or 0 if the pixels are samples */
    uint16_t of_byte[256]; /* for each byte of indexes, its pixels as bits, or OTHER_COLOR */
    uint8_t filler;        /* a byte whose indexes are all black or white, if there is one */

    /* The rest is for samples. Masking a group with `picks` keeps one bit of each pixel, each at a different
     * place in its byte. `patterns` holds, for each byte of bits, the group that packs to that byte. */
    size_t pixel_bytes;
    uint64_t picks[MOST_PIXEL_BYTES];
    uint64_t *patterns;
};

static const struct pixel black_and_white[] = {{0, 0, 0, 255}, {255, 255, 255, 255}};

static struct bilevel *new_bilevel(const struct pixel_sink *sink, uint32_t width) {
    struct bilevel *bilevel = pool_zeroed(sink->pool, 1, sizeof *bilevel);
    if (!bilevel)
        return NULL;
    bilevel->sink = sink;
    bilevel->bits = pool_zeroed(sink->pool, width / 8 + 1, 1);
    return bilevel->bits ? bilevel : NULL;
}

static unsigned bit_of_color(struct pixel color) {
    for (unsigned bit = 0; bit < COUNT_OF(black_and_white); bit++)
        if (memcmp(&color, &black_and_white[bit], sizeof color) == 0)
            return bit;
    return OTHER_COLOR;
}

struct bilevel *bilevel_of_palette(const struct pixel_sink *sink, uint32_t width, unsigned depth,
                                   const struct pixel *palette, unsigned palette_size) {
    assert(depth == 2 || depth == 4 || depth == 8);
    struct bilevel *bilevel = new_bilevel(sink, width);
    if (!bilevel)
        return NULL;
    bilevel->depth = depth;
    for (unsigned value = 0; value < COUNT_OF(bilevel->of_byte); value++) {
        const uint8_t byte = (uint8_t)value;
        unsigned bits = 0;
        for (size_t i = 0; i < 8 / depth && bits < OTHER_COLOR; i++) {
            const unsigned index = index_at(&byte, i, depth);
            bits = bits << 1 | (index < palette_size ? bit_of_color(palette[index]) : OTHER_COLOR);
        }
        bilevel->of_byte[byte] = (uint16_t)MIN(bits, OTHER_COLOR);
        bilevel->filler = bits < OTHER_COLOR ? byte : bilevel->filler;
    }
    return bilevel;
}

struct bilevel *bilevel_of_samples(const struct pixel_sink *sink, uint32_t width, unsigned pixel_bytes,
                                   unsigned alpha_bytes) {
    assert(alpha_bytes < pixel_bytes && pixel_bytes <= MOST_PIXEL_BYTES);
    struct bilevel *bilevel = new_bilevel(sink, width);
    if (!bilevel)
        return NULL;
    bilevel->pixel_bytes = pixel_bytes;
    bilevel->patterns = pool_zeroed(sink->pool, 256 * pixel_bytes, sizeof *bilevel->patterns);
    if (!bilevel->patterns)
        return NULL;
    for (size_t byte = 0; byte < 8 * pixel_bytes; byte++) {
        const unsigned bit = 0x80U >> byte / pixel_bytes;
        const bool is_alpha = byte % pixel_bytes >= pixel_bytes - alpha_bytes;
        if (byte % pixel_bytes == 0)
            bilevel->picks[byte / 8] |= (uint64_t)bit << byte % 8 * 8;
        for (size_t bits = 0; bits < 256; bits++)
            if (is_alpha || bits & bit)
                bilevel->patterns[bits * pixel_bytes + byte / 8] |= (uint64_t)0xff << byte % 8 * 8;
    }
    return bilevel;
}

/* Both pack_indexes and pack_samples return false at the first group that has some other colour. */

SPECIALISED bool pack_indexes(const struct bilevel *bilevel, unsigned depth, const uint8_t *from,
                              size_t groups, uint8_t *to) {
    for (size_t group = 0; group < groups; group++, from += depth) {
        unsigned bits = 0;
        for (size_t i = 0; i < depth; i++)
            bits = (bits << 8 / depth) + bilevel->of_byte[from[i]];
        if (bits >= OTHER_COLOR)
            return false;
        to[group] = (uint8_t)bits;
    }
    return true;
}

/* Guesses the colour of each pixel from one of its bits, and then checks the whole group against the pattern
 * for that guess. */
SPECIALISED bool pack_samples(const struct bilevel *bilevel, size_t words, const uint8_t *from, size_t groups,
                              uint8_t *to) {
    const uint64_t *patterns = bilevel->patterns;
    uint64_t picks[MOST_PIXEL_BYTES];
    memcpy(picks, bilevel->picks, sizeof picks);
    for (size_t group = 0; group < groups; group++, from += 8 * words) {
        uint64_t picked = 0;
        for (size_t i = 0; i < words; i++)
            picked |= load_word(from + 8 * i) & picks[i];
        const size_t bits = (size_t)(picked * EACH_BYTE >> 56); /* the sum of its bytes */
        uint64_t wrong = 0;
        for (size_t i = 0; i < words; i++)
            wrong |= load_word(from + 8 * i) ^ patterns[bits * words + i];
        if (wrong)
            return false;
        to[group] = (uint8_t)bits;
    }
    return true;
}

static bool pack(const struct bilevel *bilevel, const uint8_t *from, size_t groups, uint8_t *to) {
    if (bilevel->depth)
        return bilevel->depth == 8   ? pack_indexes(bilevel, 8, from, groups, to)
               : bilevel->depth == 4 ? pack_indexes(bilevel, 4, from, groups, to)
                                     : pack_indexes(bilevel, 2, from, groups, to);
    return bilevel->pixel_bytes == 1   ? pack_samples(bilevel, 1, from, groups, to)
           : bilevel->pixel_bytes == 3 ? pack_samples(bilevel, 3, from, groups, to)
           : bilevel->pixel_bytes == 4 ? pack_samples(bilevel, 4, from, groups, to)
                                       : pack_samples(bilevel, bilevel->pixel_bytes, from, groups, to);
}

/* Packs the fewer than eight pixels that end a row, by padding them to a whole group. */
static bool pack_last(const struct bilevel *bilevel, const uint8_t *from, size_t pixel_bits, size_t count,
                      uint8_t *to) {
    uint8_t group[8 * MOST_PIXEL_BYTES];
    const size_t whole = count * pixel_bits / 8;
    /* If the pixels end within a byte, these are the bits of that byte which follow them. */
    const unsigned spare = 0xffU >> count * pixel_bits % 8;
    memset(group, bilevel->depth ? bilevel->filler : 0xff, sizeof group);
    memcpy(group, from, whole);
    if (spare != 0xff)
        group[whole] = (uint8_t)((from[whole] & ~spare) | (group[whole] & spare));
    return pack(bilevel, group, 1, to);
}

bool bilevel_put(const struct bilevel *bilevel, const struct indexed_row *row) {
    const struct pixel_sink *sink = bilevel->sink;
    const size_t pixel_bits = bilevel->depth ? bilevel->depth : 8 * bilevel->pixel_bytes;
    const size_t groups = row->count / 8;
    const size_t rest = row->count % 8;
    if (!sink->put_bits || !pack(bilevel, row->bytes, groups, bilevel->bits))
        return false;
    if (rest &&
        !pack_last(bilevel, row->bytes + groups * pixel_bits, pixel_bits, rest, bilevel->bits + groups))
        return false;
    struct indexed_row packed = *row;
    packed.depth = 1;
    packed.bytes = bilevel->bits;
    packed.palette = black_and_white;
    packed.palette_size = COUNT_OF(black_and_white);
    return sink->put_bits(sink->context, &packed);
}

/* EXIF data. */

/* EXIF data is laid out as a TIFF file. Its header gives the byte order and the offset of the first
 * directory, which is a count followed by entries. One of those may hold the orientation, as a number from 1
 * to 8. */
void exif_report_orientation(const struct pixel_sink *sink, struct bytes data) {
    enum { HEADER_BYTES = 8, ENTRY_BYTES = 12, ORIENTATION_TAG = 0x112 };
    static const char name[] = "Exif\0";
    static const struct orientation orientations[] = {
        {false, false, false}, {false, true, false}, {false, true, true}, {false, false, true},
        {true, false, false},  {true, false, true},  {true, true, true},  {true, true, false}};
    if (data.size >= sizeof name && memcmp(data.at, name, strlen(name)) == 0)
        bytes_take(&data, sizeof name);
    if (!sink->orientation || data.size < HEADER_BYTES)
        return;
    uint32_t (*const load)(const uint8_t *, unsigned) =
        data.at[0] == 'M' ? load_big_endian : load_little_endian;
    const uint8_t *count = bytes_take(&data, load(data.at + 4, 4)) ? bytes_take(&data, 2) : NULL;
    for (uint32_t left = count ? load(count, 2) : 0; left; left--) {
        const uint8_t *entry = bytes_take(&data, ENTRY_BYTES);
        if (!entry)
            return;
        const uint32_t value = load(entry + 8, 2);
        if (load(entry, 2) == ORIENTATION_TAG && value >= 1 && value <= COUNT_OF(orientations))
            *sink->orientation = orientations[value - 1];
    }
}
