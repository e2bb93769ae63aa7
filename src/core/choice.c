#include "core/choice.h"

#include <stdio.h>

bool choice_find(choice_table *table, const char *noun, const char *name, size_t *index,
                 maze_message *error) {
    for (size_t i = 0; table(i); i++) {
        if (strcmp(table(i)->name, name) == 0) {
            *index = i;
            return true;
        }
    }
    char names[sizeof error->text] = "";
    for (size_t i = 0; table(i); i++) {
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "", table(i)->name);
    }
    return FAIL(error, MAZE_BAD_OPTION, "unknown %s '%.60s'; choose from %s", noun, name, names);
}
