/* What a program prints about itself from its table of options: the help, the version, and scripts that
 * let a shell complete the options. */
#include "cli/command_line.h"

#include <stdlib.h>
#include <string.h>

/* The help and the version. */

/* An option that comes within LEAST_GAP columns of its description puts the description on the next line. */
enum { CHOICE_COLUMN = 10, HELP_COLUMN = 28, LEAST_GAP = 2 };

static void print_option(const struct option *option) {
    char *synopsis = option_synopsis(option);
    int width = option->letter ? printf("  -%c, %s", option->letter, synopsis) : printf("      %s", synopsis);
    free(synopsis);
    if (width > HELP_COLUMN - LEAST_GAP) {
        putchar('\n');
        width = 0;
    }
    printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
}

static void print_list(maze_list list) {
    for (size_t i = 0; maze_list_name(list, i); i++)
        printf("%*s%-*s%s\n", CHOICE_COLUMN, "", HELP_COLUMN - CHOICE_COLUMN, maze_list_name(list, i),
               maze_list_summary(list, i));
}

/* The short help must fit a screen of 24 lines. */
static void print_short_help(const struct program *program) {
    printf("%s\nThe commonest options; --help lists them all, with their choices:\n", program->usage);
    for (const struct option *option = program->options; option->name; option++)
        if (option->is_common)
            print_option(option);
}

static void print_full_help(const struct program *program) {
    fputs(program->usage, stdout);
    for (const struct option *option = program->options; option->name; option++) {
        if (option->heading)
            printf("\n%s:\n", option->heading);
        print_option(option);
        if (option->list)
            print_list(*option->list);
    }
    if (program->notes)
        printf("\n%s", program->notes);
}

void print_help(const struct program *program, const struct setting *setting) {
    if (setting->by_letter)
        print_short_help(program);
    else
        print_full_help(program);
}

void print_version(const struct program *program, const struct setting *setting) {
    (void)program;
    (void)setting;
    printf("%s %s\n", PROGRAM_NAME, MAZE_VERSION);
}

/* Completions. */

enum shell { BASH, ZSH, FISH, SHELL_COUNT };

const char *const SHELL_NAMES[SHELL_COUNT + 1] = {[BASH] = "bash", [ZSH] = "zsh", [FISH] = "fish"};

static bool takes_path(const struct option *option) {
    return option->kind == VALUE_INPUT_FILE || option->kind == VALUE_OUTPUT_FILE ||
           option->kind == VALUE_DIRECTORY;
}

static void print_choices(const char *before, const struct option *option, const char *after) {
    char *choices = option_join_choices(option, " ");
    printf("%s%s%s", before, choices, after);
    free(choices);
}

/* Prints text with a backslash before each of the special characters. */
static void print_escaped(const char *text, const char *special) {
    for (; *text; text++) {
        if (strchr(special, *text))
            putchar('\\');
        putchar(*text);
    }
}

static void print_bash(const struct program *program) {
    printf("# shellcheck shell=bash\n"
           "_%s() {\n"
           "    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} choices=\n"
           "    # Bash makes the equals sign a word of its own.\n"
           "    [ \"$option\" != = ] || option=${COMP_WORDS[COMP_CWORD - 2]}\n"
           "    [ \"$word\" != = ] || word=\n"
           "    case $option in\n",
           PROGRAM_NAME);
    for (const struct option *option = program->options; option->name; option++) {
        if (!option_choice(option, 0))
            continue;
        printf("    --%s", option->name);
        if (option->letter)
            printf(" | -%c", option->letter);
        print_choices(") choices='", option, "' ;;\n");
    }
    printf("    esac\n"
           "    [[ $word != -* ]] || choices='");
    for (const struct option *option = program->options; option->name; option++)
        printf("\n        --%s%s", option->name, option_takes_value(option) ? "=" : "");
    printf("'\n"
           "    mapfile -t COMPREPLY < <(compgen -W \"$choices\" -- \"$word\")\n"
           "    [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace\n"
           "}\n"
           "complete %s-F _%s %s\n",
           program->takes_files ? "-o default " : "", PROGRAM_NAME, PROGRAM_NAME);
}

static void print_zsh_option(const struct option *option) {
    const bool takes_value = option_takes_value(option);
    printf("    %s", option->repetition == EACH_COUNTS ? "'*'" : "");
    if (option->letter)
        printf("{-%c%s,", option->letter, takes_value ? "+" : "");
    printf("--%s%s%s\"[", option->name, takes_value ? "=" : "", option->letter ? "}" : "");
    print_escaped(option->help, "\"$`\\[]");
    putchar(']');
    if (takes_value)
        printf(":%s:", option->name);
    if (option_choice(option, 0))
        print_choices("(", option, ")");
    else if (takes_path(option))
        printf("_files%s", option->kind == VALUE_DIRECTORY ? " -/" : "");
    else if (takes_value)
        putchar(' ');
    puts("\" \\");
}

static void print_zsh(const struct program *program) {
    printf("#compdef %s\n_arguments -s -S \\\n", PROGRAM_NAME);
    for (const struct option *option = program->options; option->name; option++)
        print_zsh_option(option);
    puts(program->takes_files ? "    '*:file:_files'" : "    '*:operand: '");
}

static void print_fish(const struct program *program) {
    if (!program->takes_files)
        printf("complete -c %s -f\n", PROGRAM_NAME);
    for (const struct option *option = program->options; option->name; option++) {
        printf("complete -c %s", PROGRAM_NAME);
        if (option->letter)
            printf(" -s %c", option->letter);
        printf(" -l %s", option->name);
        if (option_takes_value(option))
            fputs(takes_path(option) ? " -r" : " -x", stdout);
        if (option_choice(option, 0))
            print_choices(" -a '", option, "'");
        printf(" -d \"");
        print_escaped(option->help, "\"$\\");
        puts("\"");
    }
}

/* The setting's choice is an index into SHELL_NAMES. */
void print_completions(const struct program *program, const struct setting *setting) {
    static void (*const printers[SHELL_COUNT])(const struct program *) = {
        [BASH] = print_bash, [ZSH] = print_zsh, [FISH] = print_fish};
    printers[setting->choice](program);
}
