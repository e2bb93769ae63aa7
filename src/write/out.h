/* Buffered output. A failure is remembered and later writes are dropped, so a format need not check each. */
#ifndef WRITE_OUT_H
#define WRITE_OUT_H

#include "base/machine.h"
#include "mazesolve.h"

enum { OUT_BYTES = 1 << 16 };

struct out {
    maze_sink *sink;
    void *context;
    bool failed;
    int error_number;
    size_t used;
    char buffer[OUT_BYTES];
};

void out_flush(struct out *out);

/* Room for up to OUT_BYTES; the caller adds what it wrote to out->used. */
static inline char *out_room(struct out *out, size_t size) {
    if (RARELY(OUT_BYTES - out->used < size))
        out_flush(out);
    return out->buffer + out->used;
}

static inline void out_char(struct out *out, char c) {
    *out_room(out, 1) = c;
    out->used++;
}

void out_bytes(struct out *out, const void *bytes, size_t size);

static inline void out_text(struct out *out, const char *text) {
    out_bytes(out, text, strlen(text));
}

/* For short pieces of the format's own text, never the user's. */
PRINTF_LIKE(2, 3) void out_format(struct out *out, const char *format, ...);
void out_unsigned(struct out *out, uint64_t number);
/* Whole, or to at least 8 decimals, with a point whatever the locale. */
void out_number(struct out *out, double number);
/* The same with no trailing zeros. */
void out_trimmed_number(struct out *out, double number);
/* The user's text, safe for a terminal and for a tab-separated line. */
void out_escaped(struct out *out, const char *text);
void out_json_string(struct out *out, const char *text);

#endif
