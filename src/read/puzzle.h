/* Reads the rules of a puzzle: first what its symbols are, then where they are, and last the places that
 * its options name. */
#ifndef READ_PUZZLE_H
#define READ_PUZZLE_H

#include "read/reading.h"

/* Decides which symbols are items, portals, arrows, keys and doors. The legend calls this once it has
 * applied the options that say what is wall and floor. */
bool puzzle_assign_symbols(struct reading *reading);
/* Adds a cell to the maze's puzzle if its symbol is a part of the puzzle. Cells must come
 * in reading order. */
bool puzzle_take_cell(struct reading *reading, const struct symbol *symbol, node_id cell);
/* Finds the places that options name, and checks the whole puzzle. This is the last step of any reading. */
bool puzzle_finish(struct reading *reading);

struct puzzle_hint {
    char text[100];
};

/* The end of a message about an unknown symbol. It names the option for the rule that the symbol seems to
 * belong to, or is empty. */
struct puzzle_hint puzzle_hint(const struct reading *reading, const struct symbol *unknown);

#endif
