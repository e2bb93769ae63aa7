/* The public functions that read a maze from a stream of bytes. They are the only way to the dialects and the
 * picture decoders, and have a file to themselves so that a program which calls none of them links none of
 * those. */
#include "read/dialect.h"
#include "read/reader.h"

#include <errno.h>
#include <stdio.h>

static bool read_stream(struct reading *reading, const struct array *unused) {
    (void)unused;
    return read_any_dialect(reading);
}

static maze_status read_from(maze_reader *reader, maze_source *source, void *context, const char *path,
                             maze **result) {
    return read_input(reader, (struct reading){.source = {.read = source, .context = context}, .path = path},
                      read_stream, NULL, result);
}

maze_status maze_read(maze_reader *reader, maze_source *source, void *context, maze **result) {
    return read_from(reader, source, context, NULL, result);
}

maze_status maze_read_file(maze_reader *reader, const char *path, maze **result) {
    *result = NULL;
    FILE *file = fopen(path, "rb");
    if (!file) {
        message_set(&reader->error, MAZE_IO_FAILED, NOWHERE, "cannot open: %s", strerror(errno));
        return MAZE_IO_FAILED;
    }
    setvbuf(file, NULL, _IONBF, 0); /* the source has its own buffer, so stdio's would only add a copy */
    const maze_status status = read_from(reader, maze_file_source, file, path, result);
    fclose(file);
    return status;
}

static ptrdiff_t memory_source(void *context, void *buffer, size_t capacity) {
    struct slice *rest = context;
    const size_t size = MIN(rest->size, capacity);
    if (size) {
        memcpy(buffer, rest->text, size);
        *rest = (struct slice){rest->text + size, rest->size - size};
    }
    return (ptrdiff_t)size;
}

maze_status maze_read_bytes(maze_reader *reader, const void *bytes, size_t size, maze **result) {
    struct slice rest = {bytes, size};
    return maze_read(reader, memory_source, &rest, result);
}
