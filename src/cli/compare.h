/* For --compare: runs several solvers on one maze. Each has a new search, so that its peak memory is its own.
 */
#ifndef CLI_COMPARE_H
#define CLI_COMPARE_H

#include "cli/plan.h"

struct comparison {
    maze_search *searches[MOST_COMPARED];
    double seconds[MOST_COMPARED];
    size_t count;
    maze_status status;
    const maze_message *error; /* NULL if all went well */
};

/* Runs each --algo or, with none, every solver that accepts the options. The result is never NULL. */
struct comparison *comparison_run(const struct plan *plan, const maze *m);
/* The first search that is not solved, or else the first of all. */
maze_search *comparison_worst(const struct comparison *comparison);
void comparison_free(struct comparison *comparison);

#endif
