/* Compresses to a zlib stream. The input is turned into tokens, which are literal bytes and matches (LZ77),
 * and each block of tokens is written in Huffman codes that are made for it. The file goes from the bottom
 * up: the codes, the blocks, and then the two ways of finding matches. */
#include "codec/flate.h"

/* A Huffman code. For each symbol it holds how often the symbol occurs, and the length and bits of
 * its code word. */
struct deflate_code {
    uint32_t counts[LITERAL_SYMBOLS];
    uint8_t lengths[LITERAL_SYMBOLS];
    uint16_t bits[LITERAL_SYMBOLS];
};

/* Finds the word lengths by Huffman's method, which joins the two lightest trees until only one is left.
 * Returns the greatest length. */
static unsigned find_lengths(struct deflate_code *code, size_t count) {
    uint32_t weights[LITERAL_SYMBOLS];
    size_t trees[LITERAL_SYMBOLS]; /* each symbol's tree, named by the symbol that holds its weight */
    for (size_t i = 0; i < count; i++) {
        weights[i] = code->counts[i];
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

/* Makes the canonical code for the counts, with no word longer than `longest`. */
static void build_code(struct deflate_code *code, size_t count, unsigned longest) {
    /* A code needs at least two symbols to be complete. While its longest word is over the limit, the counts
     * are halved, which evens them out and so makes the tree shallower. */
    code->counts[0] = MAX(code->counts[0], 1);
    code->counts[1] = MAX(code->counts[1], 1);
    while (find_lengths(code, count) > longest)
        for (size_t i = 0; i < count; i++)
            code->counts[i] = (code->counts[i] + 1) / 2;
    unsigned next = 0;
    for (unsigned length = 1; length <= longest; length++, next *= 2)
        for (size_t i = 0; i < count; i++)
            if (code->lengths[i] == length)
                code->bits[i] = (uint16_t)reversed_bits(next++, length);
}

/* Writing a block. */

static inline void put_symbol(struct deflater *deflater, const struct deflate_code *code, unsigned symbol) {
    pack_bits(&deflater->packer, code->bits[symbol], code->lengths[symbol]);
}

static inline void put_in_range(struct deflater *deflater, struct symbol_range range, unsigned value) {
    pack_bits(&deflater->packer, value - range.base, range.extra_bits);
}

/* length_index and distance_index are the inverses of length_range and distance_range. The number of extra
 * bits follows from the highest set bit of the value. */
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

/* Writes the header of a dynamic block: the word lengths of both codes, with runs of zeros shortened, in a
 * third Huffman code. */
static void put_codes(struct deflater *deflater, const struct deflate_code *literals,
                      const struct deflate_code *distances) {
    enum { TOTAL = LITERAL_SYMBOLS + DISTANCE_SYMBOLS, MOST_ZEROS = 138, LONGEST_LENGTH_CODE = 7 };
    uint8_t lengths[TOTAL];
    memcpy(lengths, literals->lengths, LITERAL_SYMBOLS);
    memcpy(lengths + LITERAL_SYMBOLS, distances->lengths, DISTANCE_SYMBOLS);
    struct deflate_code code = {0};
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
        code.counts[items[count].symbol]++;
        i += items[count].symbol >= FEW_ZEROS ? zeros : 1;
    }
    build_code(&code, CODE_LENGTH_SYMBOLS, LONGEST_LENGTH_CODE);
    pack_bits(&deflater->packer, LITERAL_SYMBOLS - FIRST_LENGTH_SYMBOL, 5);
    pack_bits(&deflater->packer, DISTANCE_SYMBOLS - 1, 5);
    pack_bits(&deflater->packer, CODE_LENGTH_SYMBOLS - 4, 4);
    for (size_t i = 0; i < CODE_LENGTH_SYMBOLS; i++)
        pack_bits(&deflater->packer, code.lengths[code_length_order(i)], 3);
    for (size_t i = 0; i < count; i++) {
        put_symbol(deflater, &code, items[i].symbol);
        if (items[i].symbol >= FEW_ZEROS)
            put_in_range(deflater, repeat_range(items[i].symbol), items[i].zeros);
    }
}

static inline void count_match(struct deflate_code *literals, struct deflate_code *distances,
                               struct lz77_token match) {
    literals->counts[FIRST_LENGTH_SYMBOL + length_index(match.value)]++;
    distances->counts[distance_index(match.distance)]++;
}

static inline void put_match(struct deflater *deflater, const struct deflate_code *literals,
                             const struct deflate_code *distances, struct lz77_token match) {
    put_symbol(deflater, literals, FIRST_LENGTH_SYMBOL + length_index(match.value));
    put_in_range(deflater, length_range(length_index(match.value)), match.value);
    put_symbol(deflater, distances, distance_index(match.distance));
    put_in_range(deflater, distance_range(distance_index(match.distance)), match.distance);
}

static void begin_block(struct deflater *deflater, const struct deflate_code *literals,
                        const struct deflate_code *distances, bool is_last) {
    pack_bits(&deflater->packer, is_last, 1);
    pack_bits(&deflater->packer, DYNAMIC_BLOCK, 2);
    put_codes(deflater, literals, distances);
}

static void put_block(struct deflater *deflater, bool is_last) {
    struct deflate_code literals = {.counts[END_OF_BLOCK] = 1};
    struct deflate_code distances = {0};
    const struct lz77_token *const end = deflater->tokens + deflater->token_count;
    for (const struct lz77_token *token = deflater->tokens; token < end; token++) {
        if (token->distance)
            count_match(&literals, &distances, *token);
        else
            literals.counts[token->value]++;
    }
    build_code(&literals, LITERAL_SYMBOLS, LONGEST_CODE);
    build_code(&distances, DISTANCE_SYMBOLS, LONGEST_CODE);
    begin_block(deflater, &literals, &distances, is_last);
    for (const struct lz77_token *token = deflater->tokens; token < end; token++) {
        if (token->distance)
            put_match(deflater, &literals, &distances, *token);
        else
            put_symbol(deflater, &literals, token->value);
    }
    put_symbol(deflater, &literals, END_OF_BLOCK);
    deflater->token_count = 0;
}

/* The thorough way, which searches hash chains for matches. */

/* A picture has few colours, so its literals are cheap, and a match of fewer bytes than this
 * saves nothing. */
enum { USEFUL_MATCH = 8 };

/* Puts a position at the head of the chain for the 8 bytes there, and returns the previous head. The hash
 * multiplies by 2^64 over the golden ratio. */
static inline uint32_t add_to_chain(struct deflater *deflater, const uint8_t *bytes, size_t at) {
    uint32_t *latest = &deflater->latest[load_word(bytes + at) * HASH_MULTIPLIER >> (64 - HASH_BITS)];
    const uint32_t before = *latest;
    deflater->earlier[at % WINDOW_BYTES] = before;
    *latest = (uint32_t)at + 1;
    return before;
}

/* Returns the longest match among the first few in the position's hash chain, or else a literal. It also adds
 * the position to that chain. */
static inline struct lz77_token best_token(struct deflater *deflater, const uint8_t *bytes, size_t at,
                                           size_t size) {
    enum { TRIES = 6 };
    struct lz77_token best = {bytes[at], 0};
    const size_t most = MIN(size - at, LONGEST_MATCH);
    size_t longest = USEFUL_MATCH - 1;
    if (most < USEFUL_MATCH)
        return best;
    size_t link = add_to_chain(deflater, bytes, at);
    for (int tries = TRIES; tries && link && longest < most; tries--) {
        const size_t from = link - 1;
        assert(from < at);
        if (at - from >= WINDOW_BYTES)
            break;
        link = deflater->earlier[from % WINDOW_BYTES];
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

void deflate_thoroughly(struct deflater *deflater, const uint8_t *bytes, size_t size) {
    enum { MOST_REMEMBERED = 16 };
    assert(size <= UINT32_MAX);
    deflater->adler = adler_extend(deflater->adler, bytes, size);
    memset(deflater->latest, 0, sizeof deflater->latest);
    for (size_t at = 0; at < size && !deflater->packer.failed;) {
        const struct lz77_token token = best_token(deflater, bytes, at, size);
        deflater->tokens[deflater->token_count++] = token;
        const size_t end = at + (token.distance ? token.value : 1);
        /* Only the last positions of a long match are hashed, which saves time at little cost in size. */
        for (at = MAX(at + 1, end - MIN(end, MOST_REMEMBERED)); at < end; at++)
            if (at + USEFUL_MATCH <= size)
                add_to_chain(deflater, bytes, at);
        if (deflater->token_count == BLOCK_TOKENS)
            put_block(deflater, false);
    }
}

/* The quick way, which looks only for zeros, 8 bytes at a time. */

/* Counts the zeros that start here, in steps of 8, up to as many as one match can hold. */
static inline size_t count_zeros(const uint8_t *bytes, size_t size) {
    size_t zeros = 0;
    while (zeros + 8 <= MIN(size, LONGEST_MATCH) && load_word(bytes + zeros) == 0)
        zeros += 8;
    return zeros;
}

/* A run of zeros is written as one literal zero, followed by this match. */
static inline struct lz77_token other_zeros(size_t zeros) {
    return (struct lz77_token){(uint16_t)(zeros - 1), 1};
}

/* Four code words of this length fit in 64 bits, along with the 7 that the packer may be holding. */
enum { LONGEST_QUICK_CODE = 14 };

static inline void put_four_literals(struct bit_packer *packer, const struct deflate_code *code,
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

/* The piece becomes one block. It is read twice, first to count the symbols and then to write them, which is
 * faster than keeping tokens. */
void deflate_quickly(struct deflater *deflater, const uint8_t *bytes, size_t size) {
    assert(size <= UINT32_MAX);
    deflater->adler = adler_extend(deflater->adler, bytes, size);
    if (deflater->token_count)
        put_block(deflater, false);
    struct deflate_code literals = {.counts[END_OF_BLOCK] = 1};
    struct deflate_code distances = {0};
    const size_t in_words = size - size % 8;
    for (size_t at = 0; at < in_words;) {
        const size_t zeros = count_zeros(bytes + at, size - at);
        if (zeros) {
            literals.counts[0]++;
            count_match(&literals, &distances, other_zeros(zeros));
        } else {
            for (size_t i = 0; i < 8; i++)
                literals.counts[bytes[at + i]]++;
        }
        at += MAX(zeros, 8);
    }
    for (size_t at = in_words; at < size; at++)
        literals.counts[bytes[at]]++;
    build_code(&literals, LITERAL_SYMBOLS, LONGEST_QUICK_CODE);
    build_code(&distances, DISTANCE_SYMBOLS, LONGEST_CODE);
    begin_block(deflater, &literals, &distances, false);
    for (size_t at = 0; at < in_words;) {
        const size_t zeros = count_zeros(bytes + at, size - at);
        if (zeros) {
            put_symbol(deflater, &literals, 0);
            put_match(deflater, &literals, &distances, other_zeros(zeros));
        } else {
            put_four_literals(&deflater->packer, &literals, bytes + at);
            put_four_literals(&deflater->packer, &literals, bytes + at + 4);
        }
        at += MAX(zeros, 8);
    }
    for (size_t at = in_words; at < size; at++)
        put_symbol(deflater, &literals, bytes[at]);
    put_symbol(deflater, &literals, END_OF_BLOCK);
}

/* The two ends of the stream. */

void deflate_begin(struct deflater *deflater, maze_sink *sink, void *context) {
    enum { ZLIB_HEADER = 0x5e78 }; /* deflate with a window of 32 KiB, at a fast level */
    deflater->packer.sink = sink;
    deflater->packer.context = context;
    deflater->adler = ADLER_OF_NOTHING;
    pack_bits(&deflater->packer, ZLIB_HEADER, 16);
}

void deflate_end(struct deflater *deflater) {
    put_block(deflater, true);
    pack_to_byte(&deflater->packer);
    for (int shift = 24; shift >= 0; shift -= 8)
        pack_bits(&deflater->packer, deflater->adler >> shift & 0xff, 8);
    pack_flush(&deflater->packer);
}
