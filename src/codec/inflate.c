#include "codec/inflate.h"

#include "codec/checksum.h"

/* Fills the buffer of bits as far as the input allows. */
static inline void top_up(struct inflater *z) {
    while (z->bit_count >= 0 && z->bit_count <= 56) {
        if (!z->input_size) {
            z->input_size = z->more(z->context, &z->input);
            if (!z->input_size)
                return;
        }
        z->bits |= (uint64_t)*z->input++ << z->bit_count;
        z->bit_count += 8;
        z->input_size--;
    }
}

/* Past the end of the input this gives zeros and makes bit_count negative. So callers need not test each
 * call, as long as every loop tests that count. */
static inline unsigned take_bits(struct inflater *z, unsigned count) {
    if (z->bit_count < (int)count)
        top_up(z);
    const unsigned value = (unsigned)(z->bits & low_bits(count));
    z->bits >>= count;
    z->bit_count -= (int)count;
    return value;
}

static inline unsigned take_in_range(struct inflater *z, struct range range) {
    return range.base + take_bits(z, range.extra_bits);
}

/* Builds the code that has these word lengths. Returns false if they ask for more words than there are. */
static bool build_code(struct huffman *code, const uint8_t *lengths, unsigned count) {
    memset(code, 0, sizeof *code);
    unsigned next = 0;
    size_t placed = 0;
    for (unsigned length = 1; length <= LONGEST_CODE; length++, next *= 2) {
        for (unsigned symbol = 0; symbol < count; symbol++) {
            if (lengths[symbol] != length)
                continue;
            if (next >> length)
                return false;
            code->symbols[placed++] = (uint16_t)symbol;
            code->counts[length]++;
            /* A short word fills every entry that begins with it, whatever bits follow. */
            for (unsigned i = reversed_bits(next, length); length <= FAST_BITS && i < COUNT_OF(code->fast);
                 i += 1U << length)
                code->fast[i] = (uint16_t)(symbol * 16 + length);
            next++;
        }
    }
    return true;
}

/* Returns MOST_CODE_SYMBOLS if the next bits are not a word of the code. */
static inline unsigned take_symbol(struct inflater *z, const struct huffman *code) {
    if (z->bit_count < LONGEST_CODE)
        top_up(z);
    const unsigned entry = code->fast[z->bits % COUNT_OF(code->fast)];
    if (entry) {
        take_bits(z, entry % 16);
        return entry / 16;
    }
    for (unsigned length = 1, rank = 0, before = 0; length <= LONGEST_CODE; length++) {
        rank = 2 * rank + take_bits(z, 1); /* among the codes that are this long or longer */
        if (rank < code->counts[length])
            return code->symbols[before + rank];
        rank -= code->counts[length];
        before += code->counts[length];
    }
    return MOST_CODE_SYMBOLS;
}

/* Gives the new output to the sink, and keeps the last window of it for later matches to copy from. */
static bool flush(struct inflater *z) {
    z->adler = adler_extend(z->adler, z->output + z->flushed, z->used - z->flushed);
    const bool taken = z->sink(z->context, z->output + z->flushed, z->used - z->flushed);
    const size_t kept = MIN(z->used, WINDOW_BYTES);
    memmove(z->output, z->output + z->used - kept, kept);
    z->used = z->flushed = kept;
    return taken;
}

static inline bool make_room(struct inflater *z) {
    return z->used + LONGEST_MATCH <= sizeof z->output || flush(z);
}

static void skip_to_byte(struct inflater *z) {
    take_bits(z, (unsigned)MAX(z->bit_count, 0) % 8);
}

static enum inflation copy_stored(struct inflater *z) {
    skip_to_byte(z);
    unsigned size = take_bits(z, 16);
    const unsigned complement = take_bits(z, 16);
    if ((size ^ complement) != 0xffff)
        return INFLATE_CORRUPT;
    for (; size && z->bit_count >= 0; size--) {
        if (!make_room(z))
            return INFLATE_STOPPED;
        z->output[z->used++] = (uint8_t)take_bits(z, 8);
    }
    return INFLATED;
}

static bool use_fixed_codes(struct inflater *z) {
    uint8_t lengths[MOST_CODE_SYMBOLS];
    memset(lengths, 5, DISTANCE_SYMBOLS);
    build_code(&z->distances, lengths, DISTANCE_SYMBOLS);
    for (unsigned i = 0; i < MOST_CODE_SYMBOLS; i++)
        lengths[i] = i < 144 || i >= 280 ? 8 : i < 256 ? 9 : 7;
    return build_code(&z->literals, lengths, MOST_CODE_SYMBOLS);
}

/* Takes the two codes at the head of a dynamic block. Their word lengths are written in a third code,
 * which is held in z->literals meanwhile. */
static bool take_codes(struct inflater *z) {
    const unsigned literals = FIRST_LENGTH_SYMBOL + take_bits(z, 5);
    const unsigned total = literals + 1 + take_bits(z, 5);
    uint8_t lengths[MOST_CODE_SYMBOLS + 32] = {0};
    for (unsigned i = 0, count = 4 + take_bits(z, 4); i < count; i++)
        lengths[code_length_order(i)] = (uint8_t)take_bits(z, 3);
    if (!build_code(&z->literals, lengths, CODE_LENGTH_SYMBOLS))
        return false;
    for (unsigned i = 0; i < total;) {
        const unsigned symbol = take_symbol(z, &z->literals);
        if (symbol < REPEAT_LAST) {
            lengths[i++] = (uint8_t)symbol;
            continue;
        }
        const unsigned count = take_in_range(z, repeat_range(symbol));
        if (symbol > MANY_ZEROS || count > total - i || (symbol == REPEAT_LAST && i == 0))
            return false;
        memset(lengths + i, symbol == REPEAT_LAST ? lengths[i - 1] : 0, count);
        i += count;
    }
    return build_code(&z->literals, lengths, literals) &&
           build_code(&z->distances, lengths + literals, total - literals);
}

static enum inflation decode_block(struct inflater *z) {
    for (;;) {
        unsigned symbol = take_symbol(z, &z->literals);
        if (symbol == END_OF_BLOCK || z->bit_count < 0)
            return INFLATED; /* inflate_all reports input that was cut short */
        if (!make_room(z))
            return INFLATE_STOPPED;
        if (symbol < END_OF_BLOCK) {
            z->output[z->used++] = (uint8_t)symbol;
            continue;
        }
        if (symbol >= LITERAL_SYMBOLS)
            return INFLATE_CORRUPT;
        const size_t length = take_in_range(z, length_range(symbol - FIRST_LENGTH_SYMBOL));
        symbol = take_symbol(z, &z->distances);
        const size_t distance =
            symbol < DISTANCE_SYMBOLS ? take_in_range(z, distance_range(symbol)) : SIZE_MAX;
        if (distance > z->used)
            return INFLATE_CORRUPT;
        assert(distance > 0 && z->used + length <= sizeof z->output);
        /* A match may overlap itself; each copy then doubles what there is to copy from. */
        const uint8_t *from = z->output + z->used - distance;
        for (size_t done = 0, part = 0; done < length; done += part) {
            part = MIN(length - done, distance + done);
            memcpy(z->output + z->used + done, from, part);
        }
        z->used += length;
    }
}

static enum inflation take_block(struct inflater *z) {
    const unsigned type = take_bits(z, 2);
    if (type == STORED_BLOCK)
        return copy_stored(z);
    return (type == FIXED_BLOCK && use_fixed_codes(z)) || (type == DYNAMIC_BLOCK && take_codes(z))
               ? decode_block(z)
               : INFLATE_CORRUPT;
}

static uint32_t take_big_endian(struct inflater *z, unsigned bytes) {
    uint32_t value = 0;
    while (bytes--)
        value = value << 8 | take_bits(z, 8);
    return value;
}

enum inflation inflate_all(struct inflater *inflater) {
    enum { METHOD_AND_DICTIONARY = 0x8f20, DEFLATE_ALONE = 0x0800, HEADER_CHECK = 31 };
    struct inflater *z = inflater;
    z->adler = ADLER_OF_NOTHING;
    const uint32_t header = take_big_endian(z, 2);
    enum inflation result = (header & METHOD_AND_DICTIONARY) == DEFLATE_ALONE && header % HEADER_CHECK == 0
                                ? INFLATED
                                : INFLATE_CORRUPT;
    for (bool last = false; !last && result == INFLATED && z->bit_count >= 0;) {
        last = take_bits(z, 1);
        result = take_block(z);
    }
    if (result == INFLATED && z->bit_count >= 0) {
        skip_to_byte(z);
        if (!flush(z))
            return INFLATE_STOPPED;
        const uint32_t stated = take_big_endian(z, 4);
        result = stated == z->adler ? INFLATED : INFLATE_BAD_CHECKSUM;
    }
    return z->bit_count < 0 ? INFLATE_CUT_SHORT : result;
}
