/* The JSON object of a result, which a comparison writes too. */
#ifndef WRITE_JSON_OBJECT_H
#define WRITE_JSON_OBJECT_H

#include "write/writer.h"

/* What a search took. */
struct expense {
    uint64_t expanded;
    double seconds;    /* negative for none */
    size_t peak_bytes; /* 0 for none */
};

/* Opens an object with the file's name and a status. */
void begin_json_object(maze_writer *writer, const char *status);
void out_json_result(maze_writer *writer, const maze *m, const struct result *result, struct expense expense);

#endif
