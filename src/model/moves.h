/* The moves from a cell of a grid to its neighbours. */
#ifndef MODEL_MOVES_H
#define MODEL_MOVES_H

#include "base/machine.h"

/* A way tells one arc of a node from the others. On a grid it is an index into MOVES, and in a graph it is an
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
    PORTAL_WAY = 25, /* it fills the one gap that pairing each move with its opposite leaves */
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

static inline way_id opposite(way_id way) {
    return way ^ 2;
}

#endif
