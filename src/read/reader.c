/* The steps that begin and finish each reading, and the public functions that read an array. */
#include "read/reader.h"

#include "read/puzzle.h"
#include "read/text/text.h"

#include <stdlib.h>

maze_status read_input(maze_reader *reader, struct reading reading, reading_step *build,
                       const struct array *array, maze **result) {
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
    const bool read = check_doubts(&reading, build(&reading, array) && apply_radius_and_clearance(&reading) &&
                                                 puzzle_finish(&reading));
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

maze_status maze_read_cells(maze_reader *reader, const uint8_t *cells, maze_point size, ptrdiff_t stride,
                            maze **result) {
    return read_input(reader, (struct reading){0}, read_array, &(struct array){cells, size, stride, false},
                      result);
}

maze_status maze_read_costs(maze_reader *reader, const double *costs, maze_point size, ptrdiff_t stride,
                            maze **result) {
    return read_input(reader, (struct reading){0}, read_array,
                      &(struct array){(const uint8_t *)costs, size, stride, true}, result);
}
