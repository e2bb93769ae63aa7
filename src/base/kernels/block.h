/* Kernels that find the cheapest costs within a block of 16x16 cells, a whole row at a time. Ping uses them
 * on grids with diagonals or prices; see "A block at a time" in docs/ping.md. The plain C, AVX2 and AVX-512
 * versions do the same additions, and so give exactly the same costs. */
#ifndef BASE_KERNELS_BLOCK_H
#define BASE_KERNELS_BLOCK_H

#include "base/kernels/kernels.h"

enum { BLOCK_SIDE = 16 };

/* The costs along one edge, row or column, counted from the top or the left. A cell that has not been reached
 * costs infinity. */
struct edge_costs {
    double at[BLOCK_SIDE];
};

/* Edge costs in about half the memory. Each must exceed the least by a whole number below 2^31. */
struct packed_costs {
    double least;
    int32_t above[BLOCK_SIDE]; /* INT32_MAX for infinity */
};

enum { BY_ROWS, BY_COLUMNS };

/* The size of a cache line. */
enum { BLOCK_ALIGNMENT = 64 };

/* A cell that can be left in only one way. */
struct block_arrow {
    uint8_t x, y;
    uint8_t edge; /* the square_edge that it points at */
};

/* Where a block's cells have their indexes into a table of prices. */
struct block_terrain {
    const uint8_t *indexes;
    size_t stride, rows;
};

struct lanes_16 {
    uint16_t at[BLOCK_SIDE];
};

struct lanes_32 {
    uint32_t at[BLOCK_SIDE];
};

struct block {
    /* Costs and prices are kept both BY_ROWS and, transposed, BY_COLUMNS. The price of a wall may be any
     * finite number. */
    _Alignas(BLOCK_ALIGNMENT) struct edge_costs costs[2][BLOCK_SIDE];
    struct edge_costs prices[2][BLOCK_SIDE];
    /* The integer kernels keep each cost here instead, as its excess over `base`. */
    union {
        struct lanes_16 of_16[2][BLOCK_SIDE];
        struct lanes_32 of_32[2][BLOCK_SIDE];
    } lanes;
    double base;
    struct block_terrain terrain;
    uint16_t open[BLOCK_SIDE]; /* a bit for each cell of a row */
    size_t arrow_count;
    struct block_arrow arrows[BLOCK_SIDE * BLOCK_SIDE];
};

/* Where turns cost anything, each heading has its own costs: a plane. Headings go clockwise from north. */
enum { MOST_PLANES = 8 };

/* The lengths of the two kinds of move. Without diagonals they are 1 and 2, because two straight moves then
 * take the place of a diagonal. */
struct move_lengths {
    double straight, diagonal;
};

/* BYTE_PRICES are whole numbers up to 255, in a table. */
enum price_kind { ANY_PRICES, BYTE_PRICES, UNIT_PRICES };

struct block_rules {
    bool diagonals;
    bool is_backward; /* the costs are to a goal, so a move pays for the cell that the sweep comes from */
    unsigned walls_passed;       /* how many walls a diagonal may brush past: 0, 1 or 2 */
    struct move_lengths lengths; /* whole numbers */
    enum price_kind price_kind;
    double dearest;   /* the highest price of an open cell */
    double turn_cost; /* from one heading to the next, if there are planes */
    size_t byte_price_count;
    uint8_t byte_prices[UINT8_MAX + 1];
};

/* Where a box of cells lies relative to an edge: the range that it covers along the edge, and its distance at
 * right angles to the edge. */
struct edge_span {
    double low, high, aside;
};

/* What is needed to find the potential of each cell of an edge, which ping adds to the cell's cost as A* adds
 * its heuristic. spans[0] are the boxes that the wave heads for, and spans[1] are those that it comes from. A
 * cell's potential is `scale` times the difference between its distances to the nearest box of each kind. */
struct edge_potential {
    const struct edge_span *spans[2];
    size_t counts[2];
    double scale;
    struct move_lengths lengths;
};

/* The part of a larger array that the first rows and columns of a block cover. */
struct cost_window {
    double *costs;
    size_t stride, rows, columns;
};

struct block_kernels {
    /* Begins work on a block: sets the costs BY_ROWS to those of the four edges, with infinity inside. */
    void (*begin)(struct block *block, const struct edge_costs edges[EDGE_COUNT]);
    /* Fills in the prices by rows and by columns, from the block's terrain and a table of `count` prices. */
    void (*look_up_prices)(struct block *block, const double *table, size_t count);
    void (*transpose)(const struct edge_costs from[BLOCK_SIDE], struct edge_costs to[BLOCK_SIDE]);
    /* Relaxes every move until no cost falls, and returns how many sweeps that took. Afterwards all the costs
     * BY_ROWS are valid, and so are the first and last of those BY_COLUMNS. */
    unsigned (*relax)(struct block *block, const struct block_rules *rules);
    /* The same for a block in each of 4 planes, or 8 with diagonals. Only the first block's cells
     * are read. */
    unsigned (*relax_planes)(struct block *planes, const struct block_rules *rules);
    unsigned (*count_reached)(const struct block *block);
    /* Writes the least cost of each cell in any of `count` planes, where a straight move at price 1 counts as
     * `unit`. */
    void (*read_out)(const struct block *planes, const struct block_rules *rules, unsigned count, double unit,
                     struct cost_window window);
    /* A bit for each cell whose fresh cost is less than `share` times the one that is kept. */
    unsigned (*improvements)(const struct edge_costs *fresh, const struct edge_costs *kept, double share);
    /* Copies the fresh costs of the cells in `cells` to `kept`, and returns the least cost plus potential
     * among those cells. The potential may be NULL. */
    double (*keep)(const struct edge_costs *fresh, struct edge_costs *kept, unsigned cells,
                   const struct edge_potential *potential);
    /* Returns false if unpacking would not give the costs back exactly. At least one cost must be finite. */
    bool (*pack)(const struct edge_costs *costs, struct packed_costs *packed);
    void (*unpack)(const struct packed_costs *packed, struct edge_costs *costs);
};

/* Quicker kernels for one plane, unless it has ANY_PRICES. Their costs and counts of sweeps are exactly those
 * that doubles give. */
struct integer_kernels {
    /* Relaxes a block from its four edges, or from its costs BY_ROWS if `edges` is NULL. Afterwards only the
     * costs on its edges are valid. Returns 0, and changes no cost, if they might not fit in the lanes. */
    unsigned (*relax)(struct block *block, const struct edge_costs *edges, const struct block_rules *rules);
    unsigned (*count_reached)(const struct block *block);
    /* Makes all the costs BY_ROWS valid. */
    void (*write_inside)(struct block *block);
};

/* The level must be one that machine_level allows. The portable level has no integer kernels. AVX-512 has
 * those of AVX2, since a sweep waits on each row in turn and gains little from wider vectors. */
const struct block_kernels *block_kernels_at(enum machine_level level);
const struct integer_kernels *integer_kernels_at(enum machine_level level, bool diagonals);

static inline const struct edge_costs *block_edge(const struct block *block, enum square_edge edge) {
    const bool is_last = edge == RIGHT_EDGE || edge == BOTTOM_EDGE;
    return &block->costs[edge % 2 ? BY_COLUMNS : BY_ROWS][is_last ? BLOCK_SIDE - 1 : 0];
}

#endif
