/* Plays a search in a terminal. */
#ifndef WRITE_TERMINAL_H
#define WRITE_TERMINAL_H

#include "write/writer.h"

format_function play_in_terminal;

#endif
