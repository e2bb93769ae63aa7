/* What all wrappers share. A wrapper is a space that adds state to the nodes of another; see struct space. */
#ifndef MODEL_WRAPPER_H
#define MODEL_WRAPPER_H

#include "model/path.h"

/* Sets up `space` with the inner space's costs and positions, `own_ways` more ways, and no other promise.
 * False if its nodes would be too many to number. */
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

#endif
