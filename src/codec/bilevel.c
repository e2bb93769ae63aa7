#include "codec/decoder.h"

enum { MOST_PIXEL_BYTES = 8, OTHER_COLOR = 1 << 8 };

/* Eight pixels make a byte of bits, and are as many words long as one is bytes. */
struct bilevel {
    const struct pixel_sink *sink;
    uint8_t *bits; /* of one row; white is 1 */

    unsigned depth;        /* of an index, or 0 if the pixels are samples */
    uint16_t of_byte[256]; /* the bits of its indexes, or OTHER_COLOR */
    uint8_t filler;        /* a byte whose indexes are all black or white, if there is one */

    size_t pixel_bytes;
    uint64_t picks[MOST_PIXEL_BYTES]; /* a different bit of the first byte of each of eight pixels */
    uint64_t *spellings;              /* for each byte of bits, the words of its eight pixels */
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
    bilevel->spellings = pool_zeroed(sink->pool, 256 * pixel_bytes, sizeof *bilevel->spellings);
    if (!bilevel->spellings)
        return NULL;
    for (size_t byte = 0; byte < 8 * pixel_bytes; byte++) {
        const unsigned bit = 0x80U >> byte / pixel_bytes;
        const bool is_alpha = byte % pixel_bytes >= pixel_bytes - alpha_bytes;
        if (byte % pixel_bytes == 0)
            bilevel->picks[byte / 8] |= (uint64_t)bit << byte % 8 * 8;
        for (size_t bits = 0; bits < 256; bits++)
            if (is_alpha || bits & bit)
                bilevel->spellings[bits * pixel_bytes + byte / 8] |= (uint64_t)0xff << byte % 8 * 8;
    }
    return bilevel;
}

/* These two pack groups of eight pixels, and return false at the first that has another colour. */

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

/* It guesses each pixel from one bit, and then checks that the guess is spelled as the pixels are. */
SPECIALISED bool pack_samples(const struct bilevel *bilevel, size_t words, const uint8_t *from, size_t groups,
                              uint8_t *to) {
    const uint64_t *spellings = bilevel->spellings;
    uint64_t picks[MOST_PIXEL_BYTES];
    memcpy(picks, bilevel->picks, sizeof picks);
    for (size_t group = 0; group < groups; group++, from += 8 * words) {
        uint64_t picked = 0;
        for (size_t i = 0; i < words; i++)
            picked |= load_word(from + 8 * i) & picks[i];
        const size_t bits = (size_t)(picked * 0x0101010101010101U >> 56); /* the sum of its bytes */
        uint64_t wrong = 0;
        for (size_t i = 0; i < words; i++)
            wrong |= load_word(from + 8 * i) ^ spellings[bits * words + i];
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

/* Packs fewer than eight pixels, by filling up their group. */
static bool pack_last(const struct bilevel *bilevel, const uint8_t *from, size_t pixel_bits, size_t count,
                      uint8_t *to) {
    uint8_t group[8 * MOST_PIXEL_BYTES];
    const size_t whole = count * pixel_bits / 8;
    const unsigned spare =
        0xffU >> count * pixel_bits % 8; /* the bits of the next byte that are in no pixel */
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
    if (!sink->put_bits || !pack(bilevel, row->bytes, groups, bilevel->bits) ||
        (row->count % 8 && !pack_last(bilevel, row->bytes + groups * pixel_bits, pixel_bits, row->count % 8,
                                      bilevel->bits + groups)))
        return false;
    struct indexed_row packed = *row;
    packed.depth = 1;
    packed.bytes = bilevel->bits;
    packed.palette = black_and_white;
    packed.palette_size = COUNT_OF(black_and_white);
    return sink->put_bits(sink->context, &packed);
}
