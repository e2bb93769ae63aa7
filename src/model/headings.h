/* Turn costs, as a wrapper: a node also has a heading, a compass move can be made only straight ahead, and a
 * turn on the spot is an arc like any other. */
#ifndef MODEL_HEADINGS_H
#define MODEL_HEADINGS_H

#include "model/problem.h"
#include "model/wrapper.h"

/* In place of a way, for a node that may face in any direction. */
enum { ANY_HEADING = MOVE_COUNT };

struct heading_space {
    struct space space;
    double turn_cost;       /* from one heading to the next */
    struct node_set pivots; /* the inner nodes where a path may need to turn right back, such as its starts */
};

/* The inner space is a lattice of one floor. Fails if it is too large. */
bool heading_space_set_up(struct heading_space *headings, const struct space *inner, struct node_set pivots,
                          double quarter_turn_cost, maze_message *error);
/* Appends the nodes that stand on an inner node and face that way. */
bool headings_add_nodes(const struct heading_space *headings, struct pool *pool, node_list *nodes,
                        node_id inner, way_id facing);
/* How far a path of compass moves turns in all, after starting out that way. */
double path_quarter_turns(const struct path *path, way_id facing);

#endif
