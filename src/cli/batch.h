/* Reads, solves and writes each input. */
#ifndef CLI_BATCH_H
#define CLI_BATCH_H

#include "cli/inputs.h"
#include "cli/ordered.h"
#include "cli/tools.h"

struct batch {
    const struct plan *plan;
    const struct inputs *inputs;
    struct tools *tools; /* a set for each thread */
    struct output *output;
};

enum exit_status solve_batch(struct batch *batch);

/* Reads a file, or standard input for "-", and passes on the reader's notes. NULL, unreported, on failure. */
maze *load_maze(const struct plan *plan, maze_reader *reader, const char *path, struct channel messages);

#endif
