#include "base/message.h"

#include <stdarg.h>
#include <stdio.h>

void message_set(maze_message *message, maze_status status, struct place place, const char *format, ...) {
    message->status = status;
    message->place = place;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message->text, sizeof message->text, format, arguments);
    va_end(arguments);
}

const char *maze_message_text(const maze_message *message) {
    return message->text;
}

size_t maze_message_line(const maze_message *message) {
    return message->place.line;
}

size_t maze_message_column(const maze_message *message) {
    return message->place.column;
}
