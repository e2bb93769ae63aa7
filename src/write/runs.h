/* A row of a drawing is made of the same few short runs of cells, over and over. So each run is drawn a cell
 * at a time only once, and its text is copied from then on. */
#ifndef WRITE_RUNS_H
#define WRITE_RUNS_H

#include "write/glyphs.h"

/* Draws the cell at x of the row in hand. */
typedef void cell_drawer(void *context, int32_t x);

struct runs {
    struct drawing *drawing;
    cell_drawer *draw_cell;
    void *context;
    struct run_text *texts; /* a hash table in which a new text replaces an old */
    unsigned hash_shift;
    unsigned cells;   /* in a run: 8, or fewer if there prove to be too many different runs of 8 */
    int64_t patience; /* it falls with each run that was not in the table, and rises with each row */
};

/* What a cell shows must follow from its symbol, its bit of `on_path`, and whether it is first in the row,
 * unless it has a bit in `is_special`. Eight bytes are read past the last symbol. */
struct run_row {
    const uint8_t *symbols, *on_path, *is_special;
    int32_t width;
};

/* `cells` is how many will be drawn in all. False when memory runs out. */
bool runs_begin(struct runs *runs, struct drawing *drawing, uint64_t cells, cell_drawer *draw_cell,
                void *context);
void runs_draw(struct runs *runs, struct run_row row);

#endif
