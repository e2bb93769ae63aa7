/* The options that every program has, which print something about it: --help, --version and --completions. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/option.h"

extern const struct option_table HELP_OPTIONS;

/* Carries out the setting of such an option. */
enum exit_status print_about(const struct program *program, const struct setting *setting);

#endif
