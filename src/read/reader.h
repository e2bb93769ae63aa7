/* What the public functions that read a maze share. */
#ifndef READ_READER_H
#define READ_READER_H

#include "read/reading.h"

/* Builds the reading's maze, with its ends. */
typedef bool reading_step(struct reading *reading, const struct array *array);

/* Begins a reading, passes it and `array` to `build`, and finishes it. The caller has set only the source and
 * the path. */
maze_status read_input(maze_reader *reader, struct reading reading, reading_step *build,
                       const struct array *array, maze **result);

#endif
