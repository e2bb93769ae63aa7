/* Buffered output, and the spelling of numbers and of the user's text. A failure is remembered and later
 * writes are dropped, so a format need not check each write. */
#ifndef WRITE_OUT_H
#define WRITE_OUT_H

#include "base/machine.h"
#include "mazesolve.h"

enum { OUT_BYTES = 1 << 16 };

struct out {
    maze_sink *sink;
    void *context;
    bool failed;
    int error_number; /* errno from the failure, or 0 if the sink set none */
    size_t used;
    char buffer[OUT_BYTES];
};

/* Hands the buffer to the sink, and empties it. */
void out_flush(struct out *out);

/* Returns space for `size` bytes, flushing if need be. The caller adds what it writes to out->used. */
static inline char *out_reserve(struct out *out, size_t size) {
    assert(size <= OUT_BYTES && out->used <= OUT_BYTES);
    if (RARELY(OUT_BYTES - out->used < size))
        out_flush(out);
    return out->buffer + out->used;
}

/* Adds to the output what the caller has written in the reserved space, up to `end`. */
static inline void out_took(struct out *out, const char *end) {
    out->used = (size_t)(end - out->buffer);
}

static inline void out_char(struct out *out, char c) {
    *out_reserve(out, 1) = c;
    out->used++;
}

void out_bytes(struct out *out, const void *bytes, size_t size);

/* A maze_sink whose context is a struct out. Returns false once the output has failed. */
bool out_sink(void *out, const void *bytes, size_t size);

static inline void out_text(struct out *out, const char *text) {
    out_bytes(out, text, strlen(text));
}

/* Writes less than 1 KiB and escapes nothing, so it is for a format's own text and never the user's. */
PRINTF_LIKE(2, 3) void out_format(struct out *out, const char *format, ...);
void out_unsigned(struct out *out, uint64_t number);

enum { DECIMAL_BYTES = 20 };

/* Stores a number's digits, with zeros before them to make at least `fewest`, and returns their end. */
char *spell_digits(char *text, uint64_t number, size_t fewest);

/* Stores a number's digits, and returns their end. There must be room for at least four. Most numbers have no
 * more than that, and their digits are worked out together, one in each byte of a word. */
static inline char *spell_unsigned(char *text, uint64_t number) {
    if (number >= 10000)
        return spell_digits(text, number, 1);
    const uint32_t hundreds = (uint32_t)number / 100;
    const uint32_t pairs = hundreds | ((uint32_t)number - 100 * hundreds) << 16;
    /* Multiplying by 103 and shifting by 10 divides both pairs by ten at once. */
    const uint32_t tens = pairs * 103 >> 10 & 0x000f000f;
    const uint32_t digits = tens | (pairs - 10 * tens) << 8;
    const unsigned zeros = lowest_bit(digits | 1U << 24) / 8;
    /* Turn the digits into ASCII, and shift the leading zeros out. */
    store_half_word((uint8_t *)text, (digits | 0x30303030) >> 8 * zeros);
    return text + 4 - zeros;
}

/* A whole number has no decimals. Any other has 8, or more if it needs them to keep 6 significant digits.
 * The decimal point is a point whatever the locale. */
void out_number(struct out *out, double number);
/* Writes a number as out_number does, but with no trailing zeros. */
void out_trimmed_number(struct out *out, double number);
/* Writes the user's text with escapes that make it safe for a terminal and for a tab-separated line. */
void out_escaped(struct out *out, const char *text);
/* Writes the text in quotes, as a JSON string. A byte that is not valid UTF-8 becomes U+FFFD. */
void out_json_string(struct out *out, const char *text);

#endif
