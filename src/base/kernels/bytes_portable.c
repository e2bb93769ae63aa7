/* The kernels of kernels.h in plain C, eight bytes to a word. */
#include "base/kernels/bytes_shared.h"

/* A bit for each byte of the word that equals `byte`. */
static inline uint64_t equal_bytes(uint64_t word, uint8_t byte) {
    const uint64_t low7 = 0x7f * EACH_BYTE;
    const uint64_t difference = word ^ byte * EACH_BYTE;
    const uint64_t flags = ~(((difference & low7) + low7) | difference | low7);
    return gather_flags(flags >> 7);
}

static inline uint64_t match_block(const uint8_t *bytes, uint8_t code) {
    uint64_t matches = 0;
    for (size_t i = 0; i < 64; i += 8)
        matches |= equal_bytes(load_word(bytes + i), code) << i;
    return matches;
}

static size_t pack(const uint8_t *bytes, size_t size, const uint8_t codes[4], uint8_t *low, uint8_t *high) {
    return pack_with(match_block, bytes, size, codes, low, high);
}

static void spell(const uint8_t *low, const uint8_t *high, size_t blocks, const uint8_t codes[4],
                  uint8_t *bytes) {
    const uint64_t neither = codes[0] * EACH_BYTE;
    const uint64_t by_low = codes[0] ^ codes[1];
    const uint64_t by_high = codes[0] ^ codes[2];
    const uint64_t by_both = by_low ^ codes[2] ^ codes[3];
    for (size_t i = 0; i < 4 * blocks; i++) {
        const uint64_t lows = spread_flags(low[i]);
        const uint64_t highs = spread_flags(high[i]);
        store_word(bytes + 8 * i, neither ^ lows * by_low ^ highs * by_high ^ (lows & highs) * by_both);
    }
}

static void join_rooms(const uint8_t *cells, size_t row_bytes, unsigned first, size_t words, uint8_t *east,
                       uint8_t *south) {
    join_rooms_loop(cells, row_bytes, first, words, east, south);
}

static void peel(uint8_t *east, uint8_t *south, size_t blocks, size_t row_bytes) {
    for (size_t at = 0; at < PEEL_BLOCK * blocks; at += 8) {
        const uint8_t *north = south + at - row_bytes;
        const uint8_t *east_below = east + at + row_bytes;
        const uint64_t west_or_north = word_from_west(east + at) | load_word(north);
        const uint64_t across =
            load_word(east + at) & (west_or_north | load_word(south + at)) &
            (word_from_east(east + at) | word_from_east(north) | word_from_east(south + at));
        const uint64_t below =
            load_word(south + at + row_bytes) | load_word(east_below) | word_from_west(east_below);
        store_word(south + at, load_word(south + at) & (west_or_north | across) & below);
        store_word(east + at, across);
    }
}

static uint64_t count(const uint8_t *bits, size_t words) {
    uint64_t total = 0;
    for (size_t i = 0; i < words; i++)
        total += count_bits(load_word(bits + 8 * i));
    return total;
}

/* Whether eight bytes are printable ASCII. A byte's top bit ends up set if it was set already, if adding 1
 * sets it (DEL), or if subtracting a space borrows (a control character). */
static inline bool is_all_printable(uint64_t word) {
    return !((word | (word + EACH_BYTE) | (word - 0x20 * EACH_BYTE)) & 0x80 * EACH_BYTE);
}

static size_t span_printable(const uint8_t *text, size_t size) {
    size_t at = 0;
    while (at + 8 <= size && is_all_printable(load_word(text + at)))
        at += 8;
    while (at < size && text[at] >= ' ' && text[at] <= '~')
        at++;
    return at;
}

static size_t translate(const uint8_t *from, size_t size, const uint8_t table[256], uint8_t *to) {
    size_t at = 0;
    for (; at < size && table[from[at]]; at++)
        to[at] = (uint8_t)(table[from[at]] - 1);
    return at;
}

static void tally(const uint8_t *bytes, size_t size, size_t kinds, size_t counts[256]) {
    (void)kinds;
    for (size_t at = 0; at < size; at++) {
        assert(bytes[at] < kinds);
        counts[bytes[at]]++;
    }
}

static bool is_ordinary(const uint8_t *text, size_t size) {
    return is_ordinary_loop(text, size);
}

static size_t abridge(const uint8_t *text, size_t size, const uint8_t *sample, uint8_t *bytes) {
    size_t count = 0;
    if (!abridge_loop(text, size, sample, bytes))
        return 0;
    for (size_t i = 0; i < size; i++) {
        const uint8_t byte = bytes[i];
        bytes[count] = byte;
        count += byte != 0;
    }
    return count;
}

const struct kernels portable_kernels = {pack,           spell,       join_rooms, peel,      count,
                                         span_printable, is_ordinary, abridge,    translate, tally};
