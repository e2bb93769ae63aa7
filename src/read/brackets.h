/* Finds where a text has rows in brackets: [[0,1],[1,0]], {{0,1},{1,0}}, ["S#", ".E"], [0,1] on each line,
 * or MATLAB's [0 1;1 0]. */
#ifndef READ_BRACKETS_H
#define READ_BRACKETS_H

#include "read/tokens.h"

struct brackets {
    size_t lists;       /* how many there are; only in a JSON object is more than one looked for */
    bool in_object;     /* the text is a JSON object */
    struct tokens rows; /* of the first list */
};

struct brackets brackets_find(const struct reading *reading);

#endif
