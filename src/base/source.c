#include "base/source.h"

#include <errno.h>
#include <stdio.h>

/* Small enough to stay in the cache between being read and being parsed. */
enum { CHUNK_BYTES = 1 << 16 };

ptrdiff_t maze_file_source(void *file, void *buffer, size_t capacity) {
    /* fread may ask the system again even so, which is much of the cost of reading a small file. */
    if (feof(file))
        return 0;
    const size_t size = fread(buffer, 1, capacity, file);
    return ferror(file) ? -1 : (ptrdiff_t)size;
}

bool source_refill(struct source *source, size_t size) {
    if (source->taken && !source->ended) {
        memmove(source->buffer.items, source_bytes(source), source_size(source));
        source->buffer.count -= source->taken;
        source->taken = 0;
    }
    while (source_size(source) < size && !source->ended) {
        if (!LIST_RESERVE(source->pool, &source->buffer, source->buffer.count + CHUNK_BYTES + SOURCE_SLACK))
            return false;
        errno = 0;
        const ptrdiff_t got =
            source->read(source->context, source->buffer.items + source->buffer.count, CHUNK_BYTES);
        if (got < 0)
            return FAIL(source->pool->error, MAZE_IO_FAILED, "cannot read: %s",
                        strerror(errno ? errno : EIO));
        source->buffer.count += (size_t)got;
        source->ended = got == 0;
    }
    return true;
}
