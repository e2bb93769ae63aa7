#include "base/choice.h"

#include "base/text.h"

#include <stdio.h>

bool choice_look_up(choice_table *table, const char *name, size_t *index) {
    const struct slice wanted = {name, strlen(name)};
    for (size_t i = 0; table(i); i++) {
        const struct choice *choice = table(i);
        if (slice_is(wanted, choice->name) || (choice->alias && slice_is(wanted, choice->alias))) {
            *index = i;
            return true;
        }
    }
    return false;
}

bool choice_find(choice_table *table, const char *noun, const char *name, size_t *index,
                 maze_message *error) {
    if (choice_look_up(table, name, index))
        return true;
    char names[sizeof error->text] = "";
    for (size_t i = 0; table(i); i++) {
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "", table(i)->name);
    }
    return FAIL(error, MAZE_BAD_OPTION, "unknown %s '%.60s'; choose from %s", noun, name, names);
}
