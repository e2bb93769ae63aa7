/* The steps that every dialect of graphs takes: begin, add the nodes and edges, and finish. */
#ifndef READ_GRAPH_BUILDER_H
#define READ_GRAPH_BUILDER_H

#include "read/graph/words.h"
#include "read/reading.h"

/* Gives the maze an empty graph. */
bool graph_begin(struct reading *reading);
/* Fails if the graph would have too many edges. */
bool graph_add_edge(struct reading *reading, edge_list *edges, struct edge edge);
/* Fails, blaming the last word taken, unless an edge may have that cost. */
bool check_edge_cost(const struct reading *reading, const struct words *words, double cost);
/* Connects the edges, reads any coordinates, and finds the ends. */
bool graph_finish(struct reading *reading, const edge_list *edges);

#endif
