/* The library handles of one thread, set up as the command line says. */
#ifndef CLI_TOOLS_H
#define CLI_TOOLS_H

#include "cli/plan.h"

struct tools {
    maze_reader *reader;
    maze_search *search;
    maze_writer *writer;
};

/* Complains if it returns false. Either way, free them afterwards. */
bool tools_set_up(struct tools *tools, const struct plan *plan);
void tools_free(struct tools *tools);
bool search_set_up(maze_search *search, const struct arguments *arguments);

#endif
