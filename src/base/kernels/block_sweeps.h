/* The sweeps that relax a block, written once for doubles and for integers. The file that includes this one
 * has defined the operations on a `row`, the type `stored_row` that holds one in memory, and `struct
 * move_costs` with its three functions. */
#ifndef BASE_KERNELS_BLOCK_SWEEPS_H
#define BASE_KERNELS_BLOCK_SWEEPS_H

#include "base/kernels/block_shared.h"

/* A block as it is seen by a sweep along the rows or, transposed, along the columns. */
struct sweep_axis {
    unsigned index; /* BY_ROWS or BY_COLUMNS */
    stored_row *costs;
    const struct entries *entries;
    struct move_costs moves;
    bool is_backward;
};

/* Relaxes row y by the moves from the row before it, whose costs are `before`. Returns row y's new costs. */
ROW_FUNCTION row lower_row(struct sweep_axis axis, bool tries_diagonals, unsigned way, unsigned y, row before,
                           row_changes *changes) {
    const unsigned paid = !axis.is_backward ? y : way == DOWN ? y - 1 : y + 1;
    const row old = row_load(&axis.costs[y]);
    row now = row_lower(old, axis.entries->straight[way][y],
                        row_add(before, straight_costs(axis.moves, axis.index, paid)));
    if (tries_diagonals) {
        const row diagonal_cost = diagonal_costs(axis.moves, axis.index, paid);
        const row source = axis.is_backward ? row_add(before, diagonal_cost) : before;
        const row left = row_from_left(source);
        const row right = row_from_right(source);
        now = row_lower(now, axis.entries->from_left[way][y],
                        axis.is_backward ? left : row_add(left, diagonal_cost));
        now = row_lower(now, axis.entries->from_right[way][y],
                        axis.is_backward ? right : row_add(right, diagonal_cost));
    }
    *changes = note_changes(*changes, old, now);
    row_store(&axis.costs[y], now);
    return now;
}

/* Sweeps down and up at once, and returns whether any cost fell. Each row must wait for the result of the one
 * before, so the processor can overlap two sweeps almost for free. */
ROW_FUNCTION bool sweep_both_ways(struct sweep_axis axis, bool tries_diagonals) {
    row falling = row_load(&axis.costs[0]);
    row rising = row_load(&axis.costs[LAST]);
    row_changes changes = no_changes();
    for (unsigned step = 1; step <= LAST; step++) {
        falling = lower_row(axis, tries_diagonals, DOWN, step, falling, &changes);
        rising = lower_row(axis, tries_diagonals, UP, LAST - step, rising, &changes);
    }
    return has_changes(changes);
}

/* Returns how many sweeps it took until no cost fell, or 0 if the costs might overflow their lanes.
 *
 * Passes along the rows alternate with passes along the columns. Either kind tries every diagonal, so after a
 * pass that changes nothing, the next needs to try only its straight moves. Without diagonals even that pass
 * is needless, because the previous pass along that axis has settled those moves. */
ROW_FUNCTION unsigned relax_by(stored_row costs[2][BLOCK_SIDE], const struct entries entries[2],
                               struct move_costs moves, bool diagonals, bool is_backward) {
    bool was_quiet = false;
    for (unsigned passes = 1, axis = BY_ROWS; has_room_for_pass(moves, costs[axis]); passes++, axis ^= 1) {
        const struct sweep_axis along = {axis, costs[axis], &entries[axis], moves, is_backward};
        const bool fell =
            diagonals && !was_quiet ? sweep_both_ways(along, true) : sweep_both_ways(along, false);
        if (!fell && passes > 1 && (was_quiet || !diagonals))
            return 2 * passes;
        if (fell || passes == 1)
            transpose(costs[axis], costs[axis ^ 1]);
        was_quiet = !fell;
    }
    return 0;
}

#endif
