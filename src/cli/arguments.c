#include "cli/arguments.h"

#include "cli/paths.h"
#include "cli/spelling.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct parser {
    struct arguments *arguments;
    char **words; /* those not yet taken */
};

/* Returns NULL at the end. */
static const char *take_word(struct parser *parser) {
    const char *word = *parser->words;
    if (word)
        parser->words++;
    return word;
}

static void report_unknown_option(const struct program *program, const char *name) {
    struct suggestion suggestion = suggestion_for(name);
    for (size_t i = 0; option_at(program, i); i++)
        suggestion_consider(&suggestion, option_at(program, i)->name);
    if (suggestion.name)
        report_error(NULL, "unknown option --%s; did you mean --%s?", name, suggestion.name);
    else
        report_error(NULL, "unknown option --%s; see %s --help", name, PROGRAM_NAME);
}

static void report_unknown_choice(const struct option *option, const char *value) {
    struct suggestion suggestion = suggestion_for(value);
    for (size_t i = 0; option_choice(option, i); i++)
        suggestion_consider(&suggestion, option_choice(option, i));
    char *choices = option_join_choices(option, option->words ? "|" : ", ");
    if (option->words)
        report_error(NULL, "--%s is %s, not '%s'", option->name, choices, value);
    else if (suggestion.name)
        report_error(NULL, "unknown --%s '%s'; did you mean '%s'? The choices are %s", option->name, value,
                     suggestion.name, choices);
    else
        report_error(NULL, "unknown --%s '%s'; the choices are %s", option->name, value, choices);
    free(choices);
}

static bool find_choice(const struct option *option, const char *value, size_t *index) {
    if (option->list)
        return maze_list_find(*option->list, value, index);
    for (*index = 0; option->words[*index]; ++*index)
        if (compare_ignoring_case(option->words[*index], value) == 0)
            return true;
    return false;
}

static bool check_value(struct setting *setting) {
    const struct option *option = setting->option;
    if (!setting->value || !*setting->value) {
        char *synopsis = option_synopsis(option);
        report_error(NULL, "--%s needs a value: %s", option->name, synopsis);
        free(synopsis);
        return false;
    }
    if (!option->list && !option->words)
        return true;
    if (!find_choice(option, setting->value, &setting->choice)) {
        report_unknown_choice(option, setting->value);
        return false;
    }
    setting->value = option_choice(option, setting->choice);
    return true;
}

/* The setting has a value already if one was in the option's own word. Otherwise the next word is taken. */
static bool add_setting(struct parser *parser, struct setting setting) {
    if (option_takes_value(setting.option)) {
        if (!setting.value)
            setting.value = take_word(parser);
        if (!check_value(&setting))
            return false;
    } else if (setting.value) {
        return COMPLAIN(NULL, "--%s takes no value", setting.option->name);
    }
    struct arguments *arguments = parser->arguments;
    arguments->settings = with_room_for(arguments->settings, arguments->setting_count, sizeof setting);
    arguments->settings[arguments->setting_count++] = setting;
    return true;
}

/* Parses NAME or NAME=VALUE. */
static bool parse_long(struct parser *parser, const char *text) {
    const char *equals = strchr(text, '=');
    char *name = new_text("%.*s", (int)strcspn(text, "="), text);
    const struct option *option = option_named(parser->arguments->program, name);
    if (!option)
        report_unknown_option(parser->arguments->program, name);
    free(name);
    if (!option)
        return false;
    return add_setting(parser, (struct setting){option, .value = equals ? equals + 1 : NULL});
}

static const struct option *option_with_letter(const struct program *program, char letter) {
    for (size_t i = 0; option_at(program, i); i++)
        if (option_at(program, i)->letter == letter)
            return option_at(program, i);
    return NULL;
}

/* Parses a run of letters. The first that takes a value takes the rest of the word, as in -qj2. */
static bool parse_letters(struct parser *parser, const char *letters) {
    for (; *letters; letters++) {
        const struct option *option = option_with_letter(parser->arguments->program, *letters);
        if (!option)
            return COMPLAIN(NULL, "unknown option -%c; see %s --help", *letters, PROGRAM_NAME);
        if (option_takes_value(option))
            return add_setting(parser,
                               (struct setting){option, true, .value = letters[1] ? letters + 1 : NULL});
        if (!add_setting(parser, (struct setting){option, .by_letter = true}))
            return false;
    }
    return true;
}

bool arguments_parse(struct arguments *arguments, const struct program *program, char **argv) {
    *arguments = (struct arguments){.program = program};
    struct parser parser = {arguments, argv};
    take_word(&parser); /* The first word is the program's name. */
    bool options_ended = false;
    bool is_sound = true;
    while (is_sound && *parser.words) {
        const char *word = take_word(&parser);
        if (options_ended || word[0] != '-' || word[1] == '\0') {
            arguments->operands =
                with_room_for((void *)arguments->operands, arguments->operand_count, sizeof word);
            arguments->operands[arguments->operand_count++] = word;
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (word[1] == '-') {
            is_sound = parse_long(&parser, word + 2);
        } else {
            is_sound = parse_letters(&parser, word + 1);
        }
    }
    return is_sound;
}

void arguments_free(struct arguments *arguments) {
    free(arguments->settings);
    free((void *)arguments->operands);
}

/* NULL if the option was not given. */
static const struct setting *last_setting(const struct arguments *arguments, const struct option *option) {
    assert(option);
    for (size_t i = arguments->setting_count; i > 0; i--)
        if (arguments->settings[i - 1].option == option)
            return &arguments->settings[i - 1];
    return NULL;
}

static bool is_given(const struct arguments *arguments, const char *name) {
    return last_setting(arguments, option_named(arguments->program, name)) != NULL;
}

const struct setting *arguments_find_printer(const struct arguments *arguments) {
    for (size_t i = 0; option_at(arguments->program, i); i++) {
        const struct option *option = option_at(arguments->program, i);
        if (option->print && last_setting(arguments, option))
            return last_setting(arguments, option);
    }
    return NULL;
}

static bool check_option(const struct arguments *arguments, const struct option *option) {
    for (const char *const *other = option->clashes; other && *other; other++)
        if (is_given(arguments, *other))
            return COMPLAIN(NULL, "--%s cannot go with --%s", option->name, *other);
    if (!option->needs || is_given(arguments, option->needs))
        return true;
    char *synopsis = option_synopsis(option_named(arguments->program, option->needs));
    report_error(NULL, "--%s matters only with %s", option->name, synopsis);
    free(synopsis);
    return false;
}

/* Whether the last use of the setting's option has another value. */
static bool is_contradicted(const struct arguments *arguments, const struct setting *setting) {
    return setting->value && strcmp(setting->value, last_setting(arguments, setting->option)->value) != 0;
}

bool arguments_check(const struct arguments *arguments) {
    for (size_t i = 0; i < arguments->setting_count; i++) {
        const struct setting *setting = &arguments->settings[i];
        if (setting->option->repetition != ONLY_ONCE || !is_contradicted(arguments, setting))
            continue;
        char *synopsis = option_synopsis(setting->option);
        report_error(NULL, "--%s is given as both '%s' and '%s'; give just one %s", setting->option->name,
                     setting->value, last_setting(arguments, setting->option)->value, synopsis);
        free(synopsis);
        return false;
    }
    for (size_t i = 0; option_at(arguments->program, i); i++) {
        const struct option *option = option_at(arguments->program, i);
        if (last_setting(arguments, option) && !check_option(arguments, option))
            return false;
    }
    return true;
}

bool parse_whole(const char *text, const char **end, uint64_t *number) {
    char *stop = NULL;
    errno = 0;
    *number = strtoull(text, &stop, 10);
    *end = stop;
    return *text >= '0' && *text <= '9' && errno == 0;
}

bool parse_number(const char *text, double *number) {
    char *end = NULL;
    errno = 0;
    *number = strtod(text, &end);
    return end != text && *end == '\0' && (isfinite(*number) || errno == ERANGE);
}

/* Fills in the number that the setting's value stands for, if it is of such a kind. */
static bool convert_value(struct setting *setting) {
    const struct option *option = setting->option;
    if (option->kind == VALUE_NUMBER && !parse_number(setting->value, &setting->number))
        return COMPLAIN(NULL, "--%s takes a number, not '%s'", option->name, setting->value);
    if (option->kind != VALUE_WHOLE)
        return true;
    const char *end = NULL;
    const bool has_digits = parse_whole(setting->value, &end, &setting->whole);
    if (!has_digits || *end || setting->whole < option->least || setting->whole > option->most)
        return COMPLAIN(NULL, "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                        option->name, option->least, option->most, setting->value);
    return true;
}

static bool is_overruled(const struct arguments *arguments, const struct setting *setting) {
    return setting->option->repetition != EACH_COUNTS && setting != last_setting(arguments, setting->option);
}

bool arguments_apply(const struct arguments *arguments, struct config *config) {
    for (size_t i = 0; i < arguments->setting_count; i++) {
        struct setting setting = arguments->settings[i];
        if (setting.option->print || is_overruled(arguments, &arguments->settings[i]))
            continue;
        if (!convert_value(&setting))
            return false;
        const char *refusal = setting.option->handler(config, &setting);
        if (refusal)
            return COMPLAIN(NULL, "--%s: %s", setting.option->name, refusal);
    }
    return true;
}
