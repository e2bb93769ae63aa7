#ifndef MAZE_MAZE_H
#define MAZE_MAZE_H

#include "maze/sheet.h"
#include "model/graph.h"

/* Where a robot's map lies: the metres a cell, or 0 for any other maze, and its lower left corner's pose. */
struct world {
    double resolution, x, y, yaw;
    bool in_metres; /* points are given and shown so */
};

struct maze {
    struct pool pool;
    struct grid grid;
    struct grid drawn; /* the same, before any radius or clearance changed it */
    double radius;     /* in cells */
    struct sheet sheet;
    struct graph *graph; /* if not NULL, there is no grid and no sheet */
    uint8_t *margin;     /* if not NULL, the blank cells outside the walls, which the grid has as wall */
    bool is_picture;
    struct world world;
    char *companion_path;

    node_id start;
    node_list goals;
    node_list blocked_goals, required;
    /* Unless its status is MAZE_OK, each says why the maze cannot be solved: at all, and exactly. */
    maze_message no_ends, blockage;

    LIST(char) explanation;
    LIST(maze_message) warnings;
};

/* X,Y or X,Y,Z, for a message. */
struct point_text {
    char text[40];
};

struct point_text point_text(const maze *m, maze_point at);

/* The node of a point given as the "start" or "goal". Fails if a path could not end there, but
 * sets the node even so if it is on the grid. */
bool locate_end(const maze *m, const char *which, maze_point at, node_id *node, maze_message *error);

static inline maze_point point_of_node(const maze *m, node_id node) {
    if (m->graph)
        return (maze_point){(int32_t)node - 1, 0, 0};
    return m->grid.layer ? grid_point_in_floors(&m->grid, node) : grid_point(&m->grid, node);
}

struct position {
    double x, y;
};

/* The middle of a cell in metres; and the reverse, which is false if no cell could be that far away. */
struct position position_of_point(const maze *m, maze_point at);
bool point_of_position(const maze *m, struct position position, maze_point *at);

/* Whether a wall at that squared distance leaves room. One exactly a radius away does not, however that
 * rounds. */
static inline bool is_clear_of_body(const maze *m, double square) {
    return square > m->radius * m->radius * (1 + 1e-12);
}

static inline bool looks_open(const maze *m, node_id node) {
    return grid_is_open(&m->drawn, node) || (m->margin && bit_at(m->margin, node));
}

/* Where a cell is in the file. */
struct place place_of_node(const maze *m, node_id node);
/* A mark costs 1, so drawn over a dearer cell it would change the maze. */
bool marks_lose_nothing(const maze *m, node_id start, const node_list *goals);

#endif
