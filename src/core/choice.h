/* Solvers, dialects, formats and the like are chosen by name from tables. Each row begins with a choice. */
#ifndef CORE_CHOICE_H
#define CORE_CHOICE_H

#include "core/message.h"

struct choice {
    const char *name, *summary;
};

/* A table's row, or NULL past the last. */
typedef const struct choice *choice_table(size_t index);

/* Finds a row by name. The error calls the rows `noun`s and lists them. */
bool choice_find(choice_table *table, const char *noun, const char *name, size_t *index, maze_message *error);

#endif
