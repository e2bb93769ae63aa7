#include "read/text/numerals.h"

/* A pattern is a word that has the gap in its low bytes, and the length of the run in its top byte. */
enum { LONGEST_GAP = 7, LONGEST_RUN = 32, RUN_SHIFT = 8 * LONGEST_GAP, MOST_PATTERNS = 192 };

/* This slot stays empty. It stands for a pattern that found no room, and is written out after it. */
enum { NO_SLOT = 0 };

#define TOP_BITS (0x80 * EACH_BYTE)
#define LOW_HALVES (0x0f * EACH_BYTE)

bool numerals_look_wide(struct slice line) {
    enum { SAMPLE = 96, FEWEST_NUMBERS = 2, MOST_NUMBERS = SAMPLE / (sizeof(double) + 1) };
    if (line.size <= SAMPLE)
        return false;
    const char *sample = line.text + (line.size - SAMPLE - 1) / 2;
    const char comma = memchr(sample, ';', SAMPLE) ? ';' : ','; /* beside semicolons, a comma is a point */
    size_t numbers = 0;
    for (size_t i = 0; i < SAMPLE; i++)
        numbers += (is_blank((uint8_t)sample[i]) || sample[i] == comma) &&
                   (is_digit((uint8_t)sample[i + 1]) || sample[i + 1] == '-');
    return numbers >= FEWEST_NUMBERS && numbers <= MOST_NUMBERS;
}

/* Sets the top bit of each byte that is from '.' to '9'. That range has the slash too, which does no harm. */
static inline uint64_t find_numerals(uint64_t word) {
    const uint64_t ascii = word & ~TOP_BITS;
    return (ascii + (0x80 - '.') * EACH_BYTE) & ~(ascii + (0x7f - '9') * EACH_BYTE) & ~word & TOP_BITS;
}

/* An exponent such as e+00 counts as part of the gap, since it seldom varies. So do the digit and the point
 * that begin the next number, for as long as there are slots to spare. */
static inline size_t measure_gap(const struct numeral_patterns *patterns, const uint8_t *text) {
    const uint64_t exponent = (text[0] | 0x20) == 'e' ? UINT32_MAX : 0;
    const size_t size =
        lowest_bit((find_numerals(load_word(text)) & ~exponent) | UINT64_C(1) << RUN_SHIFT) / 8;
    const bool has_room = size + 2 <= LONGEST_GAP && patterns->count < MOST_PATTERNS / 2;
    return exponent && has_room && text[size + 1] == '.' ? size + 2 : size;
}

static inline size_t measure_run(const uint8_t *text) {
    for (size_t size = 0; size < LONGEST_RUN; size += 8) {
        const uint64_t others = find_numerals(load_word(text + size)) ^ TOP_BITS;
        if (others)
            return size + lowest_bit(others) / 8;
    }
    return LONGEST_RUN;
}

/* The slot of a pattern, which is added if it is new and there is room. */
static inline uint8_t find_slot(struct numeral_patterns *patterns, uint64_t pattern) {
    assert(pattern != 0);
    uint8_t slot = (uint8_t)(pattern * HASH_MULTIPLIER >> 56);
    for (; RARELY(patterns->slots[slot] != pattern); slot++) {
        if (patterns->slots[slot] || slot == NO_SLOT)
            continue;
        if (patterns->count == MOST_PATTERNS)
            return NO_SLOT;
        patterns->slots[slot] = pattern;
        patterns->count++;
        break;
    }
    return slot;
}

/* The first half of a run goes in the low halves of its bytes, and the second in the high halves, so that
 * no numeral has to change its place in a word. */
size_t numerals_squeeze(struct numeral_patterns *patterns, struct slice line, uint8_t *squeezed) {
    const uint8_t *text = (const uint8_t *)line.text;
    const uint8_t *const end = text + line.size;
    const size_t most = line.size / 4 * 3;
    size_t size = 0;
    squeezed[size++] = SQUEEZED_MARK;
    while (text < end && size < most) {
        const uint64_t word = load_word(text);
        const size_t whole_gap = measure_gap(patterns, text);
        const size_t gap = MIN(whole_gap, (size_t)(end - text));
        text += gap;
        const size_t whole_run = measure_run(text);
        const size_t run = MIN(whole_run, (size_t)(end - text));
        const size_t half = (run + 1) / 2;
        const uint64_t pattern = (word & low_bits(8 * gap)) | (uint64_t)run << RUN_SHIFT;
        const uint8_t slot = find_slot(patterns, pattern);
        squeezed[size++] = slot;
        if (RARELY(slot == NO_SLOT)) {
            store_word(squeezed + size, pattern);
            size += sizeof pattern;
        }
        for (size_t i = 0; i < LONGEST_RUN / 2; i += 8) {
            const uint64_t low = (load_word(text + i) - '.' * EACH_BYTE) & LOW_HALVES;
            const uint64_t high = (load_word(text + half + i) - '.' * EACH_BYTE) & LOW_HALVES;
            store_word(squeezed + size + i, low | high << 4);
        }
        size += half;
        text += run;
    }
    return size < most ? size : 0;
}

size_t numerals_expand(const struct numeral_patterns *patterns, const uint8_t *squeezed, size_t size,
                       uint8_t *line) {
    assert(size > 0 && squeezed[0] == SQUEEZED_MARK);
    uint8_t *text = line;
    for (size_t at = 1; at < size;) {
        const uint8_t slot = squeezed[at++];
        uint64_t pattern = patterns->slots[slot];
        if (RARELY(slot == NO_SLOT)) {
            pattern = load_word(squeezed + at);
            at += sizeof pattern;
        }
        const size_t run = (size_t)(pattern >> RUN_SHIFT);
        const size_t half = (run + 1) / 2;
        const uint64_t first = load_word(squeezed + at);
        const uint64_t second = load_word(squeezed + at + 8);
        store_word(text, pattern);
        text += LONGEST_GAP - leading_zeros(pattern << 8 | 0xff) / 8; /* no byte of a gap is 0 */
        store_word(text, (first & LOW_HALVES) + '.' * EACH_BYTE);
        store_word(text + 8, (second & LOW_HALVES) + '.' * EACH_BYTE);
        store_word(text + half, (first >> 4 & LOW_HALVES) + '.' * EACH_BYTE);
        store_word(text + half + 8, (second >> 4 & LOW_HALVES) + '.' * EACH_BYTE);
        at += half;
        text += run;
    }
    return (size_t)(text - line);
}
