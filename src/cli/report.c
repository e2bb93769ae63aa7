#include "cli/report.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static bool error_sink(void *context, const void *bytes, size_t size) {
    (void)context;
    /* Results come first, for a reader who sees both streams. A failure stays in stdout's error flag. */
    fflush(stdout);
    /* Windows takes a buffer by lines for a full one. */
    return maze_file_sink(stderr, bytes, size) && (!memchr(bytes, '\n', size) || fflush(stderr) == 0);
}

struct channel standard_error(void) {
    return (struct channel){error_sink, NULL};
}

static void put(struct channel to, const char *text) {
    to.sink(to.context, text, strlen(text));
}

void report(struct channel to, struct location where, const char *kind, const char *format, ...) {
    char text[1024];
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
    /* The array doubles each time, so it is full exactly when the index is 0 or a power of two. */
    if (index & (index - 1))
        return items;
    return or_exit(index < SIZE_MAX / 2 / size ? realloc(items, (index ? 2 * index : 1) * size) : NULL);
}
