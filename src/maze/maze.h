/* A maze as it was read: a grid or a graph, its ends, and how the file spelled it, so that writers can draw
 * in the same style. The last part of this header deals with points as users write them. */
#ifndef MAZE_MAZE_H
#define MAZE_MAZE_H

#include "maze/picture.h"
#include "maze/sheet.h"
#include "model/graph.h"
#include "model/puzzle.h"

/* Where a robot's map lies in the world. */
struct world {
    double resolution; /* metres per cell, or 0 for a maze that is not a robot's map */
    double x, y, yaw;  /* the pose of its lower left corner, in metres and radians */
    bool in_metres;    /* points are given and shown in metres, not cells */
};

struct maze {
    struct pool pool;
    struct grid grid;
    struct grid drawn; /* the grid as it was in the file, before any radius or clearance changed it */
    bool is_fitted;    /* a radius or a clearance has changed the grid */
    double radius;     /* in cells */
    struct sheet sheet;
    struct graph *graph; /* if not NULL, there is no grid and no sheet */
    uint8_t *margin;     /* NULL, or a bitmap of the blank cells outside the walls, which are closed */
    /* A Moving AI map may have both land and water, with no move between them. This maze's floor is then
     * whichever of the two its start is on, and the twin is the same map with the other as its floor. Any
     * other maze has no twin. */
    maze *twin;
    bool is_picture;
    struct image image;        /* kept only for --input=image, and within MOST_KEPT_PIXELS */
    node_list openings, marks; /* the middle of each one found in a picture, whether or not it is an end */
    struct world world;
    uint8_t *unknown; /* NULL, or a bitmap of the cells that a robot has not mapped */

    struct puzzle puzzle;

    node_id start;   /* NO_NODE if there is none */
    node_list goals; /* may be empty if the puzzle has keys or items to collect */
    /* mazesolve chose that end, or took it from a rough place, so an agent with a footprint need only cover
     * it. */
    bool has_loose_start, has_loose_goals;
    node_id blocked_start;   /* set instead of `start` if the radius has closed that cell */
    node_list blocked_goals; /* goals in closed cells, which a search can only come near */
    node_list unmoved_goals; /* if any goal was moved out of a wall, all the goals as they were given */
    node_list required;      /* cells that the start must be able to reach */
    /* The next three messages each have the status MAZE_OK unless the maze has that fault. */
    maze_message misreading; /* why a picture's walls are in doubt, so that it can be shown but not solved */
    maze_message no_ends;    /* why the maze cannot be solved between its own ends */
    /* Why a goal is blocked; only a search for the nearest cell accepts such a goal. */
    maze_message blocked_goal_reason;

    LIST(char) explanation;
    LIST(maze_message) warnings;

    uint64_t edits;          /* the number of edits so far; anything worked out at a lower count is stale */
    struct editing *editing; /* what edit.c keeps, from the first edit on */
    bool differs_from_sheet; /* after an edit, or for an array, the sheet's symbols may not match the cells */
    maze_message error;      /* of the last edit that failed */
};

/* These append the maze's own starts, with the main one first, or its goals. They skip any that an edit has
 * made a wall. */
bool list_starts(const maze *m, struct pool *pool, node_list *starts);
bool list_goals(const maze *m, struct pool *pool, node_list *goals);

/* Fails if a goal was given in a wall, and no edit has opened it. */
bool check_goals(const maze *m, maze_message *error);
/* Sets an error that says why list_starts found no start. */
void explain_lack_of_start(const maze *m, maze_message *error);

static inline bool is_open_node(const maze *m, node_id node) {
    return m->graph ? node != NO_NODE : grid_is_open(&m->grid, node);
}

static inline maze_point point_of_node(const maze *m, node_id node) {
    if (m->graph)
        return (maze_point){(int32_t)node - 1, 0, 0};
    return m->grid.layer ? grid_point_in_floors(&m->grid, node) : grid_point(&m->grid, node);
}

static inline bool is_robot_map(const maze *m) {
    return m->unknown || m->world.resolution > 0;
}

/* Whether a cell is floor in the maze's twin. */
static inline bool is_across_shore(const maze *m, node_id node) {
    return m->twin && grid_is_open(&m->twin->drawn, node);
}

/* The maze or its twin, whichever a path from that point would lie in. */
static inline const maze *maze_around(const maze *m, maze_point at) {
    return grid_contains(&m->grid, at) && is_across_shore(m, grid_node(&m->grid, at)) ? m->twin : m;
}

/* Once the maze is read, copies everything but the grids and the pool to its twin. The two then share the
 * memory that those members point to. */
void share_with_twin(maze *m);

/* Whether a cell was floor in the file, even if the radius or the margin has closed it since. */
static inline bool is_drawn_open(const maze *m, node_id node) {
    return grid_is_open(&m->drawn, node) || (m->margin && bit_at(m->margin, node));
}

/* The index in the sheet of the symbol that a cell has in the file. */
uint8_t symbol_of_node(const maze *m, node_id node);
/* Where a cell is in the file. */
struct place place_of_node(const maze *m, node_id node);
/* Whether S and E can be drawn on these ends without changing the maze. A mark is read back as a cell that
 * costs 1, so it would hide any other cost. */
bool marks_lose_nothing(const maze *m, node_id start, const node_id *goals, size_t goal_count);

/* Points as users write them: in cells, or in metres on a robot's map. */

/* X,Y or X,Y,Z, for a message. */
struct point_text {
    char text[48];
};

/* Formats a point in the unit of the maze's points, which is cells or metres. */
struct point_text point_text(const maze *m, maze_point at);
/* Formats a point in cells, even on a map in metres. */
struct point_text cell_text(const maze *m, maze_point at);

struct extent_text {
    char text[2 * sizeof(struct point_text) + sizeof "from  to  metres"];
};

/* "from X,Y to X,Y": the first and last cells or, in metres, the lower left and upper right corners. */
struct extent_text extent_text(const maze *m);

/* Finds the node of a point. `which` is a word for the message, such as "start" or "goal". Fails if a path
 * could not end there, but still sets the node if the point is on the grid. */
bool locate_end(const maze *m, const char *which, maze_point at, node_id *node, maze_message *error);

struct position {
    double x, y;
};

/* The middle of a cell, in metres. */
struct position position_of_point(const maze *m, maze_point at);
/* Finds the cell that holds a position. The cell may be off the grid. Fails if it is too far
 * off to number. */
bool point_of_position(const maze *m, struct position position, maze_point *at);

/* An end as the user gave it: a point, a symbol, or the name of a node. */
struct given_end {
    char *text;
    size_t dimensions; /* 0 if it is not a point */
    double parts[3];
};

/* Parses X,Y or X,Y,Z into the end's parts and dimensions. Its text is left alone. */
bool parse_point(struct slice text, struct given_end *end);

/* These find the node of an end, and fail as locate_end does. */

/* The end is a point, in cells or in metres as the maze's points are. */
bool locate_given(const maze *m, const char *which, const struct given_end *end, node_id *node,
                  maze_message *error);
/* The text is such a point or, in a graph, the name of a node. */
bool locate_text(const maze *m, const char *which, const char *text, node_id *node, maze_message *error);

#endif
