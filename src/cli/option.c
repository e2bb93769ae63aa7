#include "cli/option.h"

#include <string.h>

const struct option *option_at(const struct program *program, size_t index) {
    for (const struct option_table *const *table = program->tables; *table; table++) {
        if (index < (*table)->count)
            return &(*table)->rows[index];
        index -= (*table)->count;
    }
    return NULL;
}

const struct option *option_named(const struct program *program, const char *name) {
    for (size_t i = 0; option_at(program, i); i++)
        if (strcmp(option_at(program, i)->name, name) == 0)
            return option_at(program, i);
    return NULL;
}

bool option_takes_value(const struct option *option) {
    return option->value || option->words;
}

const char *option_choice(const struct option *option, size_t index) {
    if (option->list)
        return maze_list_name(*option->list, index);
    return option->words ? option->words[index] : NULL;
}

char *option_join_choices(const struct option *option, const char *separator) {
    char *text = NULL;
    for (size_t i = 0; option_choice(option, i); i++)
        append_item(&text, separator, option_choice(option, i));
    return text;
}

char *option_synopsis(const struct option *option) {
    char *text = new_text("--%s", option->name);
    if (option->value)
        append_item(&text, "=", option->value);
    for (size_t i = 0; option->words && option->words[i]; i++)
        append_item(&text, i ? "|" : "=", option->words[i]);
    return text;
}
