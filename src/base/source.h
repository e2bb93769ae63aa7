/* Buffered input that a reader can look ahead in. */
#ifndef BASE_SOURCE_H
#define BASE_SOURCE_H

#include "base/pool.h"

/* How many bytes are read before the format of the input is guessed. */
enum { HEAD_BYTES = 4096 };
/* The buffer has this many spare bytes after its contents, so that wide loads may overrun. */
enum { SOURCE_SLACK = 128 };

struct source {
    struct pool *pool;
    maze_source *read;
    void *context;
    LIST(char) buffer;
    size_t taken; /* how much of the buffer has been consumed; a reader consumes bytes by adding to this */
    bool ended;   /* there is no more to read, though the buffer may still hold some */
};

/* The bytes that are available: read, but not yet consumed. */
static inline char *source_bytes(const struct source *source) {
    return source->buffer.items + source->taken;
}

static inline size_t source_size(const struct source *source) {
    assert(source->taken <= source->buffer.count);
    return source->buffer.count - source->taken;
}

/* The part of source_want that reads. */
bool source_refill(struct source *source, size_t size);

/* Makes `size` bytes available, or all that are left. The buffer may move, so earlier pointers into it go
 * stale. Fails only if reading fails or memory runs out. */
static inline bool source_want(struct source *source, size_t size) {
    return source_size(source) >= size || source_refill(source, size);
}

/* Whether the available bytes begin with the prefix. */
static inline bool source_begins(const struct source *source, const char *prefix) {
    return source_size(source) >= strlen(prefix) && memcmp(source_bytes(source), prefix, strlen(prefix)) == 0;
}

static inline void source_skip_byte_order_mark(struct source *source) {
    source->taken += source_begins(source, "\xef\xbb\xbf") ? 3 : 0;
}

#endif
