/* The table of algorithms. The functions of a generator are declared in mazesolve.h. */
#ifndef GENERATE_GENERATOR_H
#define GENERATE_GENERATOR_H

#include "base/choice.h"

/* The list MAZE_GENERATORS. */
choice_table generator_choice;

#endif
