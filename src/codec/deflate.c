#include "codec/flate.h"

/* A Huffman code. For each symbol it has how often it is used, and the length and bits of its code word. */
struct code {
    uint32_t uses[LITERAL_SYMBOLS];
    uint8_t lengths[LITERAL_SYMBOLS];
    uint16_t bits[LITERAL_SYMBOLS];
};

/* Huffman's method: joins the two lightest trees until one is left. Returns the greatest length. */
static unsigned find_lengths(struct code *code, size_t count) {
    uint32_t weights[LITERAL_SYMBOLS];
    size_t trees[LITERAL_SYMBOLS];
    for (size_t i = 0; i < count; i++) {
        weights[i] = code->uses[i];
        trees[i] = i;
        code->lengths[i] = 0;
    }
    for (unsigned longest = 0;;) {
        size_t lightest[2] = {count, count};
        for (size_t i = 0; i < count; i++) {
            if (weights[i] && (lightest[1] == count || weights[i] < weights[lightest[1]])) {
                const bool is_least = lightest[0] == count || weights[i] < weights[lightest[0]];
                lightest[1] = is_least ? lightest[0] : i;
                lightest[0] = is_least ? i : lightest[0];
            }
        }
        if (lightest[1] == count)
            return longest;
        weights[lightest[0]] += weights[lightest[1]];
        weights[lightest[1]] = 0;
        for (size_t i = 0; i < count; i++) {
            if (trees[i] == lightest[0] || trees[i] == lightest[1]) {
                trees[i] = lightest[0];
                code->lengths[i]++;
                longest = MAX(longest, code->lengths[i]);
            }
        }
    }
}

static void build_code(struct code *code, size_t count, unsigned longest) {
    /* A code needs at least two symbols to be complete. While its longest word is over the limit, the uses
     * are halved, which evens them out and so makes the tree shallower. */
    code->uses[0] = MAX(code->uses[0], 1);
    code->uses[1] = MAX(code->uses[1], 1);
    while (find_lengths(code, count) > longest)
        for (size_t i = 0; i < count; i++)
            code->uses[i] = (code->uses[i] + 1) / 2;
    unsigned next = 0;
    for (unsigned length = 1; length <= longest; length++, next *= 2)
        for (size_t i = 0; i < count; i++)
            if (code->lengths[i] == length)
                code->bits[i] = (uint16_t)reversed_bits(next++, length);
}

static inline void put_symbol(struct deflater *z, const struct code *code, unsigned symbol) {
    pack_bits(&z->packer, code->bits[symbol], code->lengths[symbol]);
}

static inline void put_in_range(struct deflater *z, struct range range, unsigned value) {
    pack_bits(&z->packer, value - range.base, range.extra_bits);
}

/* This and distance_index are the inverses of length_range and distance_range. */
static inline unsigned length_index(unsigned length) {
    const unsigned above = length - SHORTEST_MATCH;
    if (above < 8 || length == LONGEST_MATCH)
        return above < 8 ? above : LENGTH_SYMBOLS - 1;
    const unsigned extra_bits = 61 - leading_zeros(above);
    return 4 * extra_bits + (above >> extra_bits);
}

static inline unsigned distance_index(unsigned distance) {
    if (distance <= 4)
        return distance - 1;
    const unsigned extra_bits = 62 - leading_zeros(distance - 1);
    return 2 * extra_bits + ((distance - 1) >> extra_bits);
}

/* Writes the head of a dynamic block: the word lengths of both codes, with runs of zeros shortened, in a
 * third Huffman code. */
static void put_codes(struct deflater *z, const struct code *literals, const struct code *distances) {
    enum { TOTAL = LITERAL_SYMBOLS + DISTANCE_SYMBOLS, MOST_ZEROS = 138, LONGEST_LENGTH_CODE = 7 };
    uint8_t lengths[TOTAL];
    memcpy(lengths, literals->lengths, LITERAL_SYMBOLS);
    memcpy(lengths + LITERAL_SYMBOLS, distances->lengths, DISTANCE_SYMBOLS);
    struct code code = {0};
    struct {
        unsigned symbol, zeros;
    } items[TOTAL];
    size_t count = 0;
    for (unsigned i = 0; i < TOTAL; count++) {
        unsigned zeros = 0;
        while (i + zeros < TOTAL && !lengths[i + zeros] && zeros < MOST_ZEROS)
            zeros++;
        items[count].symbol = zeros >= repeat_range(MANY_ZEROS).base  ? MANY_ZEROS
                              : zeros >= repeat_range(FEW_ZEROS).base ? FEW_ZEROS
                                                                      : lengths[i];
        items[count].zeros = zeros;
        code.uses[items[count].symbol]++;
        i += items[count].symbol >= FEW_ZEROS ? zeros : 1;
    }
    build_code(&code, CODE_LENGTH_SYMBOLS, LONGEST_LENGTH_CODE);
    pack_bits(&z->packer, LITERAL_SYMBOLS - FIRST_LENGTH_SYMBOL, 5);
    pack_bits(&z->packer, DISTANCE_SYMBOLS - 1, 5);
    pack_bits(&z->packer, CODE_LENGTH_SYMBOLS - 4, 4);
    for (size_t i = 0; i < CODE_LENGTH_SYMBOLS; i++)
        pack_bits(&z->packer, code.lengths[code_length_order(i)], 3);
    for (size_t i = 0; i < count; i++) {
        put_symbol(z, &code, items[i].symbol);
        if (items[i].symbol >= FEW_ZEROS)
            put_in_range(z, repeat_range(items[i].symbol), items[i].zeros);
    }
}

static inline void count_match(struct code *literals, struct code *distances, struct lz77_token match) {
    literals->uses[FIRST_LENGTH_SYMBOL + length_index(match.value)]++;
    distances->uses[distance_index(match.distance)]++;
}

static inline void put_match(struct deflater *z, const struct code *literals, const struct code *distances,
                             struct lz77_token match) {
    put_symbol(z, literals, FIRST_LENGTH_SYMBOL + length_index(match.value));
    put_in_range(z, length_range(length_index(match.value)), match.value);
    put_symbol(z, distances, distance_index(match.distance));
    put_in_range(z, distance_range(distance_index(match.distance)), match.distance);
}

static void begin_block(struct deflater *z, const struct code *literals, const struct code *distances,
                        bool is_last) {
    pack_bits(&z->packer, is_last, 1);
    pack_bits(&z->packer, DYNAMIC_BLOCK, 2);
    put_codes(z, literals, distances);
}

static void put_block(struct deflater *z, bool is_last) {
    struct code literals = {.uses[END_OF_BLOCK] = 1};
    struct code distances = {0};
    const struct lz77_token *const end = z->tokens + z->token_count;
    for (const struct lz77_token *token = z->tokens; token < end; token++) {
        if (token->distance)
            count_match(&literals, &distances, *token);
        else
            literals.uses[token->value]++;
    }
    build_code(&literals, LITERAL_SYMBOLS, LONGEST_CODE);
    build_code(&distances, DISTANCE_SYMBOLS, LONGEST_CODE);
    begin_block(z, &literals, &distances, is_last);
    for (const struct lz77_token *token = z->tokens; token < end; token++) {
        if (token->distance)
            put_match(z, &literals, &distances, *token);
        else
            put_symbol(z, &literals, token->value);
    }
    put_symbol(z, &literals, END_OF_BLOCK);
    z->token_count = 0;
}

/* A picture has few colours, so its literals are cheap, and only a match of a whole word is worth having. */
enum { USEFUL_MATCH = 8 };

/* Puts a position at the head of the chain for the 8 bytes there. Returns the head before, counting
 * from 1. */
static inline uint32_t add_to_chain(struct deflater *z, const uint8_t *bytes, size_t at) {
    uint32_t *latest = &z->latest[load_word(bytes + at) * 0x9e3779b97f4a7c15U >> (64 - HASH_BITS)];
    const uint32_t before = *latest;
    z->earlier[at % WINDOW_BYTES] = before;
    *latest = (uint32_t)at + 1;
    return before;
}

/* The longest match among the first few in the position's hash chain, or else a literal. The position
 * joins that chain. */
static inline struct lz77_token best_token(struct deflater *z, const uint8_t *bytes, size_t at, size_t size) {
    enum { TRIES = 6 };
    struct lz77_token best = {bytes[at], 0};
    const size_t most = MIN(size - at, LONGEST_MATCH);
    size_t longest = USEFUL_MATCH - 1;
    if (most < USEFUL_MATCH)
        return best;
    size_t link = add_to_chain(z, bytes, at);
    for (int tries = TRIES; tries && link && longest < most; tries--) {
        const size_t from = link - 1;
        assert(from < at);
        if (at - from >= WINDOW_BYTES)
            break;
        link = z->earlier[from % WINDOW_BYTES];
        size_t length = 0;
        while (length + 8 <= most && load_word(bytes + from + length) == load_word(bytes + at + length))
            length += 8;
        while (length && length < most && bytes[from + length] == bytes[at + length])
            length++;
        if (length > longest) {
            longest = length;
            best = (struct lz77_token){(uint16_t)length, (uint16_t)(at - from)};
        }
    }
    return best;
}

void deflate_begin(struct deflater *deflater, maze_sink *sink, void *context) {
    enum { ZLIB_HEADER = 0x5e78 };
    deflater->packer.sink = sink;
    deflater->packer.context = context;
    deflater->adler = ADLER_OF_NOTHING;
    pack_bits(&deflater->packer, ZLIB_HEADER, 16);
}

void deflate_thoroughly(struct deflater *deflater, const uint8_t *bytes, size_t size) {
    enum { MOST_REMEMBERED = 16 };
    struct deflater *z = deflater;
    assert(size <= UINT32_MAX);
    z->adler = adler_extend(z->adler, bytes, size);
    memset(z->latest, 0, sizeof z->latest);
    for (size_t at = 0; at < size && !z->packer.failed;) {
        const struct lz77_token token = best_token(z, bytes, at, size);
        z->tokens[z->token_count++] = token;
        const size_t end = at + (token.distance ? token.value : 1);
        /* Only the last positions of a long match are hashed, which saves time at little cost in size. */
        for (at = MAX(at + 1, end - MIN(end, MOST_REMEMBERED)); at < end; at++)
            if (at + USEFUL_MATCH <= size)
                add_to_chain(z, bytes, at);
        if (z->token_count == BLOCK_TOKENS)
            put_block(z, false);
    }
}

/* The bytes in the whole words of zeros that start here, as far as a literal and one match can hold. */
static inline size_t count_zeros(const uint8_t *bytes, size_t size) {
    size_t zeros = 0;
    while (zeros + 8 <= MIN(size, LONGEST_MATCH) && load_word(bytes + zeros) == 0)
        zeros += 8;
    return zeros;
}

/* The match that follows the first of that many zeros. */
static inline struct lz77_token other_zeros(size_t zeros) {
    return (struct lz77_token){(uint16_t)(zeros - 1), 1};
}

/* Four code words of this length fit in a word, with the bits that the packer has left over. */
enum { LONGEST_QUICK_CODE = 14 };

static inline void put_four_literals(struct bit_packer *packer, const struct code *code,
                                     const uint8_t *bytes) {
    if (RARELY(packer->used + 8 > sizeof packer->bytes))
        pack_flush(packer);
    uint64_t bits = packer->bits;
    unsigned count = packer->count;
    for (size_t i = 0; i < 4; i++) {
        bits |= (uint64_t)code->bits[bytes[i]] << count;
        count += code->lengths[bytes[i]];
    }
    assert(count < 64);
    const size_t used = packer->used;
    store_word(packer->bytes + used, bits);
    packer->used = used + count / 8;
    packer->bits = bits >> (count - count % 8);
    packer->count = count % 8;
}

/* The piece is one block. It is read twice, to count and to write, which is faster than keeping tokens. */
void deflate_quickly(struct deflater *deflater, const uint8_t *bytes, size_t size) {
    struct deflater *z = deflater;
    assert(size <= UINT32_MAX);
    z->adler = adler_extend(z->adler, bytes, size);
    if (z->token_count)
        put_block(z, false);
    struct code literals = {.uses[END_OF_BLOCK] = 1};
    struct code distances = {0};
    const size_t in_words = size - size % 8;
    for (size_t at = 0; at < in_words;) {
        const size_t zeros = count_zeros(bytes + at, size - at);
        if (zeros) {
            literals.uses[0]++;
            count_match(&literals, &distances, other_zeros(zeros));
        } else {
            for (size_t i = 0; i < 8; i++)
                literals.uses[bytes[at + i]]++;
        }
        at += MAX(zeros, 8);
    }
    for (size_t at = in_words; at < size; at++)
        literals.uses[bytes[at]]++;
    build_code(&literals, LITERAL_SYMBOLS, LONGEST_QUICK_CODE);
    build_code(&distances, DISTANCE_SYMBOLS, LONGEST_CODE);
    begin_block(z, &literals, &distances, false);
    for (size_t at = 0; at < in_words;) {
        const size_t zeros = count_zeros(bytes + at, size - at);
        if (zeros) {
            put_symbol(z, &literals, 0);
            put_match(z, &literals, &distances, other_zeros(zeros));
        } else {
            put_four_literals(&z->packer, &literals, bytes + at);
            put_four_literals(&z->packer, &literals, bytes + at + 4);
        }
        at += MAX(zeros, 8);
    }
    for (size_t at = in_words; at < size; at++)
        put_symbol(z, &literals, bytes[at]);
    put_symbol(z, &literals, END_OF_BLOCK);
}

void deflate_end(struct deflater *deflater) {
    put_block(deflater, true);
    pack_to_byte(&deflater->packer);
    for (int shift = 24; shift >= 0; shift -= 8)
        pack_bits(&deflater->packer, deflater->adler >> shift & 0xff, 8);
    pack_flush(&deflater->packer);
}
