#include "cli/arguments.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 32, HELP_COLUMN = 28 };

/* Letters to add, drop, change or swap, to turn one word into the other. */
static size_t spelling_distance(const char *a, size_t a_size, const char *b) {
    size_t table[LONGEST_NAME + 1][LONGEST_NAME + 1];
    const size_t b_size = strlen(b);
    if (a_size > LONGEST_NAME || b_size > LONGEST_NAME)
        return LONGEST_NAME;
    for (size_t i = 0; i <= a_size; i++) {
        for (size_t j = 0; j <= b_size; j++) {
            size_t best = i && j ? table[i - 1][j - 1] + (a[i - 1] != b[j - 1]) : i + j;
            if (i && table[i - 1][j] < best)
                best = table[i - 1][j] + 1;
            if (j && table[i][j - 1] < best)
                best = table[i][j - 1] + 1;
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] && table[i - 2][j - 2] < best)
                best = table[i - 2][j - 2] + 1;
            table[i][j] = best;
        }
    }
    return table[a_size][b_size];
}

struct suggestion {
    const char *typed;
    size_t size, distance;
    const char *name;
};

static struct suggestion suggestion_for(const char *typed, size_t size) {
    return (struct suggestion){typed, size, size < 4 ? 2 : 3, NULL};
}

static void consider(struct suggestion *suggestion, const char *name) {
    const size_t shorter = strlen(name) < suggestion->size ? strlen(name) : suggestion->size;
    const bool same_start = shorter >= 3 && strncmp(name, suggestion->typed, shorter) == 0;
    const size_t distance = same_start ? 1 : spelling_distance(suggestion->typed, suggestion->size, name);
    if (distance < suggestion->distance) {
        suggestion->distance = distance;
        suggestion->name = name;
    }
}

static const struct option *find_long(const struct arguments *arguments, const char *name, size_t size) {
    struct suggestion suggestion = suggestion_for(name, size);
    for (const struct option *option = arguments->options;
         option < arguments->options + arguments->option_count; option++) {
        if (strlen(option->name) == size && memcmp(option->name, name, size) == 0)
            return option;
        consider(&suggestion, option->name);
    }
    if (suggestion.name)
        (void)COMPLAIN(NULL, "unknown option --%.*s; did you mean --%s?", (int)size, name, suggestion.name);
    else
        (void)COMPLAIN(NULL, "unknown option --%.*s; see %s --help", (int)size, name, PROGRAM);
    return NULL;
}

static const struct option *find_short(const struct arguments *arguments, const char *letter) {
    for (size_t i = 0; i < arguments->option_count; i++)
        if (arguments->options[i].letter == *letter)
            return &arguments->options[i];
    (void)COMPLAIN(NULL, "unknown option -%c; see %s --help", *letter, PROGRAM);
    return NULL;
}

static bool check_listed(const struct option *option, const char *value) {
    struct suggestion suggestion = suggestion_for(value, strlen(value));
    char names[400] = "";
    const char *name = NULL;
    for (size_t i = 0; (name = maze_list_name(*option->choices, i)); i++) {
        if (strcmp(name, value) == 0)
            return true;
        consider(&suggestion, name);
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", i ? ", " : "", name);
    }
    if (suggestion.name)
        return COMPLAIN(NULL, "unknown --%s '%s'; did you mean '%s'? The choices are %s", option->name, value,
                        suggestion.name, names);
    return COMPLAIN(NULL, "unknown --%s '%s'; the choices are %s", option->name, value, names);
}

static bool check_value(const struct option *option, const char *value) {
    if (option->choices)
        return check_listed(option, value);
    if (!strchr(option->value, '|'))
        return *value ||
               COMPLAIN(NULL, "--%s needs a value: --%s=%s", option->name, option->name, option->value);
    for (const char *word = option->value; *word;) {
        const size_t size = strcspn(word, "|");
        if (strlen(value) == size && memcmp(word, value, size) == 0)
            return true;
        word += size + (word[size] == '|');
    }
    return COMPLAIN(NULL, "--%s is %s, not '%s'", option->name, option->value, value);
}

/* `attached` is the value in the option's own word, if it has one; otherwise the next word is taken. */
static bool add_setting(struct arguments *arguments, const struct option *option, const char *attached,
                        char ***words) {
    const char *value = attached;
    if (!option->value && attached)
        return COMPLAIN(NULL, "--%s takes no value", option->name);
    if (option->value && !attached && !(value = *++*words))
        return COMPLAIN(NULL, "--%s needs a value: --%s=%s", option->name, option->name, option->value);
    if (option->value && !check_value(option, value))
        return false;
    arguments->settings =
        with_room_for(arguments->settings, arguments->setting_count, sizeof *arguments->settings);
    arguments->settings[arguments->setting_count++] =
        (struct setting){(size_t)(option - arguments->options), value ? value : ""};
    return true;
}

static bool parse_letters(struct arguments *arguments, char ***words) {
    for (const char *letter = **words + 1; *letter; letter++) {
        const struct option *option = find_short(arguments, letter);
        if (!option || !add_setting(arguments, option, option->value && letter[1] ? letter + 1 : NULL, words))
            return false;
        if (option->value)
            break;
    }
    return true;
}

bool arguments_parse(struct arguments *arguments, int argc, char **argv) {
    arguments->operands = needed(calloc((size_t)argc + 1, sizeof *arguments->operands));
    bool only_operands = false;
    for (char **words = argv + (argc > 0); *words; words++) {
        const char *word = *words;
        if (only_operands || word[0] != '-' || word[1] == '\0') {
            arguments->operands[arguments->operand_count++] = word;
        } else if (strcmp(word, "--") == 0) {
            only_operands = true;
        } else if (word[1] == '-') {
            const char *equals = strchr(word, '=');
            const struct option *option = find_long(arguments, word + 2, strcspn(word + 2, "="));
            if (!option || !add_setting(arguments, option, equals ? equals + 1 : NULL, &words))
                return false;
        } else if (!parse_letters(arguments, &words)) {
            return false;
        }
    }
    return true;
}

void arguments_free(struct arguments *arguments) {
    free(arguments->settings);
    free((void *)arguments->operands);
}

static void print_choices(maze_list list) {
    const char *name = NULL;
    for (size_t i = 0; (name = maze_list_name(list, i)); i++)
        printf("%*s%-*s%s\n", 10, "", HELP_COLUMN - 10, name, maze_list_summary(list, i));
}

void arguments_print_options(const struct arguments *arguments) {
    for (const struct option *option = arguments->options;
         option < arguments->options + arguments->option_count; option++) {
        if (option->heading)
            printf("\n%s:\n", option->heading);
        int width = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
        width +=
            printf("--%s%s%s", option->name, option->value ? "=" : "", option->value ? option->value : "");
        if (width > HELP_COLUMN - 2) {
            putchar('\n');
            width = 0;
        }
        printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
        if (option->choices)
            print_choices(*option->choices);
    }
}

const char *given(const struct arguments *arguments, size_t option) {
    for (size_t i = arguments->setting_count; i--;)
        if (arguments->settings[i].option == option)
            return arguments->settings[i].value;
    return NULL;
}

bool given_as(const struct arguments *arguments, size_t option, const char *value) {
    const char *actual = given(arguments, option);
    return actual && strcmp(actual, value) == 0;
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
    *number = strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*number);
}

bool given_whole(const struct arguments *arguments, size_t option, uint64_t least, uint64_t most,
                 uint64_t *number) {
    const char *text = given(arguments, option);
    const char *end = NULL;
    return !text || (parse_whole(text, &end, number) && !*end && *number >= least && *number <= most) ||
           COMPLAIN(NULL, "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                    arguments->options[option].name, least, most, text);
}

bool given_number(const struct arguments *arguments, size_t option, double *number) {
    const char *text = given(arguments, option);
    return !text || parse_number(text, number) ||
           COMPLAIN(NULL, "--%s takes a number, not '%s'", arguments->options[option].name, text);
}

bool is_any_of(const char *name, const char *const *names) {
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names != NULL;
}
