/* Most fields of a large table differ only in their first byte, as 0 and 1 do, or 0.0 and 1.0, and have the
 * same separator after them. Those are taken in bulk. */
#ifndef READ_FIELD_RUN_H
#define READ_FIELD_RUN_H

#include "read/tokens.h"

enum { LONGEST_GAP = 32 };

/* All zeros knows of no such field. */
struct field_run {
    size_t pitch;             /* the bytes from one field to the next; 0 until two have been seen together */
    uint8_t gap[LONGEST_GAP]; /* all of those but the first */
    size_t tail;              /* how many of the gap's bytes belong to the field */
    uint8_t symbols[256];     /* one more than the symbol of the field that each byte begins, or 0 */
    struct slice last;        /* the latest field */
};

/* Notes the symbol of a field, if that could be in the run. */
void field_run_learn(struct field_run *run, struct slice text, uint8_t symbol);
/* Is given each field in turn, with the columns from the one before in its line, or 0. It takes the run that
 * follows, stores its symbols and returns how many there are. */
size_t field_run_take(struct field_run *run, struct tokens *tokens, struct field field, size_t step,
                      uint8_t *symbols);

#endif
