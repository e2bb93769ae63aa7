/* For --compare: the solvers in the race, each with a search of its own so that its memory is its own. */
#ifndef CLI_COMPARE_H
#define CLI_COMPARE_H

#include "cli/tools.h"

enum { MOST_RUNNERS = 32 };

struct field {
    maze_search *searches[MOST_RUNNERS];
    double seconds[MOST_RUNNERS];
    size_t count;
};

/* Runs each --algo or, with none, every solver that can honour the options. Returns the error, if any. */
const maze_message *field_run(struct field *field, const struct plan *plan, const maze *m);
void field_free(struct field *field);

#endif
