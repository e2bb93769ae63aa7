/* Decodes the Huffman-coded data of a scan into coefficients, after annexes F and G of the standard. */
#include "codec/jpeg/jpeg.h"

/* Huffman codes. */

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

/* The frames of Motion JPEG, as webcams write them, leave out their Huffman tables, and use the typical ones
 * of Annex K.3. The first of each pair is for luminance, and the second for chrominance. */
static const uint8_t word_counts[2][2][LONGEST_WORD] = {
    [DC] = {{0, 1, 5, 1, 1, 1, 1, 1, 1}, {0, 3, 1, 1, 1, 1, 1, 1, 1, 1, 1}},
    [AC] = {{0, 2, 1, 3, 3, 2, 4, 3, 5, 5, 4, 4, 0, 0, 1, 125},
            {0, 2, 1, 2, 4, 4, 3, 4, 7, 5, 4, 4, 0, 1, 2, 119}}};

/* The symbols of the AC words that are shorter than 16 bits. All other symbols follow in ascending order. */
static const uint8_t common_symbols[2][43] = {
    {0x01, 0x02, 0x03, 0x00, 0x04, 0x11, 0x05, 0x12, 0x21, 0x31, 0x41, 0x06, 0x13,
     0x51, 0x61, 0x07, 0x22, 0x71, 0x14, 0x32, 0x81, 0x91, 0xa1, 0x08, 0x23, 0x42,
     0xb1, 0xc1, 0x15, 0x52, 0xd1, 0xf0, 0x24, 0x33, 0x62, 0x72, 0x82},
    {0x00, 0x01, 0x02, 0x03, 0x11, 0x04, 0x05, 0x21, 0x31, 0x06, 0x12, 0x41, 0x51, 0x07, 0x61,
     0x71, 0x13, 0x22, 0x32, 0x81, 0x08, 0x14, 0x42, 0x91, 0xa1, 0xb1, 0xc1, 0x09, 0x23, 0x33,
     0x52, 0xf0, 0x15, 0x62, 0x72, 0xd1, 0x0a, 0x16, 0x24, 0x34, 0xe1, 0x25, 0xf1}};

void jpeg_set_default_codes(struct jpeg *jpeg) {
    enum { AC_SYMBOLS = 162, MOST_AC_BITS = 10 };
    static const uint8_t dc_symbols[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    for (size_t slot = 0; slot < COUNT_OF(common_symbols); slot++) {
        uint8_t symbols[AC_SYMBOLS];
        size_t count = (size_t)AC_SYMBOLS - word_counts[AC][slot][LONGEST_WORD - 1];
        memcpy(symbols, common_symbols[slot], count);
        /* A symbol is a run of zeros times 16, plus the number of bits in the coefficient after them. */
        for (int symbol = 0; symbol <= UINT8_MAX; symbol++)
            if (symbol % 16 >= 1 && symbol % 16 <= MOST_AC_BITS && !memchr(symbols, symbol, count))
                symbols[count++] = (uint8_t)symbol;
        assert(count == AC_SYMBOLS);
        jpeg_build_code(&jpeg->codes[DC][slot], word_counts[DC][slot], dc_symbols);
        jpeg_build_code(&jpeg->codes[AC][slot], word_counts[AC][slot], symbols);
    }
}

/* Reading bits and symbols. */

/* To keep the inner loops short, a fault is only noted here, and is reported at the end of the MCU. */
struct entropy_reader {
    struct bytes file;
    uint64_t bits; /* the next bit is the highest */
    unsigned count;
    unsigned padding; /* how many zero bits were added after the end of the data */
    bool is_corrupt;
    uint32_t eob_run; /* how many more blocks have no new coefficient in this scan */
};

/* Within the data, a byte 0xff is followed by a 0 that is skipped. If anything else follows, the two are a
 * marker, and the data has ended. */
static void refill(struct entropy_reader *in) {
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

static inline uint32_t peek_bits(struct entropy_reader *in, unsigned count) {
    assert(count <= LONGEST_WORD);
    if (in->count < count)
        refill(in);
    return (uint32_t)(in->bits >> 32 >> (32 - count));
}

static inline uint32_t take_bits(struct entropy_reader *in, unsigned count) {
    const uint32_t bits = peek_bits(in, count);
    in->bits <<= count;
    in->count -= count;
    return bits;
}

static inline unsigned take_symbol(struct entropy_reader *in, const struct jpeg_code *code) {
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

/* Takes a number whose magnitude has `size` bits. If the first of them is 0, the number is negative. */
static inline int32_t take_signed(struct entropy_reader *in, unsigned size) {
    const int32_t bits = (int32_t)take_bits(in, size);
    return 2 * bits < 1 << size ? bits - (1 << size) + 1 : bits;
}

/* The coefficients of a block. */

/* Shifts a value into place. A coefficient must leave room for later scans to refine it. */
static inline int16_t coefficient_of(struct entropy_reader *in, int32_t value, unsigned shift) {
    value *= 1 << shift;
    const bool fits = value >= INT16_MIN / 2 && value <= INT16_MAX / 2;
    in->is_corrupt |= !fits;
    return (int16_t)(fits ? value : 0);
}

/* A DC coefficient is stored as its difference from that of the previous block. */
static void take_dc(struct entropy_reader *in, const struct jpeg_scan *scan, struct scan_part *part,
                    int16_t *block) {
    if (scan->refines) {
        block[0] = (int16_t)(block[0] | (int)(take_bits(in, 1) << scan->shift));
        return;
    }
    const unsigned size = take_symbol(in, part->codes[DC]);
    in->is_corrupt |= size > 15;
    part->last_dc = coefficient_of(in, part->last_dc + take_signed(in, size % 16), 0);
    block[0] = coefficient_of(in, part->last_dc, scan->shift);
}

/* An AC symbol is a count of zeros times 16, plus the size of the coefficient after them. With a size of 0, a
 * count of 15 stands for 16 zeros. Any other count then ends this block, and perhaps a run of further blocks,
 * whose length follows. */
static bool ends_block(struct entropy_reader *in, unsigned symbol) {
    const unsigned zeros = symbol / 16;
    if (symbol % 16 || zeros == 15)
        return false;
    in->eob_run = (1U << zeros) + take_bits(in, zeros);
    return true;
}

static void take_ac(struct entropy_reader *in, const struct jpeg_scan *scan, const struct jpeg_code *code,
                    int16_t *block) {
    for (unsigned i = MAX(scan->first, 1); i <= scan->last && !in->eob_run; i++) {
        const unsigned symbol = take_symbol(in, code);
        if (ends_block(in, symbol))
            break;
        i += symbol / 16;
        if (i <= scan->last)
            block[i] = coefficient_of(in, take_signed(in, symbol % 16), scan->shift);
        else
            in->is_corrupt |= symbol % 16 != 0;
    }
    in->eob_run -= in->eob_run > 0;
}

/* Passes over that many zero coefficients from `i`, and returns the place of the next zero. Each coefficient
 * on the way that is not zero takes its next bit from the input. */
static unsigned refine_past(struct entropy_reader *in, const struct jpeg_scan *scan, int16_t *block,
                            unsigned i, unsigned zeros) {
    const int bit = 1 << scan->shift;
    for (; i <= scan->last && (block[i] || zeros); i++) {
        if (!block[i])
            zeros--;
        else if (take_bits(in, 1))
            block[i] = coefficient_of(in, block[i] + (block[i] < 0 ? -bit : bit), 0);
    }
    return i;
}

/* In a refining scan, a symbol places a new coefficient of 1 or -1 among those that are still zero. */
static void refine_ac(struct entropy_reader *in, const struct jpeg_scan *scan, const struct jpeg_code *code,
                      int16_t *block) {
    unsigned i = scan->first;
    for (; i <= scan->last && !in->eob_run; i++) {
        const unsigned symbol = take_symbol(in, code);
        if (ends_block(in, symbol))
            break;
        const int32_t sign = take_signed(in, symbol % 16);
        i = refine_past(in, scan, block, i, symbol / 16);
        in->is_corrupt |= symbol % 16 > 1 || (sign && i > scan->last);
        if (i <= scan->last)
            block[i] = coefficient_of(in, sign, scan->shift);
    }
    if (in->eob_run) {
        refine_past(in, scan, block, i, COEFFICIENTS);
        in->eob_run--;
    }
}

/* Blocks, MCUs and the whole scan. */

/* A sequential block is transformed at once. A progressive block is kept until the last scan. */
static void take_block(struct entropy_reader *in, const struct jpeg_scan *scan, struct scan_part *part,
                       size_t column, size_t row) {
    const struct jpeg_component *component = part->component;
    if (!component->coefficients) {
        int16_t block[COEFFICIENTS] = {0};
        take_dc(in, scan, part, block);
        take_ac(in, scan, part->codes[AC], block);
        in->is_corrupt |= in->eob_run > 0;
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

/* In a scan of only one component, an MCU is one block. */
static void take_mcu(struct entropy_reader *in, struct jpeg_scan *scan, size_t column, size_t row) {
    for (struct scan_part *part = scan->parts; part < scan->parts + scan->count; part++) {
        const size_t across = scan->count > 1 ? part->component->across : 1;
        const size_t down = scan->count > 1 ? part->component->down : 1;
        for (size_t y = 0; y < down; y++)
            for (size_t x = 0; x < across; x++)
                take_block(in, scan, part, column * across + x, row * down + y);
    }
}

/* Takes the marker between two restart intervals, after which decoding begins afresh. These markers count
 * round from 0 to 7. */
static bool restart(struct entropy_reader *in, struct jpeg_scan *scan, uint32_t intervals_done) {
    *in = (struct entropy_reader){.file = in->file};
    for (size_t i = 0; i < scan->count; i++)
        scan->parts[i].last_dc = 0;
    return jpeg_take_marker(&in->file) == FIRST_RESTART + (intervals_done - 1) % 8;
}

bool jpeg_take_scan(struct jpeg *jpeg, struct jpeg_scan *scan) {
    const struct jpeg_component *first = scan->parts[0].component;
    const uint32_t columns =
        scan->count > 1 ? first->columns / first->across : divide_up(first->width, BLOCK);
    const uint32_t rows = scan->count > 1 ? first->rows / first->down : divide_up(first->height, BLOCK);
    const uint32_t interval = jpeg->restart_interval;
    struct entropy_reader in = {.file = jpeg->file};
    for (uint32_t mcu = 0; mcu < columns * rows; mcu++) {
        if (mcu && interval && mcu % interval == 0 && !restart(&in, scan, mcu / interval))
            return damaged_jpeg(jpeg, in.file.size ? "a restart marker is missing" : "the file is cut short");
        take_mcu(&in, scan, mcu % columns, mcu / columns);
        if (in.count < in.padding)
            return damaged_jpeg(jpeg, "its data is cut short");
        if (in.is_corrupt)
            return damaged_jpeg(jpeg, "its data does not decompress");
    }
    jpeg->file = in.file;
    return true;
}
