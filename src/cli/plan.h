/* What the command line comes to, once its operands are known too. */
#ifndef CLI_PLAN_H
#define CLI_PLAN_H

#include "cli/inputs.h"
#include "cli/options.h"

struct plan {
    const struct arguments *arguments;
    const char *format;
    bool color, labelled, quiet, animates;
    size_t jobs;
};

/* Complains if it returns false. */
bool make_plan(struct plan *plan, const struct arguments *arguments, const struct inputs *inputs);
/* NULL for standard output. */
const char *output_name(const struct arguments *arguments);
const char *extension_for(const char *format);

#endif
