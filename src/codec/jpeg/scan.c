/* The entropy-coded data of a scan: annexes F and G of the standard. */
#include "codec/jpeg/jpeg.h"

bool jpeg_build_code(struct jpeg_code *code, const uint8_t counts[LONGEST_WORD], const uint8_t *symbols) {
    memset(code, 0, sizeof *code);
    uint32_t word = 0;
    uint32_t index = 0;
    for (unsigned length = 1; length <= LONGEST_WORD; length++, word *= 2) {
        if (word + counts[length - 1] > 1U << length)
            return false;
        for (unsigned i = 0; i < counts[length - 1]; i++, word++, index++) {
            code->symbols[index] = symbols[index];
            for (uint32_t rest = 0; length <= QUICK_BITS && rest < 1U << (QUICK_BITS - length); rest++)
                code->quick[word << (QUICK_BITS - length) | rest] = (uint16_t)(length << 8 | symbols[index]);
        }
        code->ends[length] = word;
        code->counts[length] = index;
    }
    return true;
}

/* Faults are only noted as they are met, and looked at after each unit. */
struct entropy {
    struct bytes file;
    uint64_t bits; /* the next is the highest */
    unsigned count;
    unsigned padding; /* how many zeros were added because the data had ended */
    bool is_corrupt;
    uint32_t empty_blocks; /* still to come in a progressive scan, with no new coefficient */
};

/* A byte 0xff of data is followed by a 0. Followed by anything else, it is a marker, and the data has ended.
 */
static void refill(struct entropy *in) {
    for (; in->count <= 56; in->count += 8) {
        const uint8_t *next = in->file.at;
        const bool is_stuffed = in->file.size >= 2 && next[0] == 0xff && next[1] == 0;
        if (is_stuffed || (in->file.size && next[0] != 0xff)) {
            in->bits |= (uint64_t)next[0] << (56 - in->count);
            bytes_take(&in->file, is_stuffed ? 2 : 1);
        } else {
            in->padding += 8;
        }
    }
}

static inline uint32_t peek_bits(struct entropy *in, unsigned count) {
    assert(count <= LONGEST_WORD);
    if (in->count < count)
        refill(in);
    return (uint32_t)(in->bits >> 32 >> (32 - count));
}

static inline uint32_t take_bits(struct entropy *in, unsigned count) {
    const uint32_t bits = peek_bits(in, count);
    in->bits <<= count;
    in->count -= count;
    return bits;
}

static inline unsigned take_symbol(struct entropy *in, const struct jpeg_code *code) {
    const uint32_t next = peek_bits(in, LONGEST_WORD);
    const unsigned quick = code->quick[next >> (LONGEST_WORD - QUICK_BITS)];
    if (quick) {
        take_bits(in, quick >> 8);
        return quick & 0xff;
    }
    for (unsigned length = QUICK_BITS + 1; length <= LONGEST_WORD; length++)
        if (next >> (LONGEST_WORD - length) < code->ends[length])
            return code->symbols[code->counts[length] - (code->ends[length] - take_bits(in, length))];
    in->is_corrupt = true;
    return 0;
}

/* A number whose magnitude has `size` bits. Those that begin with a 0 stand for the negative ones. */
static inline int32_t take_signed(struct entropy *in, unsigned size) {
    const int32_t bits = (int32_t)take_bits(in, size);
    return 2 * bits < 1 << size ? bits - (1 << size) + 1 : bits;
}

static inline int16_t coefficient_of(struct entropy *in, int32_t value, unsigned shift) {
    value *= 1 << shift;
    const bool fits = value >= INT16_MIN / 2 && value <= INT16_MAX / 2; /* with room to be refined */
    in->is_corrupt |= !fits;
    return (int16_t)(fits ? value : 0);
}

static void take_dc(struct entropy *in, const struct scan *scan, struct scanned *part, int16_t *block) {
    if (scan->refines) {
        block[0] = (int16_t)(block[0] | (int)(take_bits(in, 1) << scan->shift));
        return;
    }
    const unsigned size = take_symbol(in, part->codes[DC]);
    in->is_corrupt |= size > 15;
    part->last_dc = coefficient_of(in, part->last_dc + take_signed(in, size % 16), 0);
    block[0] = coefficient_of(in, part->last_dc, scan->shift);
}

/* A symbol is a count of zeros and the size of the coefficient after them. With a size of 0 it is 16 zeros if
 * the count is 15, and otherwise ends this block and perhaps a run of further ones. */
static bool ends_block(struct entropy *in, unsigned symbol) {
    const unsigned zeros = symbol / 16;
    if (symbol % 16 || zeros == 15)
        return false;
    in->empty_blocks = (1U << zeros) + take_bits(in, zeros);
    return true;
}

static void take_ac(struct entropy *in, const struct scan *scan, const struct jpeg_code *code,
                    int16_t *block) {
    for (unsigned i = MAX(scan->first, 1); i <= scan->last && !in->empty_blocks; i++) {
        const unsigned symbol = take_symbol(in, code);
        if (ends_block(in, symbol))
            break;
        i += symbol / 16;
        if (i <= scan->last)
            block[i] = coefficient_of(in, take_signed(in, symbol % 16), scan->shift);
        else
            in->is_corrupt |= symbol % 16 != 0;
    }
    in->empty_blocks -= in->empty_blocks > 0;
}

/* Passes so many zeros from `i`, and returns the place of the next. Each other coefficient gets its next bit.
 */
static unsigned refine_past(struct entropy *in, const struct scan *scan, int16_t *block, unsigned i,
                            unsigned zeros) {
    const int bit = 1 << scan->shift;
    for (; i <= scan->last && (block[i] || zeros); i++) {
        if (!block[i])
            zeros--;
        else if (take_bits(in, 1))
            block[i] = coefficient_of(in, block[i] + (block[i] < 0 ? -bit : bit), 0);
    }
    return i;
}

static void refine_ac(struct entropy *in, const struct scan *scan, const struct jpeg_code *code,
                      int16_t *block) {
    unsigned i = scan->first;
    for (; i <= scan->last && !in->empty_blocks; i++) {
        const unsigned symbol = take_symbol(in, code);
        if (ends_block(in, symbol))
            break;
        const int32_t sign = take_signed(in, symbol % 16);
        i = refine_past(in, scan, block, i, symbol / 16);
        in->is_corrupt |= symbol % 16 > 1 || (sign && i > scan->last);
        if (i <= scan->last)
            block[i] = coefficient_of(in, sign, scan->shift);
    }
    if (in->empty_blocks) {
        refine_past(in, scan, block, i, COEFFICIENTS);
        in->empty_blocks--;
    }
}

static void take_block(struct entropy *in, const struct scan *scan, struct scanned *part, size_t column,
                       size_t row) {
    const struct component *component = part->component;
    if (!component->coefficients) {
        int16_t block[COEFFICIENTS] = {0};
        take_dc(in, scan, part, block);
        take_ac(in, scan, part->codes[AC], block);
        in->is_corrupt |= in->empty_blocks > 0;
        jpeg_transform(component, block, column, row);
        return;
    }
    int16_t *block = component->coefficients + (row * component->columns + column) * COEFFICIENTS;
    if (scan->first == 0)
        take_dc(in, scan, part, block);
    else if (scan->refines)
        refine_ac(in, scan, part->codes[AC], block);
    else
        take_ac(in, scan, part->codes[AC], block);
}

/* In a scan of one component, a unit is one block. */
static void take_unit(struct entropy *in, struct scan *scan, size_t column, size_t row) {
    for (struct scanned *part = scan->parts; part < scan->parts + scan->count; part++) {
        const size_t across = scan->count > 1 ? part->component->across : 1;
        const size_t down = scan->count > 1 ? part->component->down : 1;
        for (size_t y = 0; y < down; y++)
            for (size_t x = 0; x < across; x++)
                take_block(in, scan, part, column * across + x, row * down + y);
    }
}

/* The markers between intervals count round from 0 to 7, and all state begins afresh after each. */
static bool restart(struct entropy *in, struct scan *scan, uint32_t intervals_done) {
    *in = (struct entropy){.file = in->file};
    for (size_t i = 0; i < scan->count; i++)
        scan->parts[i].last_dc = 0;
    return jpeg_take_marker(&in->file) == FIRST_RESTART + (intervals_done - 1) % 8;
}

bool jpeg_take_scan(struct jpeg *jpeg, struct scan *scan) {
    const struct component *first = scan->parts[0].component;
    const uint32_t columns =
        scan->count > 1 ? first->columns / first->across : divide_up(first->width, BLOCK);
    const uint32_t rows = scan->count > 1 ? first->rows / first->down : divide_up(first->height, BLOCK);
    const uint32_t interval = jpeg->restart_interval;
    struct entropy in = {.file = jpeg->file};
    for (uint32_t unit = 0; unit < columns * rows; unit++) {
        if (unit && interval && unit % interval == 0 && !restart(&in, scan, unit / interval))
            return damaged_jpeg(jpeg, in.file.size ? "a restart marker is missing" : "the file is cut short");
        take_unit(&in, scan, unit % columns, unit / columns);
        if (in.count < in.padding)
            return damaged_jpeg(jpeg, "its data is cut short");
        if (in.is_corrupt)
            return damaged_jpeg(jpeg, "its data does not decompress");
    }
    jpeg->file = in.file;
    return true;
}
