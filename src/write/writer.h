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
    bool color, labelled, queries;
    LIST(char) name;
    double seconds; /* negative for none */
    bool shows_explored, shows_heat, analyses;
    int32_t scale; /* 0 to choose one */
    double fps;
    maze_pause *pause; /* if not NULL, it plays in a terminal */
    int32_t screen_columns, screen_rows;

    struct out out;
};

static inline const char *writer_name(const maze_writer *writer) {
    return writer->name.count ? writer->name.items : "-";
}

#endif
