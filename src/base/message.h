/* Inside the library a function that can fail returns false, having written the cause in a message. */
#ifndef BASE_MESSAGE_H
#define BASE_MESSAGE_H

#include "base/machine.h"
#include "mazesolve.h"

/* A place in the input. Both count from 1, and 0 means unknown. */
struct place {
    size_t line, column;
};

#define NOWHERE ((struct place){0, 0})

struct maze_message {
    maze_status status;
    struct place place;
    char text[400];
};

PRINTF_LIKE(4, 5)
void message_set(maze_message *message, maze_status status, struct place place, const char *format, ...);

/* These set the message and have the value false, for `return FAIL(...)` or `return is_fine || FAIL(...)`.
 * FAIL_AT blames a place in the input. */
#define FAIL(message, status, ...) (message_set(message, status, NOWHERE, __VA_ARGS__), false)
#define FAIL_AT(message, place, ...) (message_set(message, MAZE_BAD_INPUT, place, __VA_ARGS__), false)
/* Like FAIL, for a public function that is given a bad option. Its value is MAZE_BAD_OPTION. */
#define REFUSE(message, ...) (message_set(message, MAZE_BAD_OPTION, NOWHERE, __VA_ARGS__), MAZE_BAD_OPTION)

static inline maze_status status_of(bool succeeded, const maze_message *message) {
    return succeeded ? MAZE_OK : message->status;
}

#endif
