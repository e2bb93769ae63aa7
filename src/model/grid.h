/* A grid is a maze as a bitmap, in which a set bit is an open cell. Some grids also have thin walls, which
 * lie between cells and take up no cell themselves. A cell's node is the number of its bit. Walls surround
 * the grid, so a neighbour is found by adding an offset, with no range test.
 *
 * This header has the moves between cells, the grid itself, and the body of an agent that
 * has a radius. */
#ifndef MODEL_GRID_H
#define MODEL_GRID_H

#include "base/pool.h"

/* A way says which of a node's arcs is meant. On a grid it is an index into MOVES, and in a graph it is an
 * index into the arcs. */
typedef uint32_t way_id;

enum {
    NORTH,
    EAST,
    SOUTH,
    WEST,
    NORTH_EAST,
    SOUTH_EAST,
    SOUTH_WEST,
    NORTH_WEST,
    FIRST_CLIMB,     /* this move and those after it change floor */
    PORTAL_WAY = 25, /* a jump through a portal, which has no opposite among the moves */
    MOVE_COUNT = 27
};

#define PORTAL_COST 1.0

struct move {
    int8_t dx, dy, dz;
    char name[4];
};

extern const struct move MOVES[MOVE_COUNT];

/* While searching, square roots are rounded down to a multiple of 2^-36. Sums are then exact, so paths of
 * equal cost really tie. A result's cost is computed afresh from its path. */
#define SEARCH_ROOT_2 0x1.6a09e667fp0
#define SEARCH_ROOT_3 0x1.bb67ae858p0

/* How many axes a move runs along, which is also the square of its length. */
static inline unsigned axes_of(way_id way) {
    return (unsigned)((MOVES[way].dx != 0) + (MOVES[way].dy != 0) + (MOVES[way].dz != 0));
}

static inline way_id diagonal_toward(int32_t dx, int32_t dy) {
    return dx > 0 ? (dy > 0 ? SOUTH_EAST : NORTH_EAST) : dy > 0 ? SOUTH_WEST : NORTH_WEST;
}

/* MOVES is ordered so that each move's opposite differs from it only in this bit. */
static inline way_id opposite(way_id way) {
    return way ^ 2;
}

/* The grid. */

typedef uint32_t node_id;
typedef LIST(node_id) node_list;

enum {
    NO_NODE = 0,       /* always part of the surrounding wall */
    GRID_SLACK = 96,   /* bytes of wall at each end of a bitmap, so that wide loads may overrun */
    MOST_PRICES = 256, /* how many prices a byte of terrain can index */
    /* Rows of wall above and below, so that even the first cell's corner neighbour has a node. */
    WALL_ROWS = 2
};

/* The shape of the agent, which is a disc. It is all zeros for an agent that is a point. */
struct body {
    double radius;        /* in cells */
    const uint8_t *floor; /* the open cells before the radius closed those near walls */
    int32_t flank;        /* the most whole cell diagonals that fit strictly within the radius */
};

struct grid {
    int32_t width, height, depth;
    uint32_t stride;   /* nodes from a cell to the one below it: a multiple of 8, and more than the width */
    uint32_t layer;    /* nodes from a cell to the same cell on the next floor; 0 if the grid is flat */
    node_id origin;    /* the top left cell */
    node_id nodes;     /* one past the last node, surrounding wall included */
    double per_stride; /* 1 / stride */
    uint8_t *bits;
    /* If thin walls run between the cells: whether each cell has a passage to that side. Otherwise NULL. */
    uint8_t *east, *south;
    double *prices;     /* what it costs to enter a cell; NULL when every cell costs 1 */
    uint8_t *terrain;   /* for each node, an index into `prices`; if NULL, the node itself is the index */
    size_t price_count; /* the length of `prices`, if there is terrain */
    double cheapest, dearest;
    struct body body;
};

/* Sets the geometry and nothing else; fails if the nodes cannot be numbered. */
bool grid_lay_out(struct grid *grid, uint64_t width, uint64_t height, maze_message *error);
/* Repeats a flat geometry for that many floors, with a floor of wall before and after. */
bool grid_stack(struct grid *grid, uint64_t depth, maze_message *error);
/* Makes a grid that is all wall. */
bool grid_create(struct grid *grid, struct pool *pool, uint64_t width, uint64_t height);
/* Puts a thin wall between every two cells. */
bool grid_add_thin_walls(struct grid *grid, struct pool *pool);
/* Replaces a grid's terrain with a price for each node, for when MOST_PRICES is too few. The old arrays stay
 * in the pool. */
bool grid_price_each_node(struct grid *grid, struct pool *pool);
/* Replaces one of a grid's bitmaps with a copy, unless it is NULL. */
bool grid_copy_bitmap(const struct grid *grid, struct pool *pool, uint8_t **bits);
/* Opens or closes a cell. In a grid with thin walls, opening a cell restores the passages that it has in
 * `drawn`, wherever the neighbour is open too. */
void grid_set_open(const struct grid *grid, const struct grid *drawn, node_id cell, bool is_open);
/* Returns a clear bitmap of this grid's shape, or NULL if memory runs out. */
uint8_t *grid_new_bitmap(const struct grid *grid, struct pool *pool);
void grid_release_bitmap(struct pool *pool, uint8_t *bits);

static inline bool grid_contains(const struct grid *grid, maze_point at) {
    return at.x >= 0 && at.x < grid->width && at.y >= 0 && at.y < grid->height && at.z >= 0 &&
           at.z < grid->depth;
}

static inline node_id grid_node_xy(const struct grid *grid, int32_t x, int32_t y) {
    return grid->origin + (uint32_t)y * grid->stride + (uint32_t)x;
}

static inline node_id grid_node(const struct grid *grid, maze_point at) {
    return grid_node_xy(grid, at.x, at.y) + (uint32_t)at.z * grid->layer;
}

/* The first cell of a row, where the rows of all the floors are counted in turn. */
static inline node_id grid_row(const struct grid *grid, int32_t row) {
    return grid_node(grid, (maze_point){0, row % grid->height, row / grid->height});
}

/* The inverse of grid_node, for a grid of one floor. */
static inline maze_point grid_point(const struct grid *grid, node_id node) {
    /* Multiplying is quicker than dividing. Adding a half keeps the product from rounding to just below a
     * whole number. */
    const uint32_t index = node - grid->origin;
    const uint32_t row = (uint32_t)(((double)index + 0.5) * grid->per_stride);
    return (maze_point){(int32_t)(index - row * grid->stride), (int32_t)row, 0};
}

static inline maze_point grid_point_in_floors(const struct grid *grid, node_id node) {
    const uint32_t z = (node - grid->origin) / grid->layer;
    const maze_point at = grid_point(grid, node - z * grid->layer);
    return (maze_point){at.x, at.y, (int32_t)z};
}

static inline bool grid_is_open(const struct grid *grid, node_id node) {
    return bit_at(grid->bits, node);
}

static inline double grid_price(const struct grid *grid, node_id node) {
    return grid->prices ? grid->prices[grid->terrain ? grid->terrain[node] : node] : 1;
}

/* In a grid with thin walls, a bit for each of a cell's four sides that has a passage. */
static inline uint32_t open_sides(const struct grid *grid, node_id node) {
    return (uint32_t)(bit_at(grid->south, node - grid->stride) << NORTH | bit_at(grid->east, node) << EAST |
                      bit_at(grid->south, node) << SOUTH | bit_at(grid->east, node - 1) << WEST);
}

/* The 3x3 cells around a node as nine bits, in reading order. */
static inline unsigned bits_around(const uint8_t *bits, uint32_t stride, node_id node) {
    const uint8_t *middle = bits + (node - 1) / 8;
    const unsigned shift = (node - 1) % 8;
    return (unsigned)((load_word(middle - stride / 8) >> shift & 7) | (load_word(middle) >> shift & 7) << 3 |
                      (load_word(middle + stride / 8) >> shift & 7) << 6);
}

/* Whether an agent with a radius keeps clear of the walls, each of which is a whole square.
 *
 * The grid's open cells are those where the disc fits. A straight move is nearest to any wall at one of its
 * ends, and a diagonal comes no nearer than one of the four cells round it does. So only two things need
 * checking: a diagonal that cuts a corner, and a line at any other angle. */

/* Whether the disc clears a wall at that squared distance. Touching counts as clear, and the small tolerance
 * keeps rounding from deciding otherwise. */
static inline bool body_fits(const struct body *body, double square) {
    return square >= body->radius * body->radius * (1 - 1e-12);
}

struct body body_make(double radius, const uint8_t *floor);
/* Whether the disc can make a diagonal move. It must fit at both ends. */
bool body_clears_diagonal(const struct grid *grid, node_id from, way_id way);
/* Whether the disc can follow a straight line. It must fit at both ends, and the line must cross no wall. */
bool body_clears_line(const struct grid *grid, maze_point from, maze_point to);

#endif
