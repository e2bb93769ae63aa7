/* The JSON object of a result, which a comparison writes too. */
#ifndef WRITE_JSON_OBJECT_H
#define WRITE_JSON_OBJECT_H

#include "write/writer.h"

/* The work that a search took. A comparison measures it apart from the result. */
struct metrics {
    uint64_t expanded;
    double seconds;    /* negative to leave it out, along with the splits and short cuts */
    size_t peak_bytes; /* 0 to leave it out */
};

/* Opens an object with the file's name and a status. */
void begin_json_object(maze_writer *writer, const char *status);
/* The members that give a message's text and place, with no comma before them. */
void out_json_message(struct out *out, const maze_message *message);
/* Adds the member that lists the doubts about a maze. It is there even if there are none. */
void write_json_warnings(maze_writer *writer, const maze *m);
/* Writes a whole object, on a line of its own. False when memory runs out. */
bool write_json_result(maze_writer *writer, const maze *m, const struct result *result,
                       struct metrics metrics);

#endif
