/* The `relax` kernel in 32-bit integers. Where every price is whole, so is every cost, and the costs of one
 * block usually exceed their least by less than 2^32. A row is then one AVX-512 vector, and an addition takes
 * one cycle. The results are exactly those that doubles give. */
#include "base/kernels/block_shared.h"

#if HAS_X86_VECTORS

#include <immintrin.h>

#define KERNEL __attribute__((target("avx512f,avx512dq")))
#define ROW_FUNCTION __attribute__((always_inline)) KERNEL static inline

/* UNREACHED stands for infinity, and leaves room to add a move of up to MOST_MOVE without wrapping round. A
 * cost above MOST_REACHED is within one move of UNREACHED, so its neighbours may have been missed. */
static const uint32_t MOST_MOVE = UINT32_C(1) << 27;
static const uint32_t UNREACHED = UINT32_MAX - (UINT32_C(1) << 27);
static const uint32_t MOST_REACHED = UINT32_MAX - (UINT32_C(1) << 28);

struct integer_axis {
    __m512i costs[BLOCK_SIDE], straights[BLOCK_SIDE], diagonals[BLOCK_SIDE];
};

ROW_FUNCTION __m512i row_of(uint32_t value) {
    return _mm512_set1_epi32((int32_t)value);
}

/* Converts costs to their excess over `base`. A value that does not fit, such as infinity,
 * becomes all ones. */
ROW_FUNCTION __m512i to_integers(const struct edge_costs *row, __m512d base) {
    return _mm512_inserti64x4(_mm512_castsi256_si512(_mm512_cvttpd_epu32(_mm512_loadu_pd(row->at) - base)),
                              _mm512_cvttpd_epu32(_mm512_loadu_pd(row->at + 8) - base), 1);
}

ROW_FUNCTION void to_doubles(__m512i row, __m512d base, struct edge_costs *costs) {
    const __m512d none = _mm512_set1_pd((double)INFINITY);
    const __mmask16 reached = _mm512_cmpneq_epu32_mask(row, row_of(UNREACHED));
    _mm512_storeu_pd(costs->at, _mm512_mask_add_pd(none, (__mmask8)reached, base,
                                                   _mm512_cvtepu32_pd(_mm512_castsi512_si256(row))));
    _mm512_storeu_pd(costs->at + 8,
                     _mm512_mask_add_pd(none, (__mmask8)_kshiftri_mask16(reached, 8), base,
                                        _mm512_cvtepu32_pd(_mm512_extracti64x4_epi64(row, 1))));
}

/* Transposes squares of 4x4 within each quarter of a vector, and then moves the quarters. */
ROW_FUNCTION void transpose(const __m512i from[BLOCK_SIDE], __m512i to[BLOCK_SIDE]) {
    __m512i squares[BLOCK_SIDE];
    for (size_t y = 0; y < BLOCK_SIDE; y += 4) {
        const __m512i lows[] = {_mm512_unpacklo_epi32(from[y], from[y + 1]),
                                _mm512_unpacklo_epi32(from[y + 2], from[y + 3])};
        const __m512i highs[] = {_mm512_unpackhi_epi32(from[y], from[y + 1]),
                                 _mm512_unpackhi_epi32(from[y + 2], from[y + 3])};
        squares[y] = _mm512_unpacklo_epi64(lows[0], lows[1]);
        squares[y + 1] = _mm512_unpackhi_epi64(lows[0], lows[1]);
        squares[y + 2] = _mm512_unpacklo_epi64(highs[0], highs[1]);
        squares[y + 3] = _mm512_unpackhi_epi64(highs[0], highs[1]);
    }
    for (size_t x = 0; x < 4; x++) {
        const __m512i evens[] = {_mm512_shuffle_i32x4(squares[x], squares[x + 4], 0x88),
                                 _mm512_shuffle_i32x4(squares[x + 8], squares[x + 12], 0x88)};
        const __m512i odds[] = {_mm512_shuffle_i32x4(squares[x], squares[x + 4], 0xdd),
                                _mm512_shuffle_i32x4(squares[x + 8], squares[x + 12], 0xdd)};
        to[x] = _mm512_shuffle_i32x4(evens[0], evens[1], 0x88);
        to[x + 4] = _mm512_shuffle_i32x4(odds[0], odds[1], 0x88);
        to[x + 8] = _mm512_shuffle_i32x4(evens[0], evens[1], 0xdd);
        to[x + 12] = _mm512_shuffle_i32x4(odds[0], odds[1], 0xdd);
    }
}

/* What the moves of a sweep cost. The first three are constants wherever this is used, so that the compiler
 * writes each kind of sweep apart. */
struct sweep_moves {
    bool is_backward;
    bool has_diagonals;
    bool has_prices;            /* if so, the axis holds the cost of each move */
    __m512i straight, diagonal; /* if not, these do */
};

/* The next three functions mirror those of the same names in block_sweeps.h. */

ROW_FUNCTION __m512i lower_row(struct integer_axis *axis, const struct entries *entries,
                               struct sweep_moves moves, unsigned way, unsigned y, __m512i before,
                               __m512i *changes) {
    const unsigned paid = !moves.is_backward ? y : way == DOWN ? y - 1 : y + 1;
    const __m512i old = axis->costs[y];
    const __m512i straight_cost = moves.has_prices ? axis->straights[paid] : moves.straight;
    __m512i now =
        _mm512_mask_min_epu32(old, entries->straight[way][y], old, _mm512_add_epi32(before, straight_cost));
    if (moves.has_diagonals) {
        const __m512i diagonal_cost = moves.has_prices ? axis->diagonals[paid] : moves.diagonal;
        const __m512i source = moves.is_backward ? _mm512_add_epi32(before, diagonal_cost) : before;
        const __m512i left = _mm512_alignr_epi32(source, source, LAST);
        const __m512i right = _mm512_alignr_epi32(source, source, 1);
        now = _mm512_mask_min_epu32(now, entries->from_left[way][y], now,
                                    moves.is_backward ? left : _mm512_add_epi32(left, diagonal_cost));
        now = _mm512_mask_min_epu32(now, entries->from_right[way][y], now,
                                    moves.is_backward ? right : _mm512_add_epi32(right, diagonal_cost));
    }
    *changes |= old ^ now;
    axis->costs[y] = now;
    return now;
}

ROW_FUNCTION bool sweep_both_ways(struct integer_axis *axis, const struct entries *entries,
                                  struct sweep_moves moves) {
    __m512i falling = axis->costs[0];
    __m512i rising = axis->costs[LAST];
    __m512i changes = _mm512_setzero_si512();
    for (unsigned step = 1; step <= LAST; step++) {
        falling = lower_row(axis, entries, moves, DOWN, step, falling, &changes);
        rising = lower_row(axis, entries, moves, UP, LAST - step, rising, &changes);
    }
    return _mm512_test_epi32_mask(changes, changes) != 0;
}

ROW_FUNCTION unsigned relax_by(struct integer_axis axes[2], const struct entries entries[2],
                               struct sweep_moves moves) {
    struct sweep_moves straight_moves = moves;
    straight_moves.has_diagonals = false;
    struct sweep_schedule schedule = {0, false};
    for (unsigned axis = BY_ROWS;; axis ^= 1) {
        const bool fell = moves.has_diagonals && needs_diagonals(schedule)
                              ? sweep_both_ways(&axes[axis], &entries[axis], moves)
                              : sweep_both_ways(&axes[axis], &entries[axis], straight_moves);
        if (!fell && ends_schedule(schedule, moves.has_diagonals))
            return 2 * (schedule.passes + 1);
        if (fell || schedule.passes == 0)
            transpose(axes[axis].costs, axes[axis ^ 1].costs);
        schedule = (struct sweep_schedule){schedule.passes + 1, !fell};
    }
}

ROW_FUNCTION __m512d zero_if_infinite(__m512d costs) {
    return _mm512_maskz_mov_pd(_mm512_cmplt_pd_mask(costs, _mm512_set1_pd((double)INFINITY)), costs);
}

/* Converts the costs, and sets *base to the least. Returns false if they lie too far apart, or are too large
 * for a double to hold their sums exactly. */
ROW_FUNCTION bool take_costs(const struct edge_costs rows[BLOCK_SIDE], __m512i costs[BLOCK_SIDE],
                             __m512d *base) {
    const __m512d none = _mm512_set1_pd((double)INFINITY);
    __m512d least = none;
    __m512d greatest = _mm512_setzero_pd();
    for (size_t y = 0; y < BLOCK_SIDE; y++) {
        const __m512d halves[] = {_mm512_loadu_pd(rows[y].at), _mm512_loadu_pd(rows[y].at + 8)};
        least = _mm512_min_pd(least, _mm512_min_pd(halves[0], halves[1]));
        greatest =
            _mm512_max_pd(greatest, _mm512_max_pd(zero_if_infinite(halves[0]), zero_if_infinite(halves[1])));
    }
    const double low = _mm512_reduce_min_pd(least);
    const double high = _mm512_reduce_max_pd(greatest);
    if (!(low <= high && high - low <= MOST_REACHED && high < 0x1p52))
        return false;
    *base = _mm512_set1_pd(low);
    for (size_t y = 0; y < BLOCK_SIDE; y++)
        costs[y] = _mm512_min_epu32(to_integers(&rows[y], *base), row_of(UNREACHED));
    return true;
}

/* Works out the cost of each move. A wall may have any price, so prices are capped to keep sums
 * from wrapping round. */
ROW_FUNCTION void take_prices(const struct block *block, const struct block_rules *rules,
                              struct integer_axis axes[2]) {
    const __m512i straight = row_of((uint32_t)rules->lengths.straight);
    const __m512i diagonal = row_of((uint32_t)rules->lengths.diagonal);
    for (size_t axis = BY_ROWS; axis <= BY_COLUMNS; axis++) {
        for (size_t y = 0; y < BLOCK_SIDE; y++) {
            const __m512i prices = _mm512_min_epu32(to_integers(&block->prices[axis][y], _mm512_setzero_pd()),
                                                    row_of((uint32_t)rules->dearest));
            axes[axis].straights[y] = rules->diagonals ? _mm512_mullo_epi32(prices, straight) : prices;
            if (rules->diagonals)
                axes[axis].diagonals[y] = _mm512_mullo_epi32(prices, diagonal);
        }
    }
}

/* At one price a move costs the same in either direction. */
ROW_FUNCTION unsigned relax_with(const struct block *block, const struct block_rules *rules,
                                 struct integer_axis axes[2], bool has_diagonals) {
    struct entries entries[2];
    find_entries(block, rules, entries);
    if (rules->price_kind == UNIT_PRICES)
        return relax_by(axes, entries,
                        (struct sweep_moves){false, has_diagonals, false,
                                             row_of((uint32_t)rules->lengths.straight),
                                             row_of((uint32_t)rules->lengths.diagonal)});
    take_prices(block, rules, axes);
    return rules->is_backward
               ? relax_by(axes, entries, (struct sweep_moves){true, has_diagonals, .has_prices = true})
               : relax_by(axes, entries, (struct sweep_moves){false, has_diagonals, .has_prices = true});
}

KERNEL unsigned avx512_relax_in_integers(struct block *block, const struct block_rules *rules) {
    struct integer_axis axes[2];
    __m512d base;
    if (rules->price_kind == ANY_PRICES || rules->dearest * rules->lengths.diagonal > MOST_MOVE ||
        !take_costs(block->costs[BY_ROWS], axes[BY_ROWS].costs, &base))
        return 0;
    const unsigned sweeps =
        rules->diagonals ? relax_with(block, rules, axes, true) : relax_with(block, rules, axes, false);

    /* Give up if any real cost exceeds MOST_REACHED. Subtracting UNREACHED turns the unreached cells into 0
     * and keeps the real costs in order, so a plain maximum finds the greatest. */
    __m512i greatest = _mm512_setzero_si512();
    for (size_t y = 0; y < BLOCK_SIDE; y++)
        greatest = _mm512_max_epu32(greatest, _mm512_sub_epi32(axes[BY_ROWS].costs[y], row_of(UNREACHED)));
    if (_mm512_cmpgt_epu32_mask(greatest, row_of(MOST_REACHED - UNREACHED)))
        return 0;
    for (size_t y = 0; y < BLOCK_SIDE; y++)
        to_doubles(axes[BY_ROWS].costs[y], base, &block->costs[BY_ROWS][y]);
    to_doubles(axes[BY_COLUMNS].costs[0], base, &block->costs[BY_COLUMNS][0]);
    to_doubles(axes[BY_COLUMNS].costs[LAST], base, &block->costs[BY_COLUMNS][LAST]);
    return sweeps;
}

#endif
