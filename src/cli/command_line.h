/* The command line of either program, in the GNU style. A program describes its options in one table.
 * Parsing and checking (command_line.c) and the help and the completions (help.c) all follow from that
 * table, so a new option is a row, perhaps a handler, and a line in the manual.
 *
 * A function here that returns false has already reported the reason. */
#ifndef CLI_COMMAND_LINE_H
#define CLI_COMMAND_LINE_H

#include "cli/report.h"

/* The table of options. */

struct program;

/* One use of an option on the command line. */
struct setting {
    const struct option *option;
    bool by_letter;    /* it was written as -x, not as --name */
    const char *value; /* NULL if the option takes none; a choice is given in its listed spelling */
    size_t choice;     /* the value's index among the option's choices */
    double number;     /* for VALUE_NUMBER */
    uint64_t whole;    /* for VALUE_WHOLE */
};

/* Applies a setting to `config`, which is whatever the program gave to arguments_apply. Returns NULL, or the
 * reason why the setting is refused. A handler may run once for each thread, so it must print nothing. */
typedef const char *option_handler(void *config, const struct setting *setting);
/* Prints something about the program, as --help does. The program then does nothing else. */
typedef void option_printer(const struct program *program, const struct setting *setting);

enum value_kind {
    VALUE_TEXT,
    VALUE_NUMBER,
    VALUE_WHOLE,
    VALUE_INPUT_FILE, /* a file that is read, and so is never replaced */
    VALUE_OUTPUT_FILE,
    VALUE_DIRECTORY
};

/* What happens if an option is given again with another value. ONLY_ONCE refuses the repeat, for options
 * where the user may mean either to add to the first value or to replace it. */
enum repetition { LAST_COUNTS, EACH_COUNTS, ONLY_ONCE };

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): a row reads like its line of help */
struct option {
    const char *name;
    char letter;       /* 0 for none */
    const char *value; /* what the help calls its value; NULL if it takes none, or has `words` */
    const char *help;
    const char *heading; /* starts a new group in the help */
    bool is_common;      /* the short help shows this option */

    /* What the option does. It has either a printer, or at least one of `handler`, `flag` and `text`. An
     * offset of 0 means none, so a config's first member cannot be set through `flag` or `text`. */
    option_printer *print;
    option_handler *handler;
    size_t flag; /* the offset in the config of a bool that is set to true */
    size_t text; /* the offset in the config of a string pointer that is set to the value */

    /* Which values the option takes. */
    const maze_list *list;    /* the choices, if they are one of the library's lists */
    const char *const *words; /* the choices, if they are the option's own */
    uint64_t least, most;     /* for VALUE_WHOLE */
    enum value_kind kind;
    enum repetition repetition;
    /* If set, several choices may be given with commas between them, which also gives this other option. */
    const char *list_implies;

    /* Which other options and formats the option can be used with. */
    const char *const *clashes;     /* options that it cannot go with; either row of a pair may say so */
    const char *needs;              /* an option without which it means nothing */
    const maze_trait *format_trait; /* what the output format must be able to do */
};

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define FROM_LIST(list) (&(const maze_list){list})
#define WITH_TRAIT(trait) (&(const maze_trait){trait})

option_printer print_help, print_version, print_completions;
extern const char *const SHELL_NAMES[];

/* Every table ends with these rows, the last of which has no name. */
/* clang-format off */
#define LAST_OPTIONS \
    {"help", 'h', .help = "show this help; -h shows one screen of it", .heading = "Help", .print = print_help}, \
    {"version", .help = "show the version", .print = print_version}, \
    {"completions", .words = SHELL_NAMES, .help = "print a script that completes these options", \
     .print = print_completions}, \
    {.name = NULL}
/* clang-format on */

/* What people type for an option because other programs call it that. */
struct first_guess {
    const char *const *typed; /* names, or single letters, without their dashes */
    const char *meant;        /* what to type instead */
};

struct program {
    const char *usage; /* the help before the options */
    const char *notes; /* the help after them, or NULL */
    bool takes_files;  /* its operands are the names of files */
    const struct option *options;
    const struct first_guess *guesses; /* the last has no `meant` */
};

/* Returns NULL if there is no such option. */
const struct option *option_named(const struct program *program, const char *name);
bool option_takes_value(const struct option *option);
/* Returns NULL past the last choice, and so at once for an option that takes any value. */
const char *option_choice(const struct option *option, size_t index);
/* The choices with a separator between them, for the caller to free. */
char *option_join_choices(const struct option *option, const char *separator);
/* How the option is written, such as "--algo=NAME", for the caller to free. */
char *option_synopsis(const struct option *option);

/* A parsed command line. */

struct arguments {
    const struct program *program;
    struct setting *settings; /* in the order given */
    size_t setting_count;
    const char **operands;
    size_t operand_count;
};

/* Does the work of a main function: parses the command line, and then either obeys an option such as --help
 * or calls `run`. Returns the exit status. */
int run_program(const struct program *program, char **argv,
                enum exit_status (*run)(const struct arguments *));

/* `argv` ends with NULL and must outlive the arguments. Free the arguments whether or not this succeeds. */
bool arguments_parse(struct arguments *arguments, const struct program *program, char **argv);
void arguments_free(struct arguments *arguments);
/* The last setting of the option with that name, or NULL if the option was not given. */
const struct setting *arguments_find(const struct arguments *arguments, const char *name);
/* Checks the clashes, needs and repetitions that the table states. */
bool arguments_check(const struct arguments *arguments);
/* Applies each setting to the config, in the order given, except those that a later setting overrules. */
bool arguments_apply(const struct arguments *arguments, void *config);

/* Parses text that is only digits. Returns false, without a report, if there are none or too many. */
bool parse_whole(const char *text, uint64_t *number);
/* Parses the whole text as WIDTHxHEIGHT. */
bool parse_size(const char *text, uint64_t *width, uint64_t *height);
/* Parses text that is a number and nothing else, and reports nothing. A number too large for a double becomes
 * infinite, so that it is refused later for its size and not for its form. */
bool parse_number(const char *text, double *number);

#endif
