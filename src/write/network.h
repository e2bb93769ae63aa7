/* A maze seen as a network. A graph is one already; on a grid, its nodes are the ends and the cells that do
 * not have just two neighbours, and each corridor between them is an edge. */
#ifndef WRITE_NETWORK_H
#define WRITE_NETWORK_H

#include "write/writer.h"

struct network {
    maze_writer *writer;
    const maze *maze;
    struct problem problem;
    uint8_t *is_end;  /* a bit for each node */
    bool is_directed; /* on a grid with costs, a corridor's cost depends on the way through it */
};

/* The network lives in the writer's scratch. False if it has set the writer's error. */
bool network_begin(struct network *network, maze_writer *writer, const struct report *report);
/* The node after this one, or NO_NODE after the last. The first is the one after NO_NODE. */
node_id network_next_node(const struct network *network, node_id node);
/* Takes the next edge from the arcs of a node; false if none is left. An edge that runs both ways is given
 * from only one of its ends. */
bool network_next_edge(const struct network *network, struct arcs *arcs, struct arc *edge);
/* A graph's own name for a node. On a grid it is X:Y or X:Y:Z, which is stored in `buffer`. */
const char *network_name(const struct network *network, node_id node, struct point_text *buffer);

#endif
