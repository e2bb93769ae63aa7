/* Decompresses a zlib stream. The file goes from the bottom up: tables for Huffman codes, the input and the
 * output, the header of a block, its symbols, and then the whole stream. Reading a large PNG spends most of
 * its time in decode_symbols, and the rest is arranged to keep that loop short. */
#include "codec/flate.h"

/* Tables for Huffman codes, in which one look-up tells all about the next symbol. */

enum alphabet { LITERALS_AND_LENGTHS, DISTANCES, CODE_LENGTHS };

enum word_kind {
    WORD_TOO_LONG, /* 0 in the fast table, which sends the caller to huffman_find_long */
    WORD_PLAIN,    /* a literal or a code length */
    WORD_RANGE,    /* a length or a distance, which extra bits add to */
    WORD_END,      /* the end of the block */
    WORD_INVALID
};

/* A code_word is packed so that it stays in a register. From the low end, 8 bits say how many bits the word
 * and its extra bits take, 4 say how many the word alone takes, 4 are its kind, and 16 its base value. */

static inline unsigned word_bits(code_word word) {
    return word & 0x3f;
}

static inline enum word_kind word_kind(code_word word) {
    return (enum word_kind)(word >> 12 & 0xf);
}

static inline unsigned word_base(code_word word) {
    return word >> 16;
}

/* The value of the word that `bits` begins with, including its extra bits. */
static inline unsigned word_value(code_word word, uint64_t bits) {
    return word_base(word) + (((uint32_t)bits & ((1U << word_bits(word)) - 1)) >> (word >> 8 & 0xf));
}

static code_word make_word(enum word_kind kind, struct symbol_range range, unsigned length) {
    return range.base << 16 | (uint32_t)kind << 12 | length << 8 | (length + range.extra_bits);
}

static code_word word_of(enum alphabet alphabet, unsigned symbol, unsigned length) {
    const struct symbol_range itself = {symbol, 0};
    if (symbol >= (alphabet == DISTANCES ? DISTANCE_SYMBOLS : LITERAL_SYMBOLS))
        return make_word(WORD_INVALID, itself, length);
    if (alphabet == DISTANCES)
        return make_word(WORD_RANGE, distance_range(symbol), length);
    if (symbol > END_OF_BLOCK)
        return make_word(WORD_RANGE, length_range(symbol - FIRST_LENGTH_SYMBOL), length);
    return make_word(symbol == END_OF_BLOCK ? WORD_END : WORD_PLAIN, itself, length);
}

/* Fills the fast table by doubling. The table for words of up to n bits is two copies of the table for n - 1
 * bits, plus the words of exactly n bits. */
static void fill_fast(struct inflate_table *code) {
    const code_word *word = code->words;
    code->fast[0] = 0;
    for (unsigned length = 1, next = 0; length <= FAST_BITS; length++, next *= 2) {
        const size_t half = (size_t)1 << (length - 1);
        memcpy(code->fast + half, code->fast, half * sizeof *code->fast);
        for (unsigned i = 0; i < code->counts[length]; i++)
            code->fast[reversed_bits(next++, length)] = *word++;
    }
}

/* Builds the code that has these word lengths. Returns false if no prefix code can have them. */
static bool huffman_build(struct inflate_table *code, enum alphabet alphabet, const uint8_t *lengths,
                          unsigned count) {
    assert(count <= MOST_CODE_SYMBOLS);
    memset(code->counts, 0, sizeof code->counts);
    for (unsigned symbol = 0; symbol < count; symbol++) {
        assert(lengths[symbol] <= LONGEST_CODE);
        code->counts[lengths[symbol]]++;
    }
    unsigned places[LONGEST_CODE + 1] = {0}; /* where the next word of each length goes */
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

/* Decodes a word one bit at a time, which works for any length. */
static code_word huffman_find_long(const struct inflate_table *code, uint64_t bits) {
    for (unsigned length = 1, rank = 0, before = 0; length <= LONGEST_CODE; length++, bits >>= 1) {
        rank = 2 * rank + (unsigned)(bits & 1); /* among the codes that are this long or longer */
        if (rank < code->counts[length])
            return code->words[before + rank];
        rank -= code->counts[length];
        before += code->counts[length];
    }
    return make_word(WORD_INVALID, (struct symbol_range){0, 0}, LONGEST_CODE);
}

/* Finds the word that `bits` begins with. The result is never WORD_TOO_LONG. */
static inline code_word huffman_find(const struct inflate_table *code, uint64_t bits) {
    const code_word word = code->fast[bits % COUNT_OF(code->fast)];
    return RARELY(!word) ? huffman_find_long(code, bits) : word;
}

/* The input, which is read from the low bit of each byte up, and the output. */

enum { FULL_BITS = 56 }; /* enough for a length and a distance, with their extra bits */

/* Fills the buffer of bits as far as the input allows. */
static void top_up(struct inflater *inflater) {
    struct inflate_input *in = &inflater->input;
    while (in->count >= 0 && in->count < FULL_BITS) {
        if (!in->size) {
            in->size = inflater->more(inflater->context, &in->at);
            if (!in->size)
                return;
        }
        in->bits |= (uint64_t)*in->at++ << in->count;
        in->count += 8;
        in->size--;
    }
}

/* Does what top_up does in one load. The piece of input must have 8 bytes left. */
static inline void top_up_from_word(struct inflate_input *in) {
    assert(in->size >= 8 && in->count >= 0 && in->count < 64);
    const unsigned bytes = ((unsigned)in->count ^ 63) / 8; /* (63 - count) / 8, the bytes that fit */
    in->bits |= load_word(in->at) << in->count;
    in->count |= FULL_BITS;
    in->at += bytes;
    in->size -= bytes;
}

static inline void drop_bits(struct inflate_input *in, unsigned count) {
    in->bits >>= count;
    in->count -= (int)count;
}

/* Past the end of the input this returns zeros and makes the count of bits negative. So callers need not test
 * each call, as long as every loop tests that count. */
static unsigned take_bits(struct inflater *inflater, unsigned count) {
    if (inflater->input.count < (int)count)
        top_up(inflater);
    const unsigned value = (unsigned)(inflater->input.bits & low_bits(count));
    drop_bits(&inflater->input, count);
    return value;
}

static inline unsigned take_value(struct inflate_input *in, code_word word) {
    const unsigned value = word_value(word, in->bits);
    drop_bits(in, word_bits(word));
    return value;
}

/* Gives the new output to the sink, and keeps the last window of it for later matches to copy from. */
static bool flush(struct inflater *inflater) {
    inflater->adler = adler_extend(inflater->adler, inflater->output + inflater->flushed,
                                   inflater->used - inflater->flushed);
    const bool taken = inflater->sink(inflater->context, inflater->output + inflater->flushed,
                                      inflater->used - inflater->flushed);
    const size_t kept = MIN(inflater->used, WINDOW_BYTES);
    memmove(inflater->output, inflater->output + inflater->used - kept, kept);
    inflater->used = inflater->flushed = kept;
    return taken;
}

/* While less of the output than this is used, there is room for any match. */
enum { FULL_OUTPUT = sizeof((struct inflater *)0)->output - LONGEST_MATCH - COPY_BLOCK };

static bool make_room(struct inflater *inflater) {
    return inflater->used < FULL_OUTPUT || flush(inflater);
}

static void skip_to_byte(struct inflater *inflater) {
    take_bits(inflater, (unsigned)MAX(inflater->input.count, 0) % 8);
}

/* The three types of block. */

static enum inflation copy_stored(struct inflater *inflater) {
    skip_to_byte(inflater);
    size_t size = take_bits(inflater, 16);
    const unsigned complement = take_bits(inflater, 16);
    if ((size ^ complement) != 0xffff)
        return INFLATE_CORRUPT;
    struct inflate_input *in = &inflater->input;
    while (size && in->count >= 0) {
        if (!make_room(inflater))
            return INFLATE_STOPPED;
        /* Bytes that are already in the bit buffer, or that begin a new piece, are taken singly. */
        if (in->count || !in->size) {
            inflater->output[inflater->used++] = (uint8_t)take_bits(inflater, 8);
            size--;
            continue;
        }
        const size_t part = MIN(MIN(size, in->size), FULL_OUTPUT - inflater->used);
        memcpy(inflater->output + inflater->used, in->at, part);
        *in = (struct inflate_input){in->at + part, in->size - part, 0, 0};
        inflater->used += part;
        size -= part;
    }
    return INFLATED;
}

/* Sets up the codes of RFC 1951, section 3.2.6. */
static bool use_fixed_codes(struct inflater *inflater) {
    uint8_t lengths[MOST_CODE_SYMBOLS];
    memset(lengths, 5, DISTANCE_SYMBOLS);
    huffman_build(&inflater->distances, DISTANCES, lengths, DISTANCE_SYMBOLS);
    for (unsigned i = 0; i < MOST_CODE_SYMBOLS; i++)
        lengths[i] = i < 144 || i >= 280 ? 8 : i < 256 ? 9 : 7;
    return huffman_build(&inflater->literals, LITERALS_AND_LENGTHS, lengths, MOST_CODE_SYMBOLS);
}

/* Takes the two codes in the header of a dynamic block. Their word lengths are written in a third code, which
 * meanwhile borrows the table of literals. */
static bool take_codes(struct inflater *inflater) {
    const unsigned literals = FIRST_LENGTH_SYMBOL + take_bits(inflater, 5);
    const unsigned total = literals + 1 + take_bits(inflater, 5);
    uint8_t lengths[MOST_CODE_SYMBOLS + 32] = {0};
    for (unsigned i = 0, count = 4 + take_bits(inflater, 4); i < count; i++)
        lengths[code_length_order(i)] = (uint8_t)take_bits(inflater, 3);
    if (!huffman_build(&inflater->literals, CODE_LENGTHS, lengths, CODE_LENGTH_SYMBOLS))
        return false;
    for (unsigned i = 0; i < total;) {
        top_up(inflater);
        const code_word word = huffman_find(&inflater->literals, inflater->input.bits);
        const unsigned symbol = take_value(&inflater->input, word);
        if (word_kind(word) != WORD_PLAIN)
            return false;
        if (symbol < REPEAT_LAST) {
            lengths[i++] = (uint8_t)symbol;
            continue;
        }
        const unsigned count =
            repeat_range(symbol).base + take_bits(inflater, repeat_range(symbol).extra_bits);
        if (count > total - i || (symbol == REPEAT_LAST && i == 0))
            return false;
        memset(lengths + i, symbol == REPEAT_LAST ? lengths[i - 1] : 0, count);
        i += count;
    }
    return huffman_build(&inflater->literals, LITERALS_AND_LENGTHS, lengths, literals) &&
           huffman_build(&inflater->distances, DISTANCES, lengths + literals, total - literals);
}

/* Decoding symbols. */

static inline void copy_match(uint8_t *to, size_t distance, size_t length) {
    assert(distance > 0 && length >= SHORTEST_MATCH && length <= LONGEST_MATCH);
    const uint8_t *from = to - distance;
    if (distance >= COPY_BLOCK) {
        memcpy(to, from, COPY_BLOCK);
        for (size_t done = COPY_BLOCK; done < length; done += COPY_BLOCK)
            memcpy(to + done, from + done, COPY_BLOCK);
        return;
    }
    /* A nearer match overlaps itself, and so repeats a pattern of `distance` bytes. Multiplying by a repeater
     * fills 8 bytes with a shorter pattern. Each store then advances by a whole number of patterns, and
     * overwrites whatever the last store put beyond them. */
    static const uint8_t steps[COPY_BLOCK] = {0, 8, 8, 6, 8, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    static const uint64_t repeaters[8] = {0,
                                          0x0101010101010101U,
                                          0x0001000100010001U,
                                          0x0001000001000001U,
                                          0x0000000100000001U,
                                          0x0000010000000001U,
                                          0x0001000000000001U,
                                          0x0100000000000001U};
    const uint64_t first =
        distance < 8 ? (load_word(from) & low_bits(8 * distance)) * repeaters[distance] : load_word(from);
    const uint64_t second = load_word(from + 8);
    for (size_t done = 0; done < length; done += steps[distance]) {
        store_word(to + done, first);
        store_word(to + done + 8, second);
    }
}

/* Decodes at least one symbol, and goes on until the output or the piece of input is nearly used up. The bit
 * buffer must have been topped up. Returns WORD_END or WORD_INVALID if it met one, and otherwise WORD_PLAIN.
 * It works on local copies of the inflater's state, because the compiler would have to reload the originals
 * after every store to the output. */
static enum word_kind decode_symbols(struct inflater *inflater) {
    struct inflate_input in = inflater->input;
    size_t used = inflater->used;
    code_word word = huffman_find(&inflater->literals, in.bits);
    enum word_kind kind = WORD_PLAIN;
    for (;;) {
        assert(used < FULL_OUTPUT);
        size_t length = 0;
        if (word_kind(word) == WORD_PLAIN) {
            drop_bits(&in, word_bits(word));
            inflater->output[used++] = (uint8_t)word_base(word);
            word = huffman_find(&inflater->literals, in.bits);
        } else if (word_kind(word) == WORD_RANGE) {
            length = take_value(&in, word);
            word = huffman_find(&inflater->distances, in.bits);
            const size_t distance = take_value(&in, word);
            if (RARELY(word_kind(word) != WORD_RANGE || distance > used)) {
                kind = WORD_INVALID;
                break;
            }
            copy_match(inflater->output + used, distance, length);
            used += length;
        } else {
            drop_bits(&in, word_bits(word));
            kind = word_kind(word);
            break;
        }
        if (RARELY(in.size < 8 || used >= FULL_OUTPUT))
            break;
        top_up_from_word(&in);
        if (length)
            word = huffman_find(&inflater->literals, in.bits);
    }
    inflater->input = in;
    inflater->used = used;
    return kind;
}

static enum inflation decode_block(struct inflater *inflater) {
    while (inflater->input.count >= 0) {
        if (!make_room(inflater))
            return INFLATE_STOPPED;
        top_up(inflater);
        const enum word_kind last = decode_symbols(inflater);
        if (last != WORD_PLAIN)
            return last == WORD_END ? INFLATED : INFLATE_CORRUPT;
    }
    return INFLATED; /* inflate_all reports input that was cut short */
}

static enum inflation take_block(struct inflater *inflater) {
    const unsigned type = take_bits(inflater, 2);
    if (type == STORED_BLOCK)
        return copy_stored(inflater);
    const bool has_codes =
        type == FIXED_BLOCK ? use_fixed_codes(inflater) : type == DYNAMIC_BLOCK && take_codes(inflater);
    return has_codes ? decode_block(inflater) : INFLATE_CORRUPT;
}

/* The stream: a header, blocks, and a checksum. */

static uint32_t take_big_endian(struct inflater *inflater, unsigned bytes) {
    uint32_t value = 0;
    while (bytes--)
        value = value << 8 | take_bits(inflater, 8);
    return value;
}

enum inflation inflate_all(struct inflater *inflater) {
    /* The header must name deflate, with a window of at most 32 KiB and no preset dictionary, and must be a
     * multiple of 31. */
    enum { METHOD_AND_DICTIONARY = 0x8f20, DEFLATE_ALONE = 0x0800, HEADER_CHECK = 31 };
    inflater->adler = ADLER_OF_NOTHING;
    const uint32_t header = take_big_endian(inflater, 2);
    const bool is_zlib = (header & METHOD_AND_DICTIONARY) == DEFLATE_ALONE && header % HEADER_CHECK == 0;
    enum inflation result = is_zlib ? INFLATED : INFLATE_CORRUPT;
    for (bool last = false; !last && result == INFLATED && inflater->input.count >= 0;) {
        last = take_bits(inflater, 1);
        result = take_block(inflater);
    }
    if (result == INFLATED && inflater->input.count >= 0) {
        skip_to_byte(inflater);
        if (!flush(inflater))
            return INFLATE_STOPPED;
        const uint32_t stated = take_big_endian(inflater, 4);
        result = stated == inflater->adler ? INFLATED : INFLATE_BAD_CHECKSUM;
    }
    return inflater->input.count < 0 ? INFLATE_CUT_SHORT : result;
}
