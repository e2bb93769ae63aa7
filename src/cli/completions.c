#include "cli/completions.h"

#include <stdlib.h>
#include <string.h>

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
    for (size_t i = 0; option_at(program, i); i++) {
        const struct option *option = option_at(program, i);
        if (!option_choice(option, 0))
            continue;
        printf("    --%s", option->name);
        if (option->letter)
            printf(" | -%c", option->letter);
        print_choices(") choices='", option, "' ;;\n");
    }
    printf("    esac\n"
           "    [[ $word != -* ]] || choices='");
    for (size_t i = 0; option_at(program, i); i++)
        printf("\n        --%s%s", option_at(program, i)->name,
               option_takes_value(option_at(program, i)) ? "=" : "");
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
    for (size_t i = 0; option_at(program, i); i++)
        print_zsh_option(option_at(program, i));
    puts(program->takes_files ? "    '*:file:_files'" : "    '*:operand: '");
}

static void print_fish(const struct program *program) {
    if (!program->takes_files)
        printf("complete -c %s -f\n", PROGRAM_NAME);
    for (size_t i = 0; option_at(program, i); i++) {
        const struct option *option = option_at(program, i);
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

void print_completions(const struct program *program, const struct setting *setting) {
    static void (*const printers[SHELL_COUNT])(const struct program *) = {
        [BASH] = print_bash, [ZSH] = print_zsh, [FISH] = print_fish};
    printers[setting->choice](program);
}
