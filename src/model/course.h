/* A course is the space that a path is looked for in: the maze's own cells or, if turns cost anything, those
 * cells with headings. */
#ifndef MODEL_COURSE_H
#define MODEL_COURSE_H

#include "model/headings.h"

/* It may point into itself, and so must not be moved. */
struct course {
    const struct space *space;
    struct heading_space headings;
};

/* `pivots` are the cells where a path may turn right back. Fails if there would be too many nodes. */
static inline bool course_set_up(struct course *course, const struct space *cells, struct node_set pivots,
                                 double turn_cost, maze_message *error) {
    course->space = turn_cost > 0 ? &course->headings.space : cells;
    return turn_cost == 0 || heading_space_set_up(&course->headings, cells, pivots, turn_cost, error);
}

static inline node_id course_cell(const struct course *course, node_id node) {
    return inner_node(course->space, node);
}

/* Makes a set, in an empty list, of the nodes that stand on those cells and face that way. */
bool course_nodes(const struct course *course, struct node_set cells, way_id facing, struct pool *pool,
                  node_list *list, struct node_set *nodes);

/* Turns a path in the course into one in its cells. */
static inline void course_unwrap(const struct course *course, struct path *path) {
    if (course->space->inner)
        path_unwrap(path, course->space);
}

#endif
