/* The edges of a square of cells, such as a block or a tile. */
#ifndef BASE_EDGE_H
#define BASE_EDGE_H

/* In the order of the compass. */
enum square_edge { TOP_EDGE, RIGHT_EDGE, BOTTOM_EDGE, LEFT_EDGE, EDGE_COUNT };

static inline enum square_edge opposite_edge(enum square_edge edge) {
    return (enum square_edge)(edge ^ 2);
}

#endif
