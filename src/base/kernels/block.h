/* Cheapest costs within a block of 16x16 cells, found a whole row at a time. These are ping's kernels for
 * diagonals and prices. Every level of vector code does the same additions, and so gives the same bits. */
#ifndef BASE_KERNELS_BLOCK_H
#define BASE_KERNELS_BLOCK_H

#include "base/kernels/kernels.h"

enum { BLOCK_SIDE = 16 };

/* The costs along an edge, from the top or the left. A cell that has not been reached is infinite. */
struct edge_costs {
    double at[BLOCK_SIDE];
};

/* The same in about half the memory, if each is a whole number of less than 2^31 above the least. */
struct packed_costs {
    double least;
    int32_t above[BLOCK_SIDE]; /* INT32_MAX for infinity */
};

enum { BY_ROWS, BY_COLUMNS };

struct block {
    /* Each is kept as rows and, transposed, as columns. The price of a wall may be any finite number. */
    struct edge_costs costs[2][BLOCK_SIDE];
    struct edge_costs prices[2][BLOCK_SIDE];
    uint16_t open[BLOCK_SIDE]; /* a bit for each cell of a row */
};

/* Without diagonals a straight move's is 1, and the other is 2, for the two moves that would take its place.
 */
struct move_lengths {
    double straight, diagonal;
};

enum price_kind { ANY_PRICES, WHOLE_PRICES, UNIT_PRICES };

struct block_rules {
    bool diagonals;
    bool is_backward;      /* costs are to a goal, so a move pays for the cell that the sweep comes from */
    unsigned walls_passed; /* how many a diagonal may pass between: 0, 1 or 2 */
    struct move_lengths lengths; /* whole numbers */
    enum price_kind price_kind;
    double dearest; /* of the prices of open cells */
};

/* A box of cells as it lies from an edge: its range along the edge, and how far off to the side it is. */
struct edge_span {
    double low, high, aside;
};

/* The boxes that a wave heads for, and those that it comes from. A cell's potential is `scale` times its
 * distance to the nearest of the first, less its distance to the nearest of the second. */
struct edge_potential {
    const struct edge_span *spans[2];
    size_t counts[2];
    double scale;
    struct move_lengths lengths;
};

struct block_kernels {
    /* Sets the costs by rows: those of the four edges, and infinity inside. */
    void (*begin)(struct block *block, const struct edge_costs edges[EDGE_COUNT]);
    /* Fills in the prices both ways, for `rows` rows of indexes into a table of `count` prices. */
    void (*look_up_prices)(struct block *block, const uint8_t *indexes, size_t stride, size_t rows,
                           const double *table, size_t count);
    void (*transpose)(const struct edge_costs from[BLOCK_SIDE], struct edge_costs to[BLOCK_SIDE]);
    /* Lowers the costs by rows until no move lowers any, and leaves the first and the last column too.
     * Returns how many sweeps that took. */
    unsigned (*relax)(struct block *block, const struct block_rules *rules);
    unsigned (*count_reached)(const struct block *block);
    /* A bit for each cell whose fresh cost is less than `share` times the one that is kept. */
    unsigned (*improvements)(const struct edge_costs *fresh, const struct edge_costs *kept, double share);
    /* Keeps the fresh costs of those cells, and returns the least of their costs plus potentials. */
    double (*keep)(const struct edge_costs *fresh, struct edge_costs *kept, unsigned cells,
                   const struct edge_potential *outlook);
    /* False if the costs, of which some must be finite, would not come back exactly. */
    bool (*pack)(const struct edge_costs *costs, struct packed_costs *packed);
    void (*unpack)(const struct packed_costs *packed, struct edge_costs *costs);
};

/* The level must be one that machine_level allows. */
const struct block_kernels *block_kernels_at(enum machine_level level);

static inline const struct edge_costs *block_edge(const struct block *block, enum square_edge edge) {
    const bool is_last = edge == RIGHT_EDGE || edge == BOTTOM_EDGE;
    return &block->costs[edge % 2 ? BY_COLUMNS : BY_ROWS][is_last ? BLOCK_SIDE - 1 : 0];
}

#endif
