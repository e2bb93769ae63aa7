#include "cli/help.h"

#include "cli/completions.h"
#include "cli/output.h"

#include <stdlib.h>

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

/* This must fit a screen of 24 lines. */
static void print_short_help(const struct program *program) {
    printf("%s\nThe commonest options; --help lists them all, with their choices:\n", program->usage);
    for (size_t i = 0; option_at(program, i); i++)
        if (option_at(program, i)->is_common)
            print_option(option_at(program, i));
}

static void print_full_help(const struct program *program) {
    fputs(program->usage, stdout);
    for (size_t i = 0; option_at(program, i); i++) {
        const struct option *option = option_at(program, i);
        if (option->heading)
            printf("\n%s:\n", option->heading);
        print_option(option);
        if (option->list)
            print_list(*option->list);
    }
    if (program->notes)
        printf("\n%s", program->notes);
}

static void print_help(const struct program *program, const struct setting *setting) {
    if (setting->by_letter)
        print_short_help(program);
    else
        print_full_help(program);
}

static void print_version(const struct program *program, const struct setting *setting) {
    (void)program;
    (void)setting;
    printf("%s %s\n", PROGRAM_NAME, MAZE_VERSION);
}

static const struct option rows[] = {
    {"help", 'h', .help = "show this help; -h shows one screen of it", .heading = "Help",
     .print = print_help},
    {"version", .help = "show the version", .print = print_version},
    {"completions", .words = SHELL_NAMES, .help = "print a script that completes these options",
     .print = print_completions},
};

const struct option_table HELP_OPTIONS = {rows, LENGTH(rows)};

enum exit_status print_about(const struct program *program, const struct setting *setting) {
    struct output output;
    output_open(&output, NULL, 0);
    setting->option->print(program, setting);
    const bool written = output_close(&output, true, standard_error());
    return written ? EXIT_SOLVED : EXIT_TROUBLE;
}
