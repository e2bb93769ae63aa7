#include "read/characters.h"

#include "base/kernels/kernels.h"
#include "read/frame.h"

enum { CACHE_BITS = 10, BLOCK = BITS_PER_LOAD };

/* Characters are looked up by their bytes, taken as a word. */
struct coder {
    struct alphabet *alphabet;
    size_t count; /* of the codes that are in use; they begin with the space's and wrap round */
    struct {
        uint32_t bytes;
        uint8_t code;
    } cache[1 << CACHE_BITS];
    char page[CHARACTER_BYTES]; /* the first of the 128 characters that the last abridged row was among */
    uint8_t abridged[256];      /* one more than the code of each byte of such a row, or 0 */
};

/* Returns -1 if the character is new and the alphabet is full. */
static int find_code(struct coder *coder, const uint8_t *text, size_t size) {
    char character[CHARACTER_BYTES] = "";
    memcpy(character, text, size);
    size_t index = 0;
    while (index < coder->count && strcmp(coder->alphabet->characters[(' ' + index) % 256], character) != 0)
        index++;
    if (index == 256)
        return -1;
    coder->count = MAX(coder->count, index + 1);
    memcpy(coder->alphabet->characters[(' ' + index) % 256], character, sizeof character);
    return (int)((' ' + index) % 256);
}

/* A bit for each of the next BLOCK bytes that is the last of its character. */
static inline uint64_t find_ends(const uint8_t *text) {
    uint64_t ends = 0;
    for (size_t i = 0; i < BLOCK; i += 8) {
        const uint64_t next = load_word(text + i + 1);
        ends |= (uint64_t)gather_flags((~next >> 7 | next >> 6) & 0x0101010101010101U) << i;
    }
    return ends;
}

/* Returns how many characters there are. The ends are found first so that no look-up waits for the last. */
static size_t code_row(struct coder *coder, struct slice row, size_t line, uint8_t *restrict codes) {
    static const uint32_t masks[] = {0xff, 0xffff, 0xffffff, 0xffffffff};
    const uint8_t *text = (const uint8_t *)row.text;
    size_t count = 0;
    for (size_t block = 0, first = 0; block < row.size; block += BLOCK) {
        uint64_t ends = find_ends(text + block);
        if (row.size - block <= BLOCK)
            ends = (ends & low_bits(row.size - block)) | (uint64_t)1 << (row.size - block - 1);
        for (; ends; ends &= ends - 1, count++) {
            const size_t last = block + lowest_bit(ends);
            const uint32_t bytes = (uint32_t)load_word(text + first) & masks[last - first];
            const size_t slot = (uint32_t)(bytes * 0x9e3779b1U) >> (32 - CACHE_BITS);
            if (RARELY(coder->cache[slot].bytes != bytes)) {
                const int code = find_code(coder, text + first, last - first + 1);
                if (code < 0 && !coder->alphabet->overflow.line)
                    coder->alphabet->overflow = (struct place){line, coder->alphabet->indent + count + 1};
                coder->cache[slot].bytes = bytes;
                coder->cache[slot].code = (uint8_t)code;
            }
            codes[count] = coder->cache[slot].code;
            first = last + 1;
        }
    }
    return count;
}

/* Most rows have only ASCII and one page of 128 other characters, such as those for drawing boxes. These are
 * coded in bulk. Returns 0 for any other row. */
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

static bool copy_rows(struct reading *reading, struct alphabet *alphabet, bool is_ascii) {
    struct packed_rows *store = &reading->stores[0];
    struct coder *coder = pool_zeroed(&reading->scratch, 1, sizeof *coder);
    uint8_t *codes = pool_alloc(&reading->scratch, reading->lines->store.longest + ROW_SLACK, 1);
    if (!coder || !codes)
        return false;
    packed_rows_release(store);
    coder->alphabet = alphabet;
    coder->count = 1;
    for (size_t y = 0; y < reading->frame.count && !alphabet->overflow.line; y++) {
        const struct slice row = unindented_row(reading, y, alphabet->indent);
        size_t count = is_ascii ? row.size : code_row_in_bulk(coder, row, codes);
        if (count == 0)
            count = code_row(coder, row, reading->frame.first + y + 1, codes);
        if (!packed_rows_add(store, is_ascii ? (const uint8_t *)row.text : codes, count))
            return false;
    }
    reading->characters = (struct coded_rows){store, 0, store->rows, store->longest, alphabet};
    return true;
}

bool characters_load(struct reading *reading) {
    struct lines *lines = reading->lines;
    const struct frame frame = reading->frame;
    const bool is_ascii = lines->ascii_from <= frame.first;
    struct alphabet *alphabet = pool_zeroed(&reading->scratch, 1, sizeof *alphabet);
    if (!alphabet)
        return false;
    for (int code = is_ascii ? 1 : ' '; code <= (is_ascii ? '~' : ' '); code++)
        alphabet->characters[code][0] = (char)code;
    alphabet->indent = shared_indent(reading);
    if (!is_ascii || alphabet->indent)
        return copy_rows(reading, alphabet, is_ascii);
    size_t width = 0;
    for (size_t y = 0; y < frame.count; y = band_end(&lines->store, lines->head.band) - frame.first) {
        const size_t size = frame_row_size(reading, y);
        width = MAX(width, size);
    }
    reading->characters = (struct coded_rows){&lines->store, frame.first, frame.count, width, alphabet};
    return true;
}

bool characters_begin_sheet(struct reading *reading) {
    const struct alphabet *alphabet = reading->characters.alphabet;
    reading->maze->sheet.corner = (struct place){reading->frame.first + 1, alphabet->indent + 1};
    if (alphabet->overflow.line)
        refuse_more_symbols(reading, alphabet->overflow);
    return !alphabet->overflow.line;
}
