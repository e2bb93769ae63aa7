/* The buffer of out.h, then numbers, and then text that needs escapes. */
#include "write/out.h"
#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

bool maze_file_sink(void *file, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size;
}

void out_flush(struct out *out) {
    errno = 0;
    if (out->used && !out->failed) {
        out->failed = !out->sink(out->context, out->buffer, out->used);
        out->error_number = errno;
    }
    out->used = 0;
}

void out_bytes(struct out *out, const void *bytes, size_t size) {
    for (const char *rest = bytes; size;) {
        char *space = out_reserve(out, 1);
        const size_t part = MIN(size, OUT_BYTES - out->used);
        memcpy(space, rest, part);
        out->used += part;
        rest += part;
        size -= part;
    }
}

bool out_sink(void *out, const void *bytes, size_t size) {
    out_bytes(out, bytes, size);
    return !((struct out *)out)->failed;
}

void out_format(struct out *out, const char *format, ...) {
    enum { LONGEST = 1024 };
    char *space = out_reserve(out, LONGEST);
    va_list arguments;
    va_start(arguments, format);
    /* The analyser misses va_start when it checks this file a second time, for the build with assertions. */
    vsnprintf(space, LONGEST, format, arguments);
    va_end(arguments);
    const size_t length = strlen(space);
    assert(length < LONGEST - 1); /* otherwise the text was cut short */
    out->used += length;
}

/* ---- Numbers ---- */

/* Stores the eight digits of a number below 10^8. It is split into fours, those into pairs and those into
 * digits, with all the parts side by side in one word. Each multiplication and shift is a division. */
static inline void spell_eight_digits(char *text, uint32_t number) {
    const uint64_t fours = number / 10000 | (uint64_t)(number % 10000) << 32;
    const uint64_t hundreds = fours * 10486 >> 20 & 0x0000007f0000007fU;
    const uint64_t pairs = hundreds | (fours - 100 * hundreds) << 16;
    const uint64_t tens = pairs * 103 >> 10 & 0x000f000f000f000fU;
    store_word((uint8_t *)text, tens | (pairs - 10 * tens) << 8 | '0' * EACH_BYTE);
}

char *spell_digits(char *text, uint64_t number, size_t fewest) {
    size_t count = 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10)
        count++;
    count = MAX(count, fewest);
    for (size_t i = count; i > 0; i--) {
        text[i - 1] = (char)('0' + number % 10);
        number /= 10;
    }
    return text + count;
}

void out_unsigned(struct out *out, uint64_t number) {
    out_took(out, spell_unsigned(out_reserve(out, DECIMAL_BYTES), number));
}

enum { DECIMALS = 8, MOST_DECIMALS = 301 };

/* Rounds as round() does, for a number from 0 to 2^53, without a call to the library. */
static inline uint64_t nearest_whole(double number) {
    const int64_t whole = (int64_t)number;
    return (uint64_t)whole + (number - (double)whole >= 0.5);
}

/* Stores a number from 0 to 2^53, and returns the end of its text. */
static inline char *spell_decimal(char *text, double number, bool trims_zeros) {
    const int64_t whole = (int64_t)number;
    if ((double)whole == number)
        return spell_unsigned(text, (uint64_t)whole);
    size_t decimals = DECIMALS;
    double scale = 1e8;
    /* A tiny number gets more decimals, until it has 6 significant digits. */
    while (RARELY(number * scale < 1e5) && scale < 1e300) {
        scale *= 10;
        decimals++;
    }
    const uint64_t fraction = nearest_whole((number - (double)whole) * scale);
    if (RARELY(fraction == 0 || (double)(int64_t)fraction >= scale)) /* it was rounded to 0 or to 1 */
        return spell_unsigned(text, (uint64_t)whole + (fraction > 0));
    assert(fraction < 100000000 && decimals <= MOST_DECIMALS);
    text = spell_unsigned(text, (uint64_t)whole);
    *text++ = '.';
    for (; decimals > DECIMALS; decimals--)
        *text++ = '0';
    spell_eight_digits(text, (uint32_t)fraction);
    text += DECIMALS;
    while (trims_zeros && text[-1] == '0')
        text--;
    return text;
}

SPECIALISED void out_decimal(struct out *out, double number, bool trims_zeros) {
    if (number < 0)
        out_char(out, '-');
    number = fabs(number);
    if (number < 0x1p53)
        out_took(out,
                 spell_decimal(out_reserve(out, DECIMAL_BYTES + 1 + MOST_DECIMALS), number, trims_zeros));
    else /* a double this large has no fraction, and may not fit in an integer */
        out_format(out, "%.0f", number);
}

void out_number(struct out *out, double number) {
    out_decimal(out, number, false);
}

void out_trimmed_number(struct out *out, double number) {
    out_decimal(out, number, true);
}

/* ---- The user's text ---- */

static bool send_escape(char byte, maze_sink *sink, void *context) {
    switch (byte) {
    case '\t':
        return sink(context, "\\t", 2);
    case '\n':
        return sink(context, "\\n", 2);
    case '\r':
        return sink(context, "\\r", 2);
    case '\\':
        return sink(context, "\\\\", 2);
    default: {
        char escape[sizeof "\\xff"];
        snprintf(escape, sizeof escape, "\\x%02x", (uint8_t)byte);
        return sink(context, escape, strlen(escape));
    }
    }
}

bool maze_write_escaped(const char *text, maze_sink *sink, void *context) {
    const char *plain = text; /* the start of the text that needs no escape and has not been sent yet */
    for (size_t left = strlen(text); left;) {
        uint32_t code = (uint8_t)*text;
        size_t size = code < 0x80 ? 1 : utf8_decode(text, left, &code);
        if (size == 0 || is_control(code) || code == '\\') {
            if (!sink(context, plain, (size_t)(text - plain)) || !send_escape(*text, sink, context))
                return false;
            size = 1;
            plain = text + 1;
        }
        text += size;
        left -= size;
    }
    return sink(context, plain, (size_t)(text - plain));
}

void out_escaped(struct out *out, const char *text) {
    maze_write_escaped(text, out_sink, out);
}

void out_json_string(struct out *out, const char *text) {
    out_char(out, '"');
    for (size_t left = strlen(text); left;) {
        uint32_t code = 0;
        const size_t size = utf8_decode(text, left, &code);
        if (size == 0)
            out_text(out, "\\ufffd");
        else if (is_control(code))
            out_format(out, "\\u%04" PRIx32, code);
        else if (code == '"' || code == '\\')
            out_format(out, "\\%c", (char)code);
        else
            out_bytes(out, text, size);
        text += MAX(size, 1);
        left -= MAX(size, 1);
    }
    out_char(out, '"');
}
