#include "read/lines/sides.h"

bool sides_begin(struct sides *sides, struct reading *reading) {
    const struct sheet *sheet = &reading->maze->sheet;
    *sides =
        (struct sides){sheet, {&sheet->ruling.characters, 0}, .words = (size_t)sheet->ruling.width / 64 + 1};
    const size_t size = 8 * sides->words + ROW_SLACK;
    sides->drawn = pool_zeroed(&reading->scratch, 3, size);
    sides->blank = sides->drawn ? sides->drawn + size : NULL;
    sides->spare = sides->drawn ? sides->blank + size : NULL;
    return sides->drawn != NULL;
}

static const uint8_t *filter_for(struct sides *sides, unsigned strokes) {
    const struct sheet *sheet = sides->sheet;
    size_t slot = 0;
    while (slot + 1 < COUNT_OF(sides->filters) && sides->filters[slot].symbols[SPACE_SYMBOL] &&
           sides->filters[slot].strokes != strokes)
        slot++;
    uint8_t *filter = sides->filters[slot].symbols;
    const bool is_made = filter[SPACE_SYMBOL] && sides->filters[slot].strokes == strokes;
    for (size_t i = 0; !is_made && i < sheet->symbols.count; i++) {
        const unsigned own = sheet->symbols.items[i].strokes;
        filter[i] = (strokes ? own & strokes : !own) ? WANTED : UNWANTED;
    }
    sides->filters[slot].strokes = strokes;
    return filter;
}

void sides_select(struct sides *sides, int32_t y, unsigned strokes, uint8_t *bits) {
    const struct ruling *ruling = &sides->sheet->ruling;
    if (y < ruling->height)
        row_select(row_cursor_read(&sides->head, (size_t)y), filter_for(sides, strokes), SPACE_SYMBOL,
                   (size_t)ruling->width, bits);
    else
        memset(bits, 0, 8 * sides->words);
}

void sides_unite(const struct sides *sides, uint8_t *restrict bits, const uint8_t *restrict others) {
    for (size_t i = 0, size = 8 * sides->words; i < size; i++)
        bits[i] |= others[i];
}

void sides_intersect(const struct sides *sides, uint8_t *restrict bits, const uint8_t *restrict others) {
    for (size_t i = 0, size = 8 * sides->words; i < size; i++)
        bits[i] &= others[i];
}

/* Gives each bit the value of the one `shift` after it, or keeps it set if it is among `kept`. The word after
 * the row must be clear. */
static void shift_back(uint8_t *bits, size_t words, size_t shift, uint64_t kept) {
    const size_t moved = words - MIN(shift / 64, words);
    const uint8_t *from = bits + 8 * (words - moved);
    for (size_t i = 0; i < 8 * moved; i += 8)
        store_word(bits + i, (load_word(bits + i) & kept) | load_word(from + i) >> shift % 64 |
                                 load_word(from + i + 8) << 1 << (63 - shift % 64));
    if (!kept)
        memset(bits + 8 * moved, 0, 8 * (words - moved));
}

/* Sets each bit to whether any of the `count` from `first` after it is set. */
static void look_ahead(const struct sides *sides, uint8_t *bits, size_t first, size_t count) {
    if (first)
        shift_back(bits, sides->words, first, 0);
    for (size_t seen = 1; seen < count; seen *= 2)
        shift_back(bits, sides->words, MIN(seen, count - seen), UINT64_MAX);
}

static void find_along_side(struct sides *sides, int32_t y, way_id way, unsigned strokes, uint8_t *bits) {
    const struct ruling *ruling = &sides->sheet->ruling;
    sides_select(sides, way == EAST ? y : y + 1, strokes, bits);
    if (way == EAST)
        look_ahead(sides, bits, 1, (size_t)ruling->across - 1);
    for (int32_t below = 2; way == SOUTH && below < ruling->down + ruling->underscored; below++) {
        sides_select(sides, y + below, strokes, sides->spare);
        sides_unite(sides, bits, sides->spare);
    }
}

void sides_find(struct sides *sides, int32_t y, way_id way, bool wants_blanks) {
    const struct ruling *ruling = &sides->sheet->ruling;
    if ((way == EAST ? ruling->across : ruling->down + ruling->underscored) > 1) {
        find_along_side(sides, y, way, way == SOUTH ? DOWN : ACROSS | UNDERLINE, sides->drawn);
        if (wants_blanks)
            find_along_side(sides, y, way, 0, sides->blank);
        return;
    }
    /* At a pitch of 1 nothing lies between two posts. They are joined if each has an arm toward the other. */
    sides_select(sides, y, 1U << way, sides->drawn);
    sides_select(sides, y + MOVES[way].dy, 1U << opposite(way), sides->spare);
    look_ahead(sides, sides->spare, (size_t)MOVES[way].dx, 1);
    sides_intersect(sides, sides->drawn, sides->spare);
    memset(sides->blank, 0, 8 * sides->words);
}

static inline uint64_t even_bits_of(uint64_t word) {
    static const uint64_t kept[] = {EVEN_BITS, 0x3333333333333333U, 0x0f0f0f0f0f0f0f0fU, 0x00ff00ff00ff00ffU,
                                    0x0000ffff0000ffffU};
    for (unsigned level = 0; level < COUNT_OF(kept); level++)
        word = (word & kept[level]) | (word & kept[level]) >> (1U << level);
    return word & UINT32_MAX;
}

void sides_gather(struct sides *sides) {
    const struct ruling *ruling = &sides->sheet->ruling;
    uint8_t *bits = sides->drawn;
    size_t pitch = (size_t)ruling->across;
    size_t words = sides->words;
    look_ahead(sides, bits, (size_t)ruling->left, 1);
    for (; pitch % 2 == 0; pitch /= 2, words = (words + 1) / 2)
        for (size_t i = 0; i < words; i += 2)
            store_word(bits + 4 * i, even_bits_of(load_word(bits + 8 * i)) |
                                         even_bits_of(load_word(bits + 8 * i + 8)) << 32);
    for (size_t first = 0; pitch > 1 && first <= (size_t)sides->sheet->width; first += 64) {
        uint64_t word = 0;
        for (size_t i = 0; i < MIN((size_t)sides->sheet->width + 1 - first, 64); i++)
            word |= (uint64_t)bit_at(bits, (first + i) * pitch) << i;
        store_word(bits + first / 8, word);
    }
}

int32_t sides_next_bit(const struct sides *sides, const uint8_t *bits, int32_t x) {
    for (size_t at = (size_t)x; at < 64 * sides->words; at += 64 - at % 64) {
        const uint64_t word = load_word(bits + at / 64 * 8) >> at % 64;
        if (word)
            return (int32_t)(at + lowest_bit(word));
    }
    return -1;
}
