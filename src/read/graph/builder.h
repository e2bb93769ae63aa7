/* The steps that every dialect of graphs takes: begin, add the nodes and edges, and finish. */
#ifndef READ_GRAPH_BUILDER_H
#define READ_GRAPH_BUILDER_H

#include "read/tokens.h"

/* Gives the maze an empty graph. */
bool graph_begin(struct reading *reading);
/* Fails if the graph would have too many edges. */
bool graph_add_edge(struct reading *reading, edge_list *edges, struct edge edge);
/* Fails unless an edge may have that cost. An infinity passes, and means that there is no edge. */
bool check_edge_cost(const struct reading *reading, struct place place, double cost);
/* Fails if a name is too long for a node. */
bool check_name(const struct reading *reading, struct field name);
/* Stores the cost that an option gives to a missing weight, and returns whether one does. It is infinite if
 * --walls names such weights. */
bool given_cost_of_missing(const maze_reader *options, double *cost);
/* Connects the edges, reads any coordinates, and finds the ends. */
bool graph_finish(struct reading *reading, edge_list *edges);

#endif
