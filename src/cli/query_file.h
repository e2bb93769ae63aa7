/* Reads a --queries file one line at a time, so that a pipe can be answered as it goes. */
#ifndef CLI_QUERY_FILE_H
#define CLI_QUERY_FILE_H

#include "cli/report.h"

enum { LONGEST_QUERY = 4096 };

/* A query is either text or a row of a scenario. A line of text may instead be an edit: set POINT VALUE. */
struct query {
    size_t line;
    char *start;      /* its memory holds the goal too */
    const char *goal; /* empty unless the line has exactly two ends */
    const maze_scenario_row *row;
    bool is_edit; /* its start is then the point, and its goal the value */
};

/* Set the first two members, and zero the rest. */
struct query_file {
    FILE *stream;
    const char *name;
    size_t line;
    bool failed;  /* and the reason has been reported */
    int line_end; /* the byte that ended the line before, or EOF */
    char text[LONGEST_QUERY + 1];
};

/* Takes the next query, whose `start` is the caller's to free. False at the end of the file, or on failure.
 */
bool query_file_take(struct query_file *file, struct query *query);

#endif
