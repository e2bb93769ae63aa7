/* A command line in the GNU style, parsed against a program's options. A function here that returns false has
 * reported why. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli/option.h"

struct arguments {
    const struct program *program;
    struct setting *settings; /* in the order given */
    size_t setting_count;
    const char **operands;
    size_t operand_count;
};

/* `argv` ends with NULL and must outlive the arguments. Free them whether or not this succeeds. */
bool arguments_parse(struct arguments *arguments, const struct program *program, char **argv);
void arguments_free(struct arguments *arguments);

/* The setting of an option such as --help, which only prints; or NULL if there is none. */
const struct setting *arguments_find_printer(const struct arguments *arguments);
/* Checks the clashes, needs and repetitions that the rows state. */
bool arguments_check(const struct arguments *arguments);
/* Calls the handler of each setting that counts, in the order given. */
bool arguments_apply(const struct arguments *arguments, struct config *config);

/* Parses the digits at the front of the text, and sets *end past them. False if there are none, or too many.
 */
bool parse_whole(const char *text, const char **end, uint64_t *number);
/* Parses text that is a number and nothing else. One too large for a double becomes infinite, so that it is
 * refused later for its size and not for its form. */
bool parse_number(const char *text, double *number);

#endif
