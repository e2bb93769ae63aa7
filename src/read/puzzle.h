/* Reads the rules of a puzzle: first what its symbols are, then where they are, and last the places that its
 * options name. */
#ifndef READ_PUZZLE_H
#define READ_PUZZLE_H

#include "read/reading.h"

/* A step of the legend, after the options that say what is wall and floor. */
bool puzzle_assign_symbols(struct reading *reading);
/* Notes a cell of the grid in the maze's puzzle, if its symbol is part of that. Cells come in reading order.
 */
bool puzzle_take_cell(struct reading *reading, const struct symbol *symbol, node_id cell);
/* The last step of any reading. */
bool puzzle_finish(struct reading *reading);

struct hint {
    char text[100];
};

/* The end of a message about an unknown symbol: the option for the rule that it looks like, or nothing. */
struct hint puzzle_hint(const struct reading *reading, const struct symbol *unknown);

#endif
