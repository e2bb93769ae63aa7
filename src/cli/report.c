#include "cli/report.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_MESSAGE = 1024 }; /* in bytes; the text of a longer one is cut short */

static bool error_sink(void *context, const void *bytes, size_t size) {
    (void)context;
    /* Results are flushed first, so that a user who sees both streams sees them in order. If that fails,
     * the error flag of stdout keeps the failure for output_flush to find. */
    fflush(stdout);
    /* Windows treats line buffering as full buffering, so each line is flushed here. */
    return maze_file_sink(stderr, bytes, size) && (!memchr(bytes, '\n', size) || fflush(stderr) == 0);
}

struct channel standard_error(void) {
    return (struct channel){error_sink, NULL};
}

static void put(struct channel to, const char *text) {
    to.sink(to.context, text, strlen(text));
}

void report(struct channel to, struct location where, const char *kind, const char *format, ...) {
    char text[LONGEST_MESSAGE];
    put(to, PROGRAM_NAME);
    put(to, ": ");
    if (where.file) {
        maze_write_escaped(where.file, to.sink, to.context);
        snprintf(text, sizeof text,
                 where.column ? ":%zu:%zu: "
                 : where.line ? ":%zu: "
                              : ": ",
                 where.line, where.column);
        put(to, text);
    }
    if (kind) {
        put(to, kind);
        put(to, ": ");
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    maze_write_escaped(text, to.sink, to.context);
    put(to, "\n");
}

void report_message(struct channel to, const char *file, const char *kind, const maze_message *message) {
    report(to, (struct location){file, maze_message_line(message), maze_message_column(message)}, kind, "%s",
           maze_message_text(message));
}

_Noreturn void exit_for_lack_of_memory(void) {
    report_error(NULL, "out of memory");
    exit(EXIT_TROUBLE);
}

void *or_exit(void *memory) {
    if (!memory)
        exit_for_lack_of_memory();
    return memory;
}

char *new_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = or_exit(length < 0 ? NULL : malloc((size_t)length + 1));
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

void append_item(char **text, const char *separator, const char *item) {
    char *longer = *text ? new_text("%s%s%s", *text, separator, item) : new_text("%s", item);
    free(*text);
    *text = longer;
}

void *with_room_for(void *items, size_t index, size_t size) {
    /* The capacity doubles each time, so the array is full exactly when the index is 0 or a power of two. */
    if (index & (index - 1))
        return items;
    return or_exit(index < SIZE_MAX / 2 / size ? realloc(items, (index ? 2 * index : 1) * size) : NULL);
}
