/* Points as users write them: in cells, or in metres on a robot's map. */
#ifndef MAZE_POINTS_H
#define MAZE_POINTS_H

#include "base/line.h"
#include "maze/maze.h"

/* An end as the user gave it: a point, a symbol, or the name of a node. */
struct given_end {
    char *text;
    size_t dimensions; /* 0 if it is not a point */
    double parts[3];
};

/* Parses X,Y or X,Y,Z into the end's parts and dimensions. Its text is left alone. */
bool parse_point(struct line text, struct given_end *end);

/* These find the node of an end, and fail as locate_end does. */

/* The end is a point, in cells or in metres as the maze's points are. */
bool locate_given(const maze *m, const char *which, const struct given_end *end, node_id *node,
                  maze_message *error);
/* The text is such a point or, in a graph, the name of a node. */
bool locate_text(const maze *m, const char *which, const char *text, node_id *node, maze_message *error);

#endif
