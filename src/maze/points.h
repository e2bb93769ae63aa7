/* Points as users write them: in cells, or in metres on a robot's map. */
#ifndef MAZE_POINTS_H
#define MAZE_POINTS_H

#include "base/line.h"
#include "maze/maze.h"

/* An end that the user named. */
struct given_end {
    char *text;
    size_t dimensions; /* 0 if it is not a point */
    double parts[3];
};

bool parse_point(struct line text, struct given_end *end);
/* The node of a point given as the "start" or "goal". */
bool locate_given(const maze *m, const char *which, const struct given_end *end, node_id *node,
                  maze_message *error);
bool locate_text(const maze *m, const char *which, const char *text, node_id *node, maze_message *error);

#endif
