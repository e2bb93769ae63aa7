/* Keeps a run from replacing any file that it reads or names. */
#ifndef CLI_PROTECT_H
#define CLI_PROTECT_H

#include "cli/file_set.h"
#include "cli/plan.h"

struct protection {
    bool is_needed; /* some output exists already; if none does, nothing can be replaced */
    bool is_batch;
    /* A stream could not be read, and cannot be looked at again. It may be a faulty map, whose image may be
     * any picture. */
    _Atomic bool spares_pictures;
    struct file_set files;
};

/* Gathers the files before anything is written, so that the order of the jobs cannot matter. `scenario` may
 * be NULL. */
void protection_set_up(struct protection *protection, const struct plan *plan, const struct inputs *inputs,
                       const maze_scenario *scenario);
void protection_free(struct protection *protection);

/* Returns false, and says why, if writing to that path would replace a protected file. Any thread may call
 * it. */
bool check_replaceable(struct protection *protection, const char *path, struct channel errors);

/* The maze_file_check for the run's readers, with the protection as its context. */
const char *check_named_file(void *protection, const char *path);

#endif
