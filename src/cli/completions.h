/* Scripts that let a shell complete a program's options, made from its tables. */
#ifndef CLI_COMPLETIONS_H
#define CLI_COMPLETIONS_H

#include "cli/option.h"

/* Ends with NULL. */
extern const char *const SHELL_NAMES[];

/* The setting's choice is an index into SHELL_NAMES. */
void print_completions(const struct program *program, const struct setting *setting);

#endif
