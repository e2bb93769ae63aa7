/* The writer handle: the options that formats consult, and where their bytes go. */
#ifndef WRITE_WRITER_H
#define WRITE_WRITER_H

#include "write/format.h"
#include "write/out.h"

struct maze_writer {
    struct pool pool;
    struct pool scratch; /* emptied after each write */
    maze_message error;

    const struct format *format;
    bool color;
    bool labelled;               /* the output names its maze, as it must when there are several */
    bool queries;                /* each result answers a query, and so must take exactly one line */
    LIST(char) name;             /* of the maze */
    LIST(maze_message) warnings; /* the caller's own, which come before those of each maze */
    double seconds;              /* that the search took; negative to leave the time out */
    bool shows_explored, shows_heat, analyses;
    int32_t scale; /* pixels along the side of a cell; 0 to choose by the size of the maze */
    double fps;
    maze_pause *pause; /* if not NULL, the search is played in a terminal instead of written in the format */
    int32_t screen_columns, screen_rows;

    struct out out;
};

static inline const char *writer_name(const maze_writer *writer) {
    return writer->name.count ? writer->name.items : "-";
}

#endif
