/* A command line in the GNU style, parsed against a table of options. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli/report.h"

struct option {
    const char *name;
    char letter;
    const char *value; /* what help calls its value, or NULL if it takes none; "a|b" allows only those */
    const char *help;
    const char *heading;      /* starts a new group in the help */
    const maze_list *choices; /* the library's list that the value comes from, if any */
};

struct setting {
    size_t option;
    const char *value; /* "" for an option that takes none */
};

struct arguments {
    const struct option *options;
    size_t option_count;
    struct setting *settings;
    size_t setting_count;
    const char **operands;
    size_t operand_count;
};

/* The table is filled in already. Complains if it returns false. */
bool arguments_parse(struct arguments *arguments, int argc, char **argv);
void arguments_free(struct arguments *arguments);
void arguments_print_options(const struct arguments *arguments);

/* The value last given to an option, or NULL. */
const char *given(const struct arguments *arguments, size_t option);
bool given_as(const struct arguments *arguments, size_t option, const char *value);
/* Both complain if the option has some other value, and leave *number alone if it has none. */
bool given_whole(const struct arguments *arguments, size_t option, uint64_t least, uint64_t most,
                 uint64_t *number);
bool given_number(const struct arguments *arguments, size_t option, double *number);

/* The list ends with NULL. */
bool is_any_of(const char *name, const char *const *names);
/* Digits, up to *end. */
bool parse_whole(const char *text, const char **end, uint64_t *number);
/* A finite number and nothing else. */
bool parse_number(const char *text, double *number);

#endif
