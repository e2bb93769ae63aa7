/* The integer kernels, written once over a `row` of 16 unsigned lanes. Where every price is whole, so is
 * every cost, and the costs of one block usually exceed their least by little enough to fit in a lane: 16
 * bits for straight moves, and 32 with diagonals.
 *
 * The file that includes this one has defined the types `lane`, `row` and `stored_row` with their operations,
 * LANES_OF a block, HAS_DIAGONALS, and UNREACHED. That stands for infinity, and leaves room to add any move
 * without wrapping round. This file defines `kernels`. */
#ifndef BASE_KERNELS_BLOCK_INTEGERS_H
#define BASE_KERNELS_BLOCK_INTEGERS_H

#include "base/kernels/block_shared.h"

struct move_tables {
    stored_row straight[2][BLOCK_SIDE], diagonal[2][BLOCK_SIDE];
};

struct move_costs {
    const struct move_tables *tables;
    bool has_prices; /* if not, only the first row of each table is filled in */
    bool may_overflow;
    lane most_before_pass;
};

ROW_FUNCTION row straight_costs(struct move_costs moves, unsigned axis, unsigned y) {
    return row_load(moves.has_prices ? &moves.tables->straight[axis][y] : moves.tables->straight[0]);
}

ROW_FUNCTION row diagonal_costs(struct move_costs moves, unsigned axis, unsigned y) {
    return row_load(moves.has_prices ? &moves.tables->diagonal[axis][y] : moves.tables->diagonal[0]);
}

/* Even a cost that would fall again later must not be lost to overflow, or the count of sweeps might differ
 * from that in doubles. */
ROW_FUNCTION bool has_room_for_pass(struct move_costs moves, const stored_row *costs) {
    if (!moves.may_overflow)
        return true;
    /* Subtracting UNREACHED turns the unreached cells into 0, and keeps the others in order above them. */
    const lane shift = (lane)(0 - UNREACHED);
    const row limit = row_of((lane)(moves.most_before_pass + shift));
    row_changes excess = no_changes();
    for (unsigned y = 0; y < BLOCK_SIDE; y++) {
        const row shifted = row_add(row_load(&costs[y]), row_of(shift));
        excess = note_changes(excess, shifted, row_min(shifted, limit));
    }
    return !has_changes(excess);
}

#include "base/kernels/block_sweeps.h"

struct cost_range {
    double least, greatest; /* of the finite costs */
};

ROW_FUNCTION struct cost_range range_of(const struct edge_costs *rows, size_t count) {
    const __m256d none = _mm256_set1_pd((double)INFINITY);
    __m256d least = none;
    __m256d greatest = _mm256_setzero_pd();
    for (size_t y = 0; y < count; y++) {
        __m256d all[4];
        __m256d finite[4];
        UNROLLED
        for (size_t i = 0; i < 4; i++) {
            all[i] = _mm256_loadu_pd(rows[y].at + 4 * i);
            finite[i] = _mm256_and_pd(all[i], _mm256_cmp_pd(all[i], none, _CMP_LT_OQ));
        }
        least =
            _mm256_min_pd(least, _mm256_min_pd(_mm256_min_pd(all[0], all[1]), _mm256_min_pd(all[2], all[3])));
        greatest = _mm256_max_pd(greatest, _mm256_max_pd(_mm256_max_pd(finite[0], finite[1]),
                                                         _mm256_max_pd(finite[2], finite[3])));
    }
    least = _mm256_min_pd(least, _mm256_permute2f128_pd(least, least, 1));
    greatest = _mm256_max_pd(greatest, _mm256_permute2f128_pd(greatest, greatest, 1));
    return (struct cost_range){MIN(least[0], least[1]), MAX(greatest[0], greatest[1])};
}

ROW_FUNCTION void take_edges(const struct edge_costs edges[EDGE_COUNT], double base, stored_row *costs) {
    stored_row left;
    stored_row right;
    row_store(&left, row_of_costs(&edges[LEFT_EDGE], base));
    row_store(&right, row_of_costs(&edges[RIGHT_EDGE], base));
    for (unsigned y = 0; y < BLOCK_SIDE; y++)
        row_store(&costs[y], row_between(left.at[y], right.at[y]));
    row_store(&costs[0], row_min(row_load(&costs[0]), row_of_costs(&edges[TOP_EDGE], base)));
    row_store(&costs[LAST], row_min(row_load(&costs[LAST]), row_of_costs(&edges[BOTTOM_EDGE], base)));
}

/* Works out the cost of each move. One instruction looks up a whole row in a table of up to 16 prices. */
ROW_FUNCTION void take_prices(struct block_terrain terrain, const struct block_rules *rules,
                              struct move_tables *tables) {
    const __m128i first_prices = _mm_loadu_si128((const void *)rules->byte_prices);
    uint8_t prices[BLOCK_SIDE][BLOCK_SIDE];
    for (size_t y = 0; y < BLOCK_SIDE; y++) {
        const uint8_t *indexes = terrain.indexes + MIN(y, terrain.rows - 1) * terrain.stride;
        if (rules->byte_price_count <= sizeof first_prices)
            _mm_storeu_si128((void *)prices[y],
                             _mm_shuffle_epi8(first_prices, _mm_loadu_si128((const void *)indexes)));
        else
            for (size_t x = 0; x < BLOCK_SIDE; x++)
                prices[y][x] = rules->byte_prices[indexes[x]];
    }
    for (size_t y = 0; y < BLOCK_SIDE; y++)
        row_store(&tables->straight[BY_ROWS][y], row_of_bytes(_mm_loadu_si128((const void *)prices[y])));
    transpose(tables->straight[BY_ROWS], tables->straight[BY_COLUMNS]);
    for (size_t axis = BY_ROWS; axis <= BY_COLUMNS && HAS_DIAGONALS; axis++) {
        for (size_t y = 0; y < BLOCK_SIDE; y++) {
            const row price = row_load(&tables->straight[axis][y]);
            row_store(&tables->straight[axis][y], row_multiply(price, row_of((lane)rules->lengths.straight)));
            row_store(&tables->diagonal[axis][y], row_multiply(price, row_of((lane)rules->lengths.diagonal)));
        }
    }
}

ROW_FUNCTION unsigned relax_lanes(struct block *block, const struct block_rules *rules, bool may_overflow,
                                  lane most_before_pass) {
    struct entries entries[2];
    find_entries(block, rules, entries);
    struct move_tables tables;
    struct move_costs moves = {&tables, false, may_overflow, most_before_pass};
    if (rules->price_kind == UNIT_PRICES) {
        row_store(tables.straight[0], row_of((lane)rules->lengths.straight));
        row_store(tables.diagonal[0], row_of((lane)rules->lengths.diagonal));
        /* At one price a move costs the same in either direction. */
        return relax_by(LANES_OF(block), entries, moves, HAS_DIAGONALS, false);
    }
    take_prices(block->terrain, rules, &tables);
    moves.has_prices = true;
    return rules->is_backward ? relax_by(LANES_OF(block), entries, moves, HAS_DIAGONALS, true)
                              : relax_by(LANES_OF(block), entries, moves, HAS_DIAGONALS, false);
}

KERNEL unsigned relax(struct block *block, const struct edge_costs *edges, const struct block_rules *rules) {
    assert(rules->diagonals == HAS_DIAGONALS && rules->price_kind != ANY_PRICES);
    /* A pass makes a path longer by at most a move for each row, and no path enters a cell twice. */
    const double dearest_move = rules->dearest * (HAS_DIAGONALS ? rules->lengths.diagonal : 1);
    const double most_before_pass = UNREACHED - 1 - BLOCK_SIDE * dearest_move;
    const double dearest_path = BLOCK_SIDE * BLOCK_SIDE * dearest_move;
    const struct cost_range range =
        edges ? range_of(edges, EDGE_COUNT) : range_of(block->costs[BY_ROWS], BLOCK_SIDE);
    const double spread = range.greatest - range.least;
    /* Above 2^53, doubles would round their sums. */
    if (!(spread >= 0 && spread <= most_before_pass && range.greatest < 0x1p52))
        return 0;

    block->base = range.least;
    if (edges)
        take_edges(edges, range.least, LANES_OF(block)[BY_ROWS]);
    for (unsigned y = 0; y < BLOCK_SIDE && !edges; y++)
        row_store(&LANES_OF(block)[BY_ROWS][y], row_of_costs(&block->costs[BY_ROWS][y], range.least));
    const unsigned sweeps =
        relax_lanes(block, rules, spread + dearest_path >= UNREACHED, (lane)most_before_pass);
    for (unsigned axis = BY_ROWS; axis <= BY_COLUMNS && sweeps; axis++)
        for (unsigned y = 0; y < BLOCK_SIDE; y += LAST)
            row_store_costs(&block->costs[axis][y], &LANES_OF(block)[axis][y], range.least);
    return sweeps;
}

KERNEL unsigned count_reached(const struct block *block) {
    unsigned count = BLOCK_SIDE * BLOCK_SIDE;
    for (unsigned y = 0; y < BLOCK_SIDE; y++)
        count -= count_unreached(row_load(&LANES_OF(block)[BY_ROWS][y]));
    return count;
}

KERNEL void write_inside(struct block *block) {
    const double base = block->base;
    for (unsigned y = 1; y < LAST; y++)
        row_store_costs(&block->costs[BY_ROWS][y], &LANES_OF(block)[BY_ROWS][y], base);
}

static const struct integer_kernels kernels = {relax, count_reached, write_inside};

#endif
