#include "write/out.h"

#include "base/utf8.h"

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
    if (out->used && !out->failed && !out->sink(out->context, out->buffer, out->used)) {
        out->failed = true;
        out->error_number = errno;
    }
    out->used = 0;
}

void out_bytes(struct out *out, const void *bytes, size_t size) {
    for (const char *rest = bytes; size;) {
        char *room = out_room(out, 1);
        const size_t part = MIN(size, OUT_BYTES - out->used);
        memcpy(room, rest, part);
        out->used += part;
        rest += part;
        size -= part;
    }
}

void out_format(struct out *out, const char *format, ...) {
    enum { LONGEST = 1024 };
    char *room = out_room(out, LONGEST);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(room, LONGEST, format, arguments);
    va_end(arguments);
    out->used += strlen(room);
}

static void out_digits(struct out *out, uint64_t number, size_t fewest) {
    size_t count = 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10)
        count++;
    count = MAX(count, fewest);
    char *room = out_room(out, count);
    out->used += count;
    for (; count--; number /= 10)
        room[count] = (char)('0' + number % 10);
}

void out_unsigned(struct out *out, uint64_t number) {
    out_digits(out, number, 1);
}

static void out_decimal(struct out *out, double number, bool trims_zeros) {
    if (number < 0)
        out_char(out, '-');
    number = fabs(number);
    if (number >= 0x1p53) {
        out_format(out, "%.0f", number);
        return;
    }
    double whole = floor(number);
    size_t decimals = 8;
    double scale = 1e8;
    for (; number > 0 && number * scale < 1e5 && scale < 1e300; decimals++)
        scale *= 10;
    double fraction = round((number - whole) * scale);
    if (fraction >= scale) {
        whole++;
        fraction = 0;
    }
    out_unsigned(out, (uint64_t)whole);
    if (fraction > 0) {
        out_char(out, '.');
        uint64_t digits = (uint64_t)fraction;
        for (; trims_zeros && digits % 10 == 0; digits /= 10)
            decimals--;
        out_digits(out, digits, decimals);
    }
}

void out_number(struct out *out, double number) {
    out_decimal(out, number, false);
}

void out_trimmed_number(struct out *out, double number) {
    out_decimal(out, number, true);
}

bool maze_write_escaped(const char *text, maze_sink *sink, void *context) {
    const char *plain = text;
    for (size_t left = strlen(text); left;) {
        uint32_t code = 0;
        size_t size = utf8_decode(text, left, &code);
        if (size == 0 || is_control(code) || code == '\\') {
            static const char named[] = "\t\n\r\\";
            const char *name = strchr(named, *text);
            char escape[5] = "\\";
            if (name)
                escape[1] = "tnr\\"[name - named];
            else
                snprintf(escape, sizeof escape, "\\x%02x", (uint8_t)*text);
            if (!sink(context, plain, (size_t)(text - plain)) || !sink(context, escape, strlen(escape)))
                return false;
            size = 1;
            plain = text + 1;
        }
        text += size;
        left -= size;
    }
    return sink(context, plain, (size_t)(text - plain));
}

static bool buffer_sink(void *out, const void *bytes, size_t size) {
    out_bytes(out, bytes, size);
    return true;
}

void out_escaped(struct out *out, const char *text) {
    maze_write_escaped(text, buffer_sink, out);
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
