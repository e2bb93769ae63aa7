/* Solvers, dialects, formats and the like are chosen by name from tables. Each one's descriptor begins with a
 * choice, which is the part that programs can ask about through the maze_list functions. */
#ifndef BASE_CHOICE_H
#define BASE_CHOICE_H

#include "base/message.h"

#define TRAIT(name) ((uint32_t)1 << MAZE_TRAIT_##name)

enum { MOST_EXTENSIONS = 4 };

struct choice {
    const char *name, *summary;
    const char *alias;                       /* another name that is accepted, or NULL */
    uint32_t traits;                         /* TRAIT(...) | TRAIT(...) */
    const char *extensions[MOST_EXTENSIONS]; /* of its files, the usual one first */
};

/* Returns a row of the table, or NULL if the index is past the last. */
typedef const struct choice *choice_table(size_t index);

/* Finds a row by its name or alias, in either case. */
bool choice_look_up(choice_table *table, const char *name, size_t *index);
/* Like choice_look_up, but a failure sets an error that lists the names. `noun` says what a row is,
 * such as "solver". */
bool choice_find(choice_table *table, const char *noun, const char *name, size_t *index, maze_message *error);

#endif
