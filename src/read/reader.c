/* The public functions that read a maze, and the steps that begin and finish each reading. */
#include "read/dialect.h"
#include "read/puzzle.h"
#include "read/text/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

/* Reads `array` or, if that is NULL, the reading's source. The caller has set only the source
 * and the path. */
static maze_status read_input(maze_reader *reader, struct reading reading, const struct array *array,
                              maze **result) {
    *result = NULL;
    maze *m = calloc(1, sizeof *m);
    if (!m) {
        message_set(&reader->error, MAZE_NO_MEMORY, NOWHERE, "out of memory");
        return MAZE_NO_MEMORY;
    }
    m->pool.error = &reader->error;
    reading.options = reader;
    reading.error = &reader->error;
    reading.maze = m;
    reading.scratch.error = &reader->error;
    reading.source.pool = &reading.scratch;
    reading.character_store.pool = reading.cell_store.pool = &m->pool;
    const bool read =
        check_doubts(&reading, (array ? read_array(&reading, array) : read_any_dialect(&reading)) &&
                                   apply_radius_and_clearance(&reading) && puzzle_finish(&reading));
    if (reading.lines)
        packed_rows_release(&reading.lines->store);
    packed_rows_release(&reading.character_store);
    packed_rows_release(&reading.cell_store);
    pool_release_all(&reading.scratch);
    m->pool.error = &m->error; /* the maze may outlive the reader */
    if (read) {
        share_with_twin(m);
        *result = m;
    } else {
        maze_free(m);
    }
    return status_of(read, &reader->error);
}

static maze_status read_from(maze_reader *reader, maze_source *source, void *context, const char *path,
                             maze **result) {
    return read_input(reader, (struct reading){.source = {.read = source, .context = context}, .path = path},
                      NULL, result);
}

maze_status maze_read_cells(maze_reader *reader, const uint8_t *cells, maze_point size, ptrdiff_t stride,
                            maze **result) {
    return read_input(reader, (struct reading){0}, &(struct array){cells, size, stride, false}, result);
}

maze_status maze_read_costs(maze_reader *reader, const double *costs, maze_point size, ptrdiff_t stride,
                            maze **result) {
    return read_input(reader, (struct reading){0},
                      &(struct array){(const uint8_t *)costs, size, stride, true}, result);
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
