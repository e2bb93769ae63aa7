/* Plays a search in a terminal. */
#ifndef PICTURE_TERMINAL_H
#define PICTURE_TERMINAL_H

#include "write/writer.h"

/* Calls the writer's pause function, which it must have, after each frame. */
format_function play_in_terminal;

#endif
