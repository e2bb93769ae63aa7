#ifndef CORE_MAZE_H
#define CORE_MAZE_H

#include "core/sheet.h"

struct maze {
    struct pool pool;
    struct grid grid;
    struct sheet sheet;

    node_id start;
    node_list goals;
    maze_message no_ends; /* why the maze cannot be solved as it stands, if its status is not MAZE_OK */

    LIST(char) explanation;
    LIST(maze_message) warnings;
};

/* The node of a point given as the "start" or "goal". Fails if a path could not end there. */
bool locate_end(const maze *m, const char *which, maze_point at, node_id *node, maze_message *error);

static inline maze_point point_of_node(const maze *m, node_id node) {
    return grid_point(&m->grid, node);
}

/* Where a cell is in the file. */
struct place place_of_node(const maze *m, node_id node);
/* A mark costs 1, so drawn over a dearer cell it would change the maze. */
bool marks_lose_nothing(const maze *m, node_id start, const node_list *goals);

#endif
