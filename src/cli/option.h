/* How a program describes its command line. Parsing, checking, help and completions all follow from these
 * tables, so a new option is a handler, a row, and its line in the manual. */
#ifndef CLI_OPTION_H
#define CLI_OPTION_H

#include "cli/report.h"

/* What the handlers fill in. Each program defines its own. */
struct config;
struct program;

/* One use of an option on the command line. */
struct setting {
    const struct option *option;
    bool by_letter;
    const char *value; /* NULL if the option takes none; a choice is given in its listed spelling */
    size_t choice;     /* the value's index among the option's choices */
    double number;     /* for VALUE_NUMBER */
    uint64_t whole;    /* for VALUE_WHOLE */
};

/* Returns NULL, or the reason why the setting is refused. It may run once for each thread, so it prints
 * nothing. */
typedef const char *option_handler(struct config *config, const struct setting *setting);

enum value_kind {
    VALUE_TEXT,
    VALUE_NUMBER,
    VALUE_WHOLE,
    VALUE_INPUT_FILE, /* a file that is read, and so is never replaced */
    VALUE_OUTPUT_FILE,
    VALUE_DIRECTORY
};

/* What happens if an option is given again with another value. */
enum repetition {
    LAST_COUNTS,
    EACH_COUNTS,
    ONLY_ONCE /* it is refused, since the second value is as likely to add to the first as to replace it */
};

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): a row reads like its line of help */
struct option {
    const char *name;
    char letter;       /* 0 for none */
    const char *value; /* what the help calls its value; NULL if it takes none, or has `words` */
    const char *help;
    const char *heading; /* starts a new group in the help */
    bool is_common;      /* it is in the short help */

    option_handler *handler;
    /* An option such as --help has this in place of a handler. It prints, and the program does nothing else.
     */
    void (*print)(const struct program *program, const struct setting *setting);

    const maze_list *list;    /* the choices, if they are one of the library's lists */
    const char *const *words; /* the choices, if they are the option's own */
    uint64_t least, most;     /* for VALUE_WHOLE */
    enum value_kind kind;
    enum repetition repetition;

    const char *const *clashes;     /* options that it cannot go with; either row of a pair may say so */
    const char *needs;              /* an option without which it means nothing */
    const maze_trait *format_trait; /* what the format must be able to do */
};

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define FROM_LIST(list) (&(const maze_list){list})
#define WITH_TRAIT(trait) (&(const maze_trait){trait})

struct option_table {
    const struct option *rows;
    size_t count;
};

struct program {
    const char *usage;                        /* the help before the options */
    const char *notes;                        /* the help after them, or NULL */
    bool takes_files;                         /* as its operands */
    const struct option_table *const *tables; /* ends with NULL */
};

/* The rows of all the program's tables in turn; NULL past the last. */
const struct option *option_at(const struct program *program, size_t index);
/* NULL if there is no such option. */
const struct option *option_named(const struct program *program, const char *name);
bool option_takes_value(const struct option *option);
/* NULL past the last choice, and so at once for an option that takes any value. */
const char *option_choice(const struct option *option, size_t index);
/* The choices with a separator between them, for the caller to free. */
char *option_join_choices(const struct option *option, const char *separator);
/* How the option is written, such as "--algo=NAME", for the caller to free. */
char *option_synopsis(const struct option *option);

#endif
