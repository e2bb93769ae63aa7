/* The block kernels, written once over a type `row` of 16 doubles. Each level of vector code defines that
 * type and its operations, and the macros ROW_FUNCTION and KERNEL, which declare functions for its
 * instruction set. It then includes this file, which defines `kernels`. */
#ifndef BASE_KERNELS_BLOCK_DOUBLES_H
#define BASE_KERNELS_BLOCK_DOUBLES_H

#include "base/kernels/block_shared.h"

typedef struct edge_costs stored_row;

struct move_costs {
    const struct block *block;
    bool diagonals;
    struct move_lengths lengths;
};

ROW_FUNCTION row straight_costs(struct move_costs moves, unsigned axis, unsigned y) {
    const row prices = row_load(&moves.block->prices[axis][y]);
    return moves.diagonals ? row_multiply(prices, row_of(moves.lengths.straight)) : prices;
}

ROW_FUNCTION row diagonal_costs(struct move_costs moves, unsigned axis, unsigned y) {
    return row_multiply(row_load(&moves.block->prices[axis][y]), row_of(moves.lengths.diagonal));
}

ROW_FUNCTION bool has_room_for_pass(struct move_costs moves, const stored_row *costs) {
    (void)moves;
    (void)costs;
    return true;
}

#include "base/kernels/block_sweeps.h"

ROW_FUNCTION unsigned relax_with(struct block *block, const struct block_rules *rules, bool diagonals) {
    struct entries entries[2];
    find_entries(block, rules, entries);
    const struct move_costs moves = {block, diagonals, rules->lengths};
    return rules->is_backward ? relax_by(block->costs, entries, moves, diagonals, true)
                              : relax_by(block->costs, entries, moves, diagonals, false);
}

KERNEL unsigned relax(struct block *block, const struct block_rules *rules) {
    return rules->diagonals ? relax_with(block, rules, true) : relax_with(block, rules, false);
}

/* Lowers a plane's costs to those of the two planes beside it, plus a turn. Returns whether any fell. */
ROW_FUNCTION bool turn_into(struct edge_costs *costs, const struct edge_costs *left,
                            const struct edge_costs *right, double turn_cost) {
    row_changes changes = no_changes();
    for (unsigned y = 0; y < BLOCK_SIDE; y++) {
        const row old = row_load(&costs[y]);
        const row now =
            row_min(old, row_add(row_min(row_load(&left[y]), row_load(&right[y])), row_of(turn_cost)));
        changes = note_changes(changes, old, now);
        row_store(&costs[y], now);
    }
    return has_changes(changes);
}

/* Sweeps one way by one kind of move, which goes `sideways` by -1, 0 or 1. Returns whether any cost fell. */
ROW_FUNCTION bool sweep_one_way(struct sweep_axis axis, unsigned way, int sideways) {
    const uint16_t *entries = sideways > 0   ? axis.entries->from_left[way]
                              : sideways < 0 ? axis.entries->from_right[way]
                                             : axis.entries->straight[way];
    const row length = row_of(sideways ? axis.moves.lengths.diagonal : axis.moves.lengths.straight);
    const struct edge_costs *prices = axis.moves.block->prices[axis.index];
    row_changes changes = no_changes();
    unsigned y = way == DOWN ? 0 : LAST;
    row now = row_load(&axis.costs[y]);
    for (unsigned step = 1; step <= LAST; step++) {
        if (axis.is_backward)
            now = row_add(now, row_multiply(row_load(&prices[y]), length));
        y = way == DOWN ? step : LAST - step;
        now = sideways > 0 ? row_from_left(now) : sideways < 0 ? row_from_right(now) : now;
        if (!axis.is_backward)
            now = row_add(now, row_multiply(row_load(&prices[y]), length));
        const row old = row_load(&axis.costs[y]);
        now = row_lower(old, entries[y], now);
        changes = note_changes(changes, old, now);
        row_store(&axis.costs[y], now);
    }
    return has_changes(changes);
}

/* Sweeps a plane along its heading, which is given in eighths of a circle. East and west are swept
 * transposed. */
KERNEL bool sweep_plane(struct block *plane, const struct block *cells, const struct entries entries[2],
                        const struct block_rules *rules, unsigned eighths) {
    enum { RIGHTWARD = 2, DOWNWARD = 4, LEFTWARD = 6 };
    const unsigned toward = (eighths + (rules->is_backward ? DOWNWARD : 0)) % MOST_PLANES;
    const unsigned axis = toward == RIGHTWARD || toward == LEFTWARD ? BY_COLUMNS : BY_ROWS;
    const unsigned way = toward >= RIGHTWARD && toward < LEFTWARD ? DOWN : UP;
    const struct sweep_axis along = {axis,
                                     plane->costs[axis],
                                     &entries[axis],
                                     {cells, rules->diagonals, rules->lengths},
                                     rules->is_backward};
    if (toward % 2)
        return toward < DOWNWARD ? sweep_one_way(along, way, 1) : sweep_one_way(along, way, -1);
    if (axis == BY_COLUMNS)
        transpose(plane->costs[BY_ROWS], plane->costs[BY_COLUMNS]);
    const bool fell = sweep_one_way(along, way, 0);
    if (axis == BY_COLUMNS && fell)
        transpose(plane->costs[BY_COLUMNS], plane->costs[BY_ROWS]);
    return fell;
}

/* A plane is due whenever one beside it has changed. The rounds go clockwise and anticlockwise by turns, so
 * that neither kind of turn has to wait. */
KERNEL unsigned relax_planes(struct block *planes, const struct block_rules *rules) {
    const unsigned count = rules->diagonals ? MOST_PLANES : MOST_PLANES / 2;
    struct entries entries[2];
    find_entries(planes, rules, entries);
    unsigned sweeps = 0;
    unsigned due = (1U << count) - 1;
    for (unsigned round = 0; due; round++) {
        for (unsigned i = 0; i < count; i++) {
            const unsigned own = round % 2 ? count - 1 - i : i;
            const unsigned left = (own - 1) & (count - 1);
            const unsigned right = (own + 1) & (count - 1);
            if (!(due >> own & 1))
                continue;
            due ^= 1U << own;
            const bool has_turned = turn_into(planes[own].costs[BY_ROWS], planes[left].costs[BY_ROWS],
                                              planes[right].costs[BY_ROWS], rules->turn_cost);
            if (!has_turned && round > 0)
                continue;
            sweeps += 2; /* the turn takes about as long */
            if (sweep_plane(&planes[own], planes, entries, rules, own * MOST_PLANES / count) || has_turned)
                due |= 1U << left | 1U << right;
        }
    }
    for (struct block *plane = planes; plane < planes + count; plane++) {
        for (unsigned y = 0; y < BLOCK_SIDE; y++) {
            plane->costs[BY_COLUMNS][0].at[y] = plane->costs[BY_ROWS][y].at[0];
            plane->costs[BY_COLUMNS][LAST].at[y] = plane->costs[BY_ROWS][y].at[LAST];
        }
    }
    return sweeps;
}

KERNEL void begin(struct block *block, const struct edge_costs edges[EDGE_COUNT]) {
    struct edge_costs *costs = block->costs[BY_ROWS];
    for (unsigned y = 0; y < BLOCK_SIDE; y++)
        row_store(&costs[y], row_between(edges[LEFT_EDGE].at[y], edges[RIGHT_EDGE].at[y]));
    row_store(&costs[0], row_min(row_load(&costs[0]), row_load(&edges[TOP_EDGE])));
    row_store(&costs[LAST], row_min(row_load(&costs[LAST]), row_load(&edges[BOTTOM_EDGE])));
}

KERNEL void look_up_prices(struct block *block, const double *table, size_t count) {
    const struct block_terrain terrain = block->terrain;
    for (size_t y = 0; y < terrain.rows; y++)
        row_store(&block->prices[BY_ROWS][y],
                  row_look_up(terrain.indexes + y * terrain.stride, table, count));
    transpose(block->prices[BY_ROWS], block->prices[BY_COLUMNS]);
}

KERNEL unsigned count_reached(const struct block *block) {
    unsigned count = 0;
    for (unsigned y = 0; y < BLOCK_SIDE; y += 4) {
        uint64_t cells = 0;
        for (unsigned i = 0; i < 4; i++)
            cells = cells << BLOCK_SIDE |
                    row_less(row_load(&block->costs[BY_ROWS][y + i]), row_of((double)INFINITY));
        count += count_bits(cells);
    }
    return count;
}

/* A division keeps whole costs whole, where a reciprocal would not. */
KERNEL void read_out(const struct block *planes, const struct block_rules *rules, unsigned count, double unit,
                     struct cost_window window) {
    for (size_t y = 0; y < window.rows; y++) {
        row least = row_load(&planes->costs[BY_ROWS][y]);
        for (unsigned plane = 1; plane < count; plane++)
            least = row_min(row_load(&planes[plane].costs[BY_ROWS][y]), least);
        if (rules->diagonals)
            least = row_divide(least, row_of(rules->lengths.straight));
        double *costs = window.costs + y * window.stride;
        struct edge_costs whole;
        row_store(window.columns == BLOCK_SIDE ? (struct edge_costs *)costs : &whole,
                  row_multiply(least, row_of(unit)));
        if (window.columns < BLOCK_SIDE)
            memcpy(costs, whole.at, window.columns * sizeof *costs);
    }
}

KERNEL unsigned improvements(const struct edge_costs *fresh, const struct edge_costs *kept, double share) {
    return row_less(row_load(fresh), row_multiply(row_load(kept), row_of(share)));
}

/* For each cell of an edge, the octile distance to the nearest of the boxes in spans[which]. */
ROW_FUNCTION row distances_to_nearest(const struct edge_potential *potential, size_t which) {
    static const struct edge_costs places = {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};
    const struct move_lengths lengths = potential->lengths;
    const row place = row_load(&places);
    row least = row_of((double)INFINITY);
    for (size_t i = 0; i < potential->counts[which]; i++) {
        const struct edge_span span = potential->spans[which][i];
        const row along =
            row_max(row_max(row_subtract(row_of(span.low), place), row_subtract(place, row_of(span.high))),
                    row_of(0));
        const row aside = row_of(span.aside);
        least = row_min(
            least, row_add(row_multiply(row_max(along, aside), row_of(lengths.straight)),
                           row_multiply(row_min(along, aside), row_of(lengths.diagonal - lengths.straight))));
    }
    return least;
}

KERNEL double keep(const struct edge_costs *fresh, struct edge_costs *kept, unsigned cells,
                   const struct edge_potential *potential) {
    const row costs = row_load(fresh);
    row_store(kept, row_lower(row_load(kept), cells, costs));
    if (!potential)
        return row_least(row_lower(row_of((double)INFINITY), cells, costs));
    const row lead = row_subtract(distances_to_nearest(potential, 0), distances_to_nearest(potential, 1));
    const row keys = row_add(costs, row_multiply(lead, row_of(potential->scale)));
    return row_least(row_lower(row_of((double)INFINITY), cells, keys));
}

ROW_FUNCTION row unpacked(const struct packed_costs *packed) {
    const row above = row_of_integers(packed->above);
    return row_lower(row_of((double)INFINITY), row_less(above, row_of(INT32_MAX)),
                     row_add(above, row_of(packed->least)));
}

KERNEL bool pack(const struct edge_costs *costs, struct packed_costs *packed) {
    const row all = row_load(costs);
    packed->least = row_least(all);
    row_store_integers(packed->above, row_min(row_subtract(all, row_of(packed->least)), row_of(INT32_MAX)));
    const row again = unpacked(packed);
    return !(row_less(all, again) | row_less(again, all));
}

KERNEL void unpack(const struct packed_costs *packed, struct edge_costs *costs) {
    row_store(costs, unpacked(packed));
}

static const struct block_kernels kernels = {begin,        look_up_prices, transpose, relax,
                                             relax_planes, count_reached,  read_out,  improvements,
                                             keep,         pack,           unpack};

#endif
