/* Eller's algorithm makes a perfect maze a row at a time. It remembers only which vertices of the present row
 * are already joined, so its memory does not depend on the height. */
#include "base/algorithms.h"
#include "generate/algorithm.h"

/* Opens the vertices of a row, and joins some neighbours that are in different sets. The last row joins all
 * of them, as no later row can. */
static void join_across(struct canvas *canvas, int32_t y, uint32_t *sets, bool is_last) {
    *cell_at(canvas, 1, y) = FLOOR;
    for (uint32_t x = 1; x < (uint32_t)canvas->columns; x++) {
        *cell_at(canvas, 2 * (int32_t)x + 1, y) = FLOOR;
        const uint32_t coin = is_last ? 1 : random_below(canvas, 2);
        if (!coin)
            continue;
        const bool were_apart = unite_sets(sets, x - 1, x);
        if (were_apart)
            *cell_at(canvas, 2 * (int32_t)x, y) = FLOOR;
    }
}

/* Opens at least one passage down from each set, so that none is cut off, and leaves the sets of the next row
 * in `below`. `work` has room for two numbers a column. */
static void join_down(struct canvas *canvas, int32_t y, uint32_t *sets, uint32_t *below, uint32_t *work) {
    const uint32_t columns = (uint32_t)canvas->columns;
    /* For each set: how many of its vertices are still to come, and its first passage, or `columns`
     * if none. */
    uint32_t *const undecided = work;
    uint32_t *const first_passage = work + columns;
    for (uint32_t x = 0; x < columns; x++) {
        undecided[x] = 0;
        first_passage[x] = columns;
        undecided[find_root(sets, x)]++; /* the root is at most x, so it has been cleared */
    }
    for (uint32_t x = 0; x < columns; x++) {
        const uint32_t set = find_root(sets, x);
        undecided[set]--;
        const bool is_last_chance = undecided[set] == 0 && first_passage[set] == columns;
        const uint32_t roll = is_last_chance ? 0 : random_below(canvas, 3);
        below[x] = x;
        if (roll == 0) {
            first_passage[set] = MIN(first_passage[set], x);
            below[x] = first_passage[set];
            *cell_at(canvas, 2 * (int32_t)x + 1, y + 1) = FLOOR;
        }
    }
}

static bool carve_eller(struct canvas *canvas) {
    const uint32_t columns = (uint32_t)canvas->columns;
    uint32_t *sets = pool_alloc(&canvas->pool, columns, 4 * sizeof *sets);
    if (!sets)
        return false;
    uint32_t *below = sets + columns;
    uint32_t *work = below + columns;
    for (uint32_t x = 0; x < columns; x++)
        sets[x] = x;
    for (int32_t row = 0; row < canvas->rows; row++) {
        const int32_t y = 2 * row + 1;
        const bool is_last = row == canvas->rows - 1;
        join_across(canvas, y, sets, is_last);
        if (is_last)
            break;
        join_down(canvas, y, sets, below, work);
        memcpy(sets, below, columns * sizeof *sets);
        if (!canvas_flush(canvas, y + 2))
            return false;
    }
    return true;
}

const struct algorithm eller_algorithm = {
    .choice = {"eller", .summary = "a row at a time, so of any height"},
    .carve = carve_eller,
    .streams = true,
};
