/* A maze seen as a network. A graph is one already; on a grid, its nodes are the ends and the cells that do
 * not have just two neighbours, and each corridor between them is an edge. */
#ifndef WRITE_NETWORK_H
#define WRITE_NETWORK_H

#include "write/writer.h"

struct network {
    maze_writer *writer;
    const maze *maze;
    struct problem problem;
    uint8_t *is_end;
    bool is_directed; /* on a grid with costs, a corridor's cost depends on the way through it */
};

bool network_begin(struct network *network, maze_writer *writer, const struct report *report);
/* The first node after this one, or NO_NODE. */
node_id network_next(const struct network *network, node_id node);
/* The next edge of `arcs`, which is the arcs of a node. One that runs both ways is given from only one end.
 */
bool network_edge(const struct network *network, struct arcs *arcs, struct arc *edge);
/* X:Y or X:Y:Z on a grid. */
const char *network_name(const struct network *network, node_id node, struct point_text *room);

#endif
