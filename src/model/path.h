/* A path is stored as its first node and the way taken at each step, which on a grid is a byte a step. */
#ifndef MODEL_PATH_H
#define MODEL_PATH_H

#include "model/space.h"

struct path {
    struct pool *pool;
    node_id start;
    LIST(uint8_t) ways;
    bool is_wide; /* in a graph a way is too large for a byte, and is kept in `wide_ways` as well */
    LIST(way_id) wide_ways;
};

/* Empties the path, for use in this space. */
static inline void path_begin(struct path *path, const struct space *space, node_id start) {
    path->start = start;
    path->is_wide = space->way_count == 0;
    path->ways.count = path->wide_ways.count = 0;
}

static inline size_t path_steps(const struct path *path) {
    return path->ways.count;
}

static inline way_id path_way(const struct path *path, size_t step) {
    assert(step < path_steps(path));
    return RARELY(path->is_wide) ? path->wide_ways.items[step] : path->ways.items[step];
}

static inline bool path_push(struct path *path, way_id way) {
    if (RARELY(path->is_wide) && !LIST_PUSH(path->pool, &path->wide_ways, way))
        return false;
    return LIST_PUSH(path->pool, &path->ways, (uint8_t)way);
}

/* Reverses the order of the steps from `first` on, for a stretch that was traced back from its far end. */
void path_reverse_from(struct path *path, size_t first);
/* Appends a path that starts where this one ends. */
bool path_append(struct path *path, const struct path *other);
/* Appends a path on a grid in reverse, with each move replaced by its opposite. */
bool path_append_backward(struct path *path, const struct path *other);
/* Appends a shortest path that goes dx across and dy down on open ground. It goes diagonally, or in a
 * staircase if there are no diagonals, and then straight on. */
bool path_push_bend(struct path *path, int32_t dx, int32_t dy, bool diagonals);
/* Replaces each arc with the cheapest arc between the same two nodes. */
void path_take_cheapest_arcs(struct path *path, const struct space *space);
/* The cost of a path, with true square roots rather than the rounded ones that a search uses. */
double path_cost(const struct path *path, const struct space *space);
/* Sets the bit of every cell on a path in a grid. */
void path_mark(const struct path *path, const struct space *space, uint8_t *bits);

/* Visits every node of a path:
 *
 *     for (struct path_walk walk = walk_of(path, space); walk_next(&walk);) */
struct path_walk {
    const struct path *path;
    const struct space *space;
    size_t visited, count;
    node_id node;
    const node_list *stops; /* if not NULL, these nodes are visited instead */
};

static inline struct path_walk walk_of(const struct path *path, const struct space *space) {
    return (struct path_walk){path, space, 0, path_steps(path) + 1, path->start, NULL};
}

static inline bool walk_is_over(const struct path_walk *walk) {
    return walk->visited == walk->count;
}

/* Moves on to the next node; false if there is none. */
static inline bool walk_next(struct path_walk *walk) {
    if (walk_is_over(walk))
        return false;
    if (RARELY(walk->stops))
        walk->node = walk->stops->items[walk->visited];
    else if (walk->visited)
        walk->node = space_step(walk->space, walk->node, path_way(walk->path, walk->visited - 1));
    walk->visited++;
    return true;
}

#endif
