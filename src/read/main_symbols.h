/* The main symbols are the two that fill most of a maze. The more wall-like is the wall, and the other is the
 * floor. */
#ifndef READ_MAIN_SYMBOLS_H
#define READ_MAIN_SYMBOLS_H

#include "read/reading.h"

/* Decides them from among the symbols that have no role yet. One that is too doubtful is left undecided. */
bool main_symbols_infer(struct reading *reading);

#endif
