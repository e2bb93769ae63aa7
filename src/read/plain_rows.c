#include "read/plain_rows.h"

#include "read/symbols.h"

enum {
    NARROWEST = 12, /* a shorter first line could be a stated size, or a row of a small table */
    MOST_OUTLIERS = 1024,
    BLOCK = 64 /* the bytes that the kernel classifies at a time */
};

static bool could_be_main(uint8_t byte) {
    return byte < 0x80 && symbol_wall_rank((const char[]){(char)byte, '\0'}) != UNRANKED;
}

/* Classifies, a byte at a time, a block that holds more than the two symbols. Shortens *size if the line
 * ends in it. */
static bool classify_mixed_block(struct plain *plain, const uint8_t *text, size_t first, size_t *size) {
    uint64_t bits = 0;
    for (size_t x = first; x < MIN(first + BLOCK, *size); x++) {
        const uint8_t byte = text[x];
        if (byte != plain->symbols[0] && plain->symbols[1] == plain->symbols[0] && could_be_main(byte))
            plain->symbols[1] = byte;
        if (is_line_end(byte)) {
            *size = x;
        } else if (byte != plain->symbols[0] && byte == plain->symbols[1]) {
            bits |= (uint64_t)1 << (x - first);
        } else if (byte != plain->symbols[0]) {
            if (byte <= ' ' || byte >= 0x7f || plain->outliers.count == MOST_OUTLIERS)
                return false;
            const struct outlier outlier = {(int32_t)x, (int32_t)plain->height, byte};
            plain->failed = !LIST_PUSH(&plain->reading->scratch, &plain->outliers, outlier);
            if (plain->failed)
                return false;
        }
    }
    store_word(row_bits(plain, plain->height) + first / 8, bits);
    return true;
}

static bool classify_row(struct plain *plain, const uint8_t *text, size_t *size) {
    uint8_t *bits = row_bits(plain, plain->height);
    for (size_t x = 0; x < *size; x += BLOCK) {
        /* Until a second symbol is seen, 0xff stands in for it. That byte is never valid UTF-8. */
        const uint8_t zero = plain->symbols[0];
        const uint8_t one = plain->symbols[1] == zero ? 0xff : plain->symbols[1];
        if (one == 0xff && memchr(text + x, one, *size - x))
            return false;
        x += BLOCK * plain->kernels->classify(text + x, (*size - x) / BLOCK, zero, one, bits + x / 8);
        if (*size - x < BLOCK) { /* the kernel takes only whole blocks, so the last is padded */
            uint8_t last[BLOCK];
            memset(last, zero, sizeof last);
            memcpy(last, text + x, *size - x);
            if (plain->kernels->classify(last, 1, zero, one, bits + x / 8))
                break;
        }
        if (!classify_mixed_block(plain, text, x, size))
            return false;
    }
    return true;
}

bool plain_take_row(struct plain *plain) {
    struct source *source = &plain->reading->source;
    const size_t room = (plain->height + 1 + 2 * WALL_ROWS) * plain->row_bytes + 2 * GRID_SLACK;
    plain->failed = !source_want(source, plain->width + 3) ||
                    !LIST_RESERVE(&plain->reading->maze->pool, &plain->bitmap, room);
    if (plain->failed)
        return false;
    const uint8_t *text = (const uint8_t *)source_bytes(source);
    const size_t available = source_size(source);
    uint8_t *bits = row_bits(plain, plain->height);
    bits[plain->row_bytes - 1] = 0;

    size_t size = MIN(plain->width, available);
    if (!classify_row(plain, text, &size) || size == 0)
        return false;
    size_t end = size + (size < available && text[size] == '\r');
    if (end < available) {
        if (text[end] != '\n')
            return false;
        end++;
    }
    if (size < plain->width) { /* an editor stripped its trailing spaces */
        if (plain->symbols[0] != ' ' && plain->symbols[1] != ' ')
            return false;
        for (size_t x = size; x < 8 * plain->row_bytes; x++) {
            if (x < plain->width && plain->symbols[0] != ' ')
                set_bit(bits, x);
            else
                clear_bit(bits, x);
        }
    }
    source->taken += end;
    plain->height++;
    return true;
}

bool plain_begin(struct plain *plain, bool *promising) {
    struct source *source = &plain->reading->source;
    size_t width = 0;
    bool spaced_out = true; /* as in "# # # #", which is a table */
    for (; width <= MOST_LINE_BYTES; width++) {
        if (!source_want(source, width + 1))
            return false;
        const uint8_t byte = width < source_size(source) ? (uint8_t)source_bytes(source)[width] : '\n';
        if (byte < ' ' || byte >= 0x7f)
            break;
        if (!plain->symbols[0] && could_be_main(byte))
            plain->symbols[0] = plain->symbols[1] = byte;
        spaced_out &= width % 2 == 0 || byte == ' ';
    }
    plain->width = width;
    plain->row_bytes = width / 8 + 1;
    *promising = width >= NARROWEST && width <= MOST_LINE_BYTES && plain->symbols[0] && !spaced_out;
    return true;
}

bool plain_put_back(struct plain *plain) {
    struct source *source = &plain->reading->source;
    const size_t line = plain->width + 1;
    char *row = pool_alloc(&plain->reading->scratch, line + 32, 1);
    if (plain->height > (SIZE_MAX - source_size(source)) / line)
        return FAIL(plain->reading->error, MAZE_NO_MEMORY, "out of memory");
    if (!row || !source_put_back(source, plain->height * line))
        return false;
    char *text = source_bytes(source);
    plain->symbols[2] = plain->symbols[1];
    for (size_t y = 0; y < plain->height; y++) {
        plain->kernels->spell(row_bits(plain, y), row_bits(plain, y), plain->width / 32 + 1, plain->symbols,
                              (uint8_t *)row);
        row[plain->width] = '\n';
        memcpy(text + y * line, row, line);
    }
    for (size_t i = 0; i < plain->outliers.count; i++) {
        const struct outlier outlier = plain->outliers.items[i];
        if ((size_t)outlier.y < plain->height)
            text[(size_t)outlier.y * line + (size_t)outlier.x] = (char)outlier.symbol;
    }
    maze *m = plain->reading->maze;
    pool_release(&m->pool, plain->bitmap.items);
    m->sheet = (struct sheet){0};
    m->warnings.count = 0;
    return true;
}
