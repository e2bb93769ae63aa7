/* Gives each character of the frame's rows a code of one byte, so that a column is an index. Rows of ASCII
 * need no work. Other rows are coded in bulk if their characters allow it, and otherwise one by one. */
#include "base/kernels/kernels.h"
#include "read/cells/symbols.h"
#include "read/text/text.h"

enum { CACHE_BITS = 10 };

/* Assigns the codes. The cache finds a character's code by a hash of its bytes. */
struct coder {
    struct character_set *charset;
    size_t count; /* of the codes in use, which run up from ' ' and wrap round */
    struct {
        uint32_t bytes;
        uint8_t code;
    } cache[1 << CACHE_BITS];
    /* For code_row_in_bulk: the first character of the page that the latest row used, and one more than
     * the code of each abridged byte, or 0 if the byte has not been met. */
    char page[CHARACTER_BYTES];
    uint8_t abridged[256];
};

/* Returns the code of a character, which is added if it is new; or -1 if no code is left. */
static int find_code(struct coder *coder, const uint8_t *text, size_t size) {
    char character[CHARACTER_BYTES] = "";
    memcpy(character, text, size);
    size_t index = 0;
    while (index < coder->count && strcmp(coder->charset->characters[(' ' + index) % 256], character) != 0)
        index++;
    if (index == 256)
        return -1;
    coder->count = MAX(coder->count, index + 1);
    memcpy(coder->charset->characters[(' ' + index) % 256], character, sizeof character);
    return (int)((' ' + index) % 256);
}

/* A bit for each of the next BITS_PER_LOAD bytes that is the last of its character. */
static inline uint64_t find_last_bytes(const uint8_t *text) {
    uint64_t ends = 0;
    for (size_t i = 0; i < BITS_PER_LOAD; i += 8) {
        const uint64_t next = load_word(text + i + 1);
        ends |= (uint64_t)gather_flags((~next >> 7 | next >> 6) & 0x0101010101010101U) << i;
    }
    return ends;
}

/* Stores the code of each character, and returns how many there are. The last bytes of the characters are
 * found first, a block at a time, so that no look-up has to wait for the one before. */
static size_t code_row(struct coder *coder, struct slice row, size_t line, uint8_t *restrict codes) {
    static const uint32_t masks[] = {0xff, 0xffff, 0xffffff, 0xffffffff};
    const uint8_t *text = (const uint8_t *)row.text;
    size_t count = 0;
    for (size_t block = 0, first = 0; block < row.size; block += BITS_PER_LOAD) {
        uint64_t ends = find_last_bytes(text + block);
        if (row.size - block <= BITS_PER_LOAD)
            ends = (ends & low_bits(row.size - block)) | (uint64_t)1 << (row.size - block - 1);
        for (; ends; ends &= ends - 1, count++) {
            const size_t last = block + lowest_bit(ends);
            const uint32_t bytes = (uint32_t)load_word(text + first) & masks[last - first];
            const size_t slot = (uint32_t)(bytes * GOLDEN_HASH) >> (32 - CACHE_BITS);
            if (RARELY(coder->cache[slot].bytes != bytes)) {
                const int code = find_code(coder, text + first, last - first + 1);
                if (code < 0 && !coder->charset->overflow.line)
                    coder->charset->overflow = (struct place){line, coder->charset->indent + count + 1};
                coder->cache[slot].bytes = bytes;
                coder->cache[slot].code = (uint8_t)code;
            }
            codes[count] = coder->cache[slot].code;
            first = last + 1;
        }
    }
    return count;
}

/* Most rows have only ASCII and characters from one page of 128, such as those for drawing boxes. A kernel
 * abridges each such character to one byte, and another translates those bytes to codes. Returns how many
 * characters there are, or 0 for a row that does not fit. */
static size_t code_row_in_bulk(struct coder *coder, struct slice row, uint8_t *codes) {
    const char *first = first_beyond_ascii(row);
    const uint8_t *sample = (const uint8_t *)(first ? first : "█"); /* any page does for a row of ASCII */
    const size_t count = machine_kernels()->abridge((const uint8_t *)row.text, row.size, sample, codes);
    if (count == 0)
        return 0;
    const size_t last = 1U + (sample[0] >= 0xe0) + (sample[0] >= 0xf0);
    uint8_t character[CHARACTER_BYTES] = "";
    memcpy(character, sample, last);
    character[last - 1] &= 0xfe;
    if (memcmp(coder->page, character, sizeof character) != 0)
        memset(coder->abridged + 128, 0, 128);
    memcpy(coder->page, character, sizeof character);
    /* The kernel stops at each byte that it has no code for. The loop's body rebuilds that character's
     * UTF-8 from the page and the byte's low seven bits, and gives it a code. */
    for (size_t x = 0;
         (x += machine_kernels()->translate(codes + x, count - x, coder->abridged, codes + x)) < count;) {
        character[last - 1] = (uint8_t)((character[last - 1] & 0xfe) | (codes[x] >> 6 & 1));
        character[last] = codes[x] & 0xbf;
        const int code =
            codes[x] < 128 ? find_code(coder, codes + x, 1) : find_code(coder, character, last + 1);
        if (code < 0 || code == UINT8_MAX)
            return 0;
        coder->abridged[codes[x]] = (uint8_t)(code + 1);
    }
    return count;
}

/* How many blanks begin every row that is not empty. */
static size_t shared_indent(const struct reading *reading) {
    size_t indent = SIZE_MAX;
    for (size_t y = 0; y < reading->frame.count && indent; y++) {
        const struct slice row = frame_row(reading, y);
        if (row.size)
            indent = MIN(indent, span_of(row, " \t"));
    }
    return indent;
}

static bool copy_rows(struct reading *reading, struct character_set *charset, bool is_ascii) {
    struct packed_rows *store = &reading->character_store;
    struct coder *coder = pool_zeroed(&reading->scratch, 1, sizeof *coder);
    uint8_t *codes = pool_alloc(&reading->scratch, reading->lines->longest + ROW_SLACK, 1);
    if (!coder || !codes)
        return false;
    packed_rows_release(store);
    coder->charset = charset;
    coder->count = 1;
    for (size_t y = 0; y < reading->frame.count && !charset->overflow.line; y++) {
        const struct slice line = frame_row(reading, y);
        const struct slice row = slice_after(line, line.size ? charset->indent : 0);
        size_t count = is_ascii ? row.size : code_row_in_bulk(coder, row, codes);
        if (count == 0)
            count = code_row(coder, row, reading->frame.first + y + 1, codes);
        if (!packed_rows_add(store, is_ascii ? (const uint8_t *)row.text : codes, count))
            return false;
    }
    reading->characters = (struct coded_rows){store, 0, store->rows, store->longest, charset};
    return true;
}

static bool code_rows(struct reading *reading) {
    struct lines *lines = reading->lines;
    const struct frame frame = reading->frame;
    const bool is_ascii = lines->ascii_from <= frame.first;
    struct character_set *charset = pool_zeroed(&reading->scratch, 1, sizeof *charset);
    if (!charset)
        return false;
    for (int code = is_ascii ? 1 : ' '; code <= (is_ascii ? '~' : ' '); code++)
        charset->characters[code][0] = (char)code;
    charset->indent = shared_indent(reading);
    if (!is_ascii || charset->indent || lines->patterns.count)
        return copy_rows(reading, charset, is_ascii);
    /* The lines serve as they are. The rows of a band have one size, so only its first is measured. */
    size_t width = 0;
    for (size_t y = 0; y < frame.count; y = band_end(&lines->store, lines->cursor.band) - frame.first) {
        const size_t size = packed_line(reading, frame.first + y).size;
        width = MAX(width, size);
    }
    reading->characters = (struct coded_rows){&lines->store, frame.first, frame.count, width, charset};
    return true;
}

bool characters_load(struct reading *reading) {
    if (!code_rows(reading))
        return false;
    const struct coded_rows *rows = &reading->characters;
    /* A small rectangle always passes, and need not be measured. */
    if ((uint64_t)rows->width * rows->count <= MOST_FREE_PADDING)
        return true;
    struct row_cursor cursor = {rows->store, 0};
    uint64_t written = 0;
    for (size_t y = 0; y < rows->count; y++)
        written += row_cursor_read(&cursor, rows->first + y).size;
    return check_padding(reading, rows->width, rows->count, written);
}

/* Whether a line has three numerals such as 1.5 or 207, of which the middle one differs from the others. Its
 * characters can then be neither in pairs nor spaced out. */
static bool has_number(struct slice line) {
    for (const char *at = line.text; at + 2 < line.text + line.size; at++)
        if (is_digit((uint8_t)at[0]) && (is_digit((uint8_t)at[1]) || at[1] == '.') &&
            is_digit((uint8_t)at[2]) && at[1] != at[0] && at[1] != at[2])
            return true;
    return false;
}

bool characters_load_unless_numbers(struct reading *reading) {
    enum { SAMPLE_ROWS = 8 };
    const struct frame frame = reading->frame;
    const size_t samples = MIN(frame.count, SAMPLE_ROWS);
    size_t with_numbers = 0;
    for (size_t i = 0; i < samples; i++) {
        const size_t line = frame.first + sample_index(i, samples, frame.count);
        with_numbers += !packed_line(reading, line).band->planes && has_number(text_line(reading, line));
    }
    return with_numbers > 1 || characters_load(reading); /* one such row may be a typo */
}

bool characters_begin_sheet(struct reading *reading) {
    if (!reading->characters.count && !characters_load(reading))
        return false;
    const struct character_set *charset = reading->characters.charset;
    reading->maze->sheet.corner = (struct place){reading->frame.first + 1, charset->indent + 1};
    if (charset->overflow.line)
        refuse_more_symbols(reading, charset->overflow);
    return !charset->overflow.line;
}
