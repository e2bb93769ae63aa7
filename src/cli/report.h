/* What every part of the programs uses: exit statuses, messages, and the small allocations without which a
 * program cannot go on. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "cli/system/platform.h"
#include "mazesolve.h"

#define LENGTH(array) (sizeof(array) / sizeof *(array))

/* From best to worst. A run of many jobs exits with the worst. */
enum exit_status { EXIT_SOLVED, EXIT_NO_PATH, EXIT_TROUBLE };

static inline enum exit_status worse_status(enum exit_status a, enum exit_status b) {
    return a > b ? a : b;
}

/* Each program defines this. */
extern const char PROGRAM_NAME[];

/* Somewhere to write: a stream, or a buffer in which the output of a thread waits for its turn. */
struct channel {
    maze_sink *sink;
    void *context;
};

struct channel standard_error(void);

struct location {
    const char *file;    /* NULL for none */
    size_t line, column; /* 0 for none */
};

#define NO_LOCATION ((struct location){NULL, 0, 0})

/* Writes "PROGRAM: FILE:LINE:COLUMN: KIND: TEXT", with control characters in the file and the text
 * escaped. `kind` is a word such as "error", or NULL. */
FORMATS(4, 5)
void report(struct channel to, struct location where, const char *kind, const char *format, ...);
/* The same for one of the library's messages, which knows its own line and column. */
void report_message(struct channel to, const char *file, const char *kind, const maze_message *message);

/* Reports an error on standard error. `file` may be NULL. */
#define report_error(file, ...) report(standard_error(), (struct location){file, 0, 0}, "error", __VA_ARGS__)
/* The same, as an expression that is false, for `return COMPLAIN(...)`. */
#define COMPLAIN(file, ...) (report_error(file, __VA_ARGS__), false)

_Noreturn void exit_for_lack_of_memory(void);

/* The functions below end the program if memory has run out. They serve the program's own small needs,
 * never anything as large as a maze. */

/* Returns its argument, which is the result of an allocation. */
void *or_exit(void *memory);
/* Formats text, which the caller frees. */
FORMATS(1, 2) char *new_text(const char *format, ...);
/* Adds an item to text that the caller will free. If *text is NULL, it becomes the item with no separator. */
void append_item(char **text, const char *separator, const char *item);
/* Makes room for item number `index` in an array that grows by one item at a time. Returns the array,
 * which may have moved. */
void *with_room_for(void *items, size_t index, size_t size);

#endif
