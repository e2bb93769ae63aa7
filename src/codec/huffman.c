#include "codec/huffman.h"

static code_word make_word(enum word_kind kind, struct range range, unsigned length) {
    return range.base << 16 | (uint32_t)kind << 12 | length << 8 | (length + range.extra_bits);
}

static code_word word_of(enum alphabet alphabet, unsigned symbol, unsigned length) {
    const struct range itself = {symbol, 0};
    if (symbol >= (alphabet == DISTANCES ? DISTANCE_SYMBOLS : LITERAL_SYMBOLS))
        return make_word(WORD_INVALID, itself, length);
    if (alphabet == DISTANCES)
        return make_word(WORD_RANGE, distance_range(symbol), length);
    if (symbol > END_OF_BLOCK)
        return make_word(WORD_RANGE, length_range(symbol - FIRST_LENGTH_SYMBOL), length);
    return make_word(symbol == END_OF_BLOCK ? WORD_END : WORD_PLAIN, itself, length);
}

/* The table for words of up to each length is two copies of that for one bit less, and the new words. */
static void fill_fast(struct huffman *code) {
    const code_word *word = code->words;
    code->fast[0] = 0;
    for (unsigned length = 1, next = 0; length <= FAST_BITS; length++, next *= 2) {
        const size_t half = (size_t)1 << (length - 1);
        memcpy(code->fast + half, code->fast, half * sizeof *code->fast);
        for (unsigned i = 0; i < code->counts[length]; i++)
            code->fast[reversed_bits(next++, length)] = *word++;
    }
}

bool huffman_build(struct huffman *code, enum alphabet alphabet, const uint8_t *lengths, unsigned count) {
    assert(count <= MOST_CODE_SYMBOLS);
    memset(code->counts, 0, sizeof code->counts);
    for (unsigned symbol = 0; symbol < count; symbol++) {
        assert(lengths[symbol] <= LONGEST_CODE);
        code->counts[lengths[symbol]]++;
    }
    unsigned places[LONGEST_CODE + 1] = {0};
    for (unsigned length = 1, unused = 2, before = 0; length <= LONGEST_CODE; length++) {
        if (code->counts[length] > unused)
            return false;
        unused = 2 * (unused - code->counts[length]);
        places[length] = before;
        before += code->counts[length];
    }
    for (unsigned symbol = 0; symbol < count; symbol++)
        if (lengths[symbol])
            code->words[places[lengths[symbol]]++] = word_of(alphabet, symbol, lengths[symbol]);
    fill_fast(code);
    return true;
}

code_word huffman_find_long(const struct huffman *code, uint64_t bits) {
    for (unsigned length = 1, rank = 0, before = 0; length <= LONGEST_CODE; length++, bits >>= 1) {
        rank = 2 * rank + (unsigned)(bits & 1); /* among the codes that are this long or longer */
        if (rank < code->counts[length])
            return code->words[before + rank];
        rank -= code->counts[length];
        before += code->counts[length];
    }
    return make_word(WORD_INVALID, (struct range){0, 0}, LONGEST_CODE);
}
