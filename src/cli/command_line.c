/* Parses a command line against a table of options, checks the settings against each other, and applies
 * them. These are separate steps because the settings are applied once for each thread. */
#include "cli/command_line.h"

#include "cli/files.h"
#include "cli/output.h"

#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Reading the table. */

const struct option *option_named(const struct program *program, const char *name) {
    for (const struct option *option = program->options; option->name; option++)
        if (strcmp(option->name, name) == 0)
            return option;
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

/* Suggesting a name for a mistyped one. */

enum {
    LONGEST_NAME = 32, /* a longer word is taken to be unlike any other */
    SHORTEST_ABBREVIATION = 3,
    LONGEST_SHORT_WORD = 3
};

/* The name that a mistyped word was most likely meant to be, among the names considered so far. */
struct suggestion {
    const char *typed;
    const char *name; /* NULL if none has been near enough */
    size_t distance;  /* another name must be nearer than this to be suggested instead */
};

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Counts the letters to add, drop, change or swap to turn one word into the other, which is the restricted
 * Damerau-Levenshtein distance. */
static size_t edit_distance(const char *a, const char *b) {
    const size_t a_size = strlen(a);
    const size_t b_size = strlen(b);
    if (a_size > LONGEST_NAME || b_size > LONGEST_NAME)
        return LONGEST_NAME;
    size_t table[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a_size; i++) {
        for (size_t j = 0; j <= b_size; j++) {
            size_t best = i + j;
            if (i && j) {
                best = table[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
                best = smaller(best, smaller(table[i - 1][j], table[i][j - 1]) + 1);
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                best = smaller(best, table[i - 2][j - 2] + 1);
            table[i][j] = best;
        }
    }
    return table[a_size][b_size];
}

static struct suggestion suggestion_for(const char *typed) {
    /* Two slips would turn a short word into almost any other. */
    const size_t most_slips = strlen(typed) <= LONGEST_SHORT_WORD ? 1 : 2;
    return (struct suggestion){typed, NULL, most_slips + 1};
}

static void suggestion_consider(struct suggestion *suggestion, const char *name) {
    const size_t shorter = smaller(strlen(name), strlen(suggestion->typed));
    const bool is_abbreviation =
        shorter >= SHORTEST_ABBREVIATION && strncmp(name, suggestion->typed, shorter) == 0;
    const size_t distance = is_abbreviation ? 1 : edit_distance(suggestion->typed, name);
    if (distance < suggestion->distance) {
        suggestion->distance = distance;
        suggestion->name = name;
    }
}

/* Returns the option that someone who types this name probably wants, as they should type it, or NULL. The
 * caller frees it. A name may also be a value, as json is of --format. */
static char *guess_option(const struct program *program, const char *name) {
    for (const struct first_guess *guess = program->guesses; guess->meant; guess++)
        for (const char *const *typed = guess->typed; *typed; typed++)
            if (strcmp(*typed, name) == 0)
                return new_text("%s", guess->meant);
    if (strlen(name) < 2)
        return NULL;
    size_t choice = 0;
    for (const struct option *option = program->options; option->name; option++)
        if (option->is_common && option->list && maze_list_find(*option->list, name, &choice))
            return new_text("--%s=%s", option->name, option_choice(option, choice));
    struct suggestion suggestion = suggestion_for(name);
    for (const struct option *option = program->options; option->name; option++)
        suggestion_consider(&suggestion, option->name);
    return suggestion.name ? new_text("--%s", suggestion.name) : NULL;
}

static void report_unknown_option(const struct program *program, const char *dashes, const char *name) {
    char *meant = guess_option(program, name);
    if (meant)
        report_error(NULL, "unknown option %s%s; did you mean %s?", dashes, name, meant);
    else
        report_error(NULL, "unknown option %s%s; see %s --help", dashes, name, PROGRAM_NAME);
    free(meant);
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

/* Parsing the words into settings and operands. */

struct word_parser {
    struct arguments *arguments;
    char **words; /* the words not yet taken */
};

/* Returns NULL at the end. */
static const char *take_word(struct word_parser *parser) {
    const char *word = *parser->words;
    if (word)
        parser->words++;
    return word;
}

static bool find_choice(const struct option *option, const char *value, size_t *index) {
    if (option->list)
        return maze_list_find(*option->list, value, index);
    for (*index = 0; option->words[*index]; ++*index)
        if (compare_ignoring_case(option->words[*index], value) == 0)
            return true;
    return false;
}

/* Checks that the setting has a value, and looks that value up if the option has choices. */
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

static void push_setting(struct arguments *arguments, struct setting setting) {
    arguments->settings = with_room_for(arguments->settings, arguments->setting_count, sizeof setting);
    arguments->settings[arguments->setting_count++] = setting;
}

/* Makes a setting of each choice in a list, as if the option had been repeated. */
static bool add_listed_choices(struct arguments *arguments, struct setting list) {
    for (const char *rest = list.value;; rest += strcspn(rest, ",") + 1) {
        char *choice = new_text("%.*s", (int)strcspn(rest, ","), rest);
        struct setting setting = {list.option, list.by_letter, .value = choice};
        const bool is_known = check_value(&setting); /* which replaces the value with the listed name */
        free(choice);
        if (!is_known)
            return false;
        push_setting(arguments, setting);
        if (!strchr(rest, ','))
            break;
    }
    push_setting(arguments,
                 (struct setting){.option = option_named(arguments->program, list.option->list_implies)});
    return true;
}

/* Adds a setting to the arguments. If its option takes a value and none was attached, as in --algo=bfs,
 * the next word is the value. */
static bool add_setting(struct word_parser *parser, struct setting setting) {
    if (option_takes_value(setting.option)) {
        if (!setting.value)
            setting.value = take_word(parser);
        if (setting.option->list_implies && setting.value && strchr(setting.value, ','))
            return add_listed_choices(parser->arguments, setting);
        if (!check_value(&setting))
            return false;
    } else if (setting.value) {
        return COMPLAIN(NULL, "--%s takes no value", setting.option->name);
    }
    push_setting(parser->arguments, setting);
    return true;
}

/* Parses NAME or NAME=VALUE. */
static bool parse_long(struct word_parser *parser, const char *text) {
    const char *equals = strchr(text, '=');
    char *name = new_text("%.*s", (int)strcspn(text, "="), text);
    const struct option *option = option_named(parser->arguments->program, name);
    if (!option)
        report_unknown_option(parser->arguments->program, "--", name);
    free(name);
    if (!option)
        return false;
    return add_setting(parser, (struct setting){option, .value = equals ? equals + 1 : NULL});
}

static const struct option *option_with_letter(const struct program *program, char letter) {
    for (const struct option *option = program->options; option->name; option++)
        if (option->letter == letter)
            return option;
    return NULL;
}

/* Parses a group of short options. The first of them that takes a value takes the rest of the word,
 * as in -qj2. */
static bool parse_letters(struct word_parser *parser, const char *letters) {
    for (; *letters; letters++) {
        const struct option *option = option_with_letter(parser->arguments->program, *letters);
        if (!option) {
            report_unknown_option(parser->arguments->program, "-", (const char[]){*letters, '\0'});
            return false;
        }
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
    struct word_parser parser = {arguments, argv};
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

/* Checking the settings against each other. */

/* Returns NULL if the option was not given. */
static const struct setting *last_setting(const struct arguments *arguments, const struct option *option) {
    assert(option);
    for (size_t i = arguments->setting_count; i > 0; i--)
        if (arguments->settings[i - 1].option == option)
            return &arguments->settings[i - 1];
    return NULL;
}

const struct setting *arguments_find(const struct arguments *arguments, const char *name) {
    return last_setting(arguments, option_named(arguments->program, name));
}

static bool check_option(const struct arguments *arguments, const struct option *option) {
    for (const char *const *other = option->clashes; other && *other; other++)
        if (arguments_find(arguments, *other))
            return COMPLAIN(NULL, "--%s cannot go with --%s", option->name, *other);
    if (!option->needs || arguments_find(arguments, option->needs))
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
    for (const struct option *option = arguments->program->options; option->name; option++) {
        if (last_setting(arguments, option) && !check_option(arguments, option))
            return false;
    }
    return true;
}

/* Applying the settings. */

/* Parses the digits at the front of the text, and sets *end past them. */
static bool parse_digits(const char *text, const char **end, uint64_t *number) {
    char *stop = NULL;
    errno = 0;
    *number = strtoull(text, &stop, 10);
    *end = stop;
    return *text >= '0' && *text <= '9' && errno == 0;
}

bool parse_whole(const char *text, uint64_t *number) {
    return parse_digits(text, &text, number) && *text == '\0';
}

bool parse_size(const char *text, uint64_t *width, uint64_t *height) {
    return parse_digits(text, &text, width) && (*text == 'x' || *text == 'X') &&
           parse_whole(text + 1, height);
}

bool parse_number(const char *text, double *number) {
    char *end = NULL;
    errno = 0;
    *number = strtod(text, &end);
    return end != text && *end == '\0' && (isfinite(*number) || errno == ERANGE);
}

/* Fills in the number that the value stands for, if the option takes a number. */
static bool convert_value(struct setting *setting) {
    const struct option *option = setting->option;
    if (option->kind == VALUE_NUMBER && !parse_number(setting->value, &setting->number))
        return COMPLAIN(NULL, "--%s takes a number, not '%s'", option->name, setting->value);
    if (option->kind != VALUE_WHOLE)
        return true;
    if (!parse_whole(setting->value, &setting->whole) || setting->whole < option->least ||
        setting->whole > option->most)
        return COMPLAIN(NULL, "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                        option->name, option->least, option->most, setting->value);
    return true;
}

static bool is_overruled(const struct arguments *arguments, const struct setting *setting) {
    return setting->option->repetition != EACH_COUNTS && setting != last_setting(arguments, setting->option);
}

/* Returns NULL, or the reason why the setting is refused. */
static const char *apply_setting(const struct setting *setting, void *config) {
    const struct option *option = setting->option;
    if (option->flag)
        memcpy((char *)config + option->flag, &(bool){true}, sizeof(bool));
    if (option->text)
        memcpy((char *)config + option->text, (const void *)&setting->value, sizeof setting->value);
    return option->handler ? option->handler(config, setting) : NULL;
}

bool arguments_apply(const struct arguments *arguments, void *config) {
    for (size_t i = 0; i < arguments->setting_count; i++) {
        struct setting setting = arguments->settings[i];
        if (setting.option->print || is_overruled(arguments, &arguments->settings[i]))
            continue;
        if (!convert_value(&setting))
            return false;
        const char *refusal = apply_setting(&setting, config);
        if (refusal)
            return COMPLAIN(NULL, "--%s: %s", setting.option->name, refusal);
    }
    return true;
}

/* Running a program. */

/* The setting of an option such as --help, or NULL. Of several, the first in the table wins. */
static const struct setting *find_printer(const struct arguments *arguments) {
    for (const struct option *option = arguments->program->options; option->name; option++)
        if (option->print && last_setting(arguments, option))
            return last_setting(arguments, option);
    return NULL;
}

static enum exit_status obey_printer(const struct program *program, const struct setting *setting) {
    struct output output;
    output_open(&output, NULL, 0);
    setting->option->print(program, setting);
    const bool written = output_close(&output, true, standard_error());
    return written ? EXIT_SOLVED : EXIT_TROUBLE;
}

int run_program(const struct program *program, char **argv,
                enum exit_status (*run)(const struct arguments *)) {
    platform_begin();
    struct arguments arguments;
    enum exit_status status = EXIT_TROUBLE;
    if (arguments_parse(&arguments, program, argv)) {
        const struct setting *printer = find_printer(&arguments);
        status = printer ? obey_printer(program, printer) : run(&arguments);
    }
    arguments_free(&arguments);
    return (int)status;
}
