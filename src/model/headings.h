/* Turn costs, and the general mechanism that they are built on.
 *
 * A wrapper is a space that adds state to the nodes of another space; see struct space. The first part of
 * this header is what any wrapper needs. */
#ifndef MODEL_HEADINGS_H
#define MODEL_HEADINGS_H

#include "model/problem.h"

/* Sets up a wrapper that has the inner space's costs and positions, and `own_ways` more ways. It keeps only
 * the promises that are about the cells beneath. Returns false if its nodes would be too many to number. */
bool wrapper_set_up(struct space *space, const struct topology *topology, const struct space *inner,
                    unsigned state_bits, way_id own_ways);

static inline node_id inner_node(const struct space *space, node_id node) {
    return node >> space->state_bits;
}

static inline unsigned state_of(const struct space *space, node_id node) {
    return node & ((1U << space->state_bits) - 1);
}

static inline node_id wrapped_node(const struct space *space, node_id inner, unsigned state) {
    return inner << space->state_bits | state;
}

/* For a wrapper's topology: a node is where its inner node is. */
maze_point wrapper_point(const struct space *space, node_id node);
maze_point wrapper_position(const struct space *space, node_id node);

/* Turns a path in a wrapper into one in its inner space, by leaving out the steps that only change state. */
void path_unwrap(struct path *path, const struct space *space);

/* Turn costs are a wrapper whose state is the heading. A compass move can be made only straight ahead, and a
 * turn on the spot is an arc like any other. */

/* In place of a way, for a node that may face in any direction. */
enum { ANY_HEADING = MOVE_COUNT };

/* The wrapper's own ways, counted from the end of the inner ones. */
enum { CLOCKWISE, ANTICLOCKWISE, TURN_COUNT };

/* It is 1 for a space that is no wrapper. */
static inline unsigned heading_count(const struct space *space) {
    return 1U << space->state_bits;
}

/* Headings go clockwise from north: by quarters with 4 moves, and by eighths with 8. */
static inline way_id way_ahead(const struct space *space, unsigned heading) {
    return space->diagonals ? heading / 2 + heading % 2 * NORTH_EAST : heading;
}

static inline unsigned eighths_from_north(way_id way) {
    return way % NORTH_EAST * 2 + way / NORTH_EAST;
}

/* The inverse of way_ahead. */
static inline unsigned heading_of(const struct space *space, way_id way) {
    return space->diagonals ? eighths_from_north(way) : way;
}

static inline node_id turned(const struct space *space, node_id node, bool clockwise) {
    const unsigned heading = state_of(space, clockwise ? node + 1 : node - 1);
    return wrapped_node(space, inner_node(space, node), heading);
}

/* The space to search for a path: the maze's own cells or, if turns cost anything, those cells with headings.
 * It may point into itself, and so must not be moved. */
struct heading_space {
    struct space wrapper;      /* it comes first, so that its topology can cast back to the whole */
    const struct space *space; /* the wrapper, or the cells themselves if turns are free */
    double turn_cost;          /* from one heading to the next */
    struct node_set pivots;    /* the cells where a path may need to make a U-turn, such as its starts */
};

/* The cost of turning from one heading to the next, or 0 in a space that has no headings. */
static inline double turn_cost_of(const struct space *space) {
    return space->inner ? ((const struct heading_space *)space)->turn_cost : 0;
}

/* Unless turns are free, the cells must be a lattice of one floor. Fails if there would be too many nodes. */
bool heading_space_set_up(struct heading_space *headings, const struct space *cells, struct node_set pivots,
                          double quarter_turn_cost, maze_message *error);
/* Makes a set, in an empty list, of the nodes that stand on those cells and face that way. */
bool heading_space_nodes(const struct heading_space *headings, struct node_set cells, way_id facing,
                         struct pool *pool, node_list *list, struct node_set *nodes);

static inline node_id heading_space_cell(const struct heading_space *headings, node_id node) {
    return inner_node(headings->space, node);
}

/* Turns a path in this space into a path among its cells. */
static inline void heading_space_unwrap(const struct heading_space *headings, struct path *path) {
    if (headings->space->inner)
        path_unwrap(path, headings->space);
}

/* How many quarter turns a path of compass moves makes in all, if it starts out facing that way. */
double path_quarter_turns(const struct path *path, way_id facing);

#endif
