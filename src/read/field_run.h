/* Most of a large table is fields of one byte, with the same gap after each. Those are taken in bulk. */
#ifndef READ_FIELD_RUN_H
#define READ_FIELD_RUN_H

#include "read/tokens.h"

enum { LONGEST_GAP = 7 };

/* All zeros knows of no such field. */
struct field_run {
    uint8_t symbols[256]; /* one more than the symbol of each byte that has been a field, or 0 */
    size_t pitch;         /* the bytes from one field to the next; 0 until two have been seen together */
    uint8_t gap[LONGEST_GAP];
    const uint8_t *last; /* the latest field, if it was of one byte */
};

/* Notes the symbol of a field, if that could be in a run. */
void field_run_learn(struct field_run *run, struct line text, uint8_t symbol);
/* Is given each field in turn, with the columns from the one before in its line, or 0. It takes the run that
 * follows, stores its symbols and returns how many there are. */
size_t field_run_take(struct field_run *run, struct tokens *tokens, struct field field, size_t step,
                      uint8_t *symbols);

#endif
