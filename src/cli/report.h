/* Messages, exit statuses, and the memory without which a program cannot go on. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "cli/platform.h"
#include "mazesolve.h"

#define LENGTH(array) (sizeof(array) / sizeof *(array))

/* In order of gravity: a batch exits with the gravest. */
enum exit_status { EXIT_SOLVED, EXIT_NO_PATH, EXIT_TROUBLE };

static inline enum exit_status graver(enum exit_status a, enum exit_status b) {
    return a > b ? a : b;
}

/* Each program defines this. */
extern const char PROGRAM[];

struct channel {
    maze_sink *sink;
    void *context;
};

struct channel standard_error(void);

struct location {
    const char *file; /* NULL for none */
    size_t line, column;
};

/* PROGRAM: FILE:LINE:COLUMN: KIND: TEXT, with the file and the text made safe to show. `kind` may be NULL. */
FORMATS(4, 5)
void report(struct channel to, struct location where, const char *kind, const char *format, ...);
void report_message(struct channel to, const char *file, const char *kind, const maze_message *message);

/* An error on standard error. It is false, for `return COMPLAIN(...)`. */
#define COMPLAIN(file, ...)                                                                                  \
    (report(standard_error(), (struct location){file, 0, 0}, "error", __VA_ARGS__), false)

/* These end the program if memory has run out. They are for its own small needs, never for a maze. */
void *needed(void *memory);
FORMATS(1, 2) char *new_text(const char *format, ...);
/* Makes room for item number `index`, doubling the array when that is a power of two. */
void *with_room_for(void *items, size_t index, size_t size);

#endif
