/* A maze from a program's own array. */
#ifndef READ_ARRAY_H
#define READ_ARRAY_H

#include "read/reading.h"

struct array {
    const uint8_t *first;
    maze_point size;
    ptrdiff_t stride; /* in bytes */
    bool has_doubles; /* and not a byte a cell */
};

bool read_array(struct reading *reading, const struct array *array);

#endif
