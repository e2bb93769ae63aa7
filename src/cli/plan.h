/* The decisions that depend on several options at once, on the operands, or on the terminal. */
#ifndef CLI_PLAN_H
#define CLI_PLAN_H

#include "cli/config.h"
#include "cli/inputs.h"

struct plan {
    const struct arguments *arguments;
    struct request request;
    size_t format; /* an index into MAZE_FORMATS */
    size_t threads;
    bool is_batch;       /* there are several files, or a directory */
    bool shares_output;  /* the results of many jobs go to one output */
    bool labels;         /* each result says which maze it is about */
    bool writes_results; /* false if only messages, verdicts and the exit status are wanted */
    bool colors, animates;
};

/* Checks what can be checked before the operands are looked at. Both report why if they return false. */
bool check_request(const struct arguments *arguments, const struct request *request);
bool make_plan(struct plan *plan, const struct arguments *arguments, const struct request *request,
               const struct inputs *inputs);

static inline bool format_has(const struct plan *plan, maze_trait trait) {
    return maze_list_has(MAZE_FORMATS, plan->format, trait);
}

/* The extension of the files under --out-dir. */
const char *plan_extension(const struct plan *plan);
/* The name of the format that has the path's extension, or NULL. */
const char *format_of_path(const char *path);

#endif
