/* A path is its first node and the way taken at each step, a byte a step on a grid. */
#ifndef MODEL_PATH_H
#define MODEL_PATH_H

#include "model/space.h"

struct path {
    struct pool *pool;
    node_id start;
    LIST(uint8_t) ways;
    bool is_wide; /* in a graph a way is too large for a byte, and is kept here as well */
    LIST(way_id) wide_ways;
};

static inline size_t path_steps(const struct path *path) {
    return path->ways.count;
}

static inline way_id path_way(const struct path *path, size_t step) {
    return RARELY(path->is_wide) ? path->wide_ways.items[step] : path->ways.items[step];
}

static inline bool path_push(struct path *path, way_id way) {
    path->wide_ways.count = path->ways.count;
    return (!RARELY(path->is_wide) || LIST_PUSH(path->pool, &path->wide_ways, way)) &&
           LIST_PUSH(path->pool, &path->ways, (uint8_t)way);
}

/* Puts the steps from `first` on in the opposite order, for a stretch that was found from its far end. */
void path_reverse_from(struct path *path, size_t first);
/* Appends a shortest way to go so far on open ground: diagonally, or by stairs, and then straight on. */
bool path_push_bend(struct path *path, int32_t dx, int32_t dy, bool diagonals);
double path_cost(const struct path *path, const struct space *space);
/* Sets the bit of every node on the path. */
void path_mark(const struct path *path, const struct space *space, uint8_t *bits);

/* Visits every node of a path:  for (struct walk walk = walk_of(path, space); walk_next(&walk);) */
struct walk {
    const struct path *path;
    const struct space *space;
    size_t visited;
    node_id node;
    const node_list *stops; /* if not NULL, it visits these instead */
};

static inline struct walk walk_of(const struct path *path, const struct space *space) {
    return (struct walk){path, space, 0, path->start, NULL};
}

static inline bool walk_is_over(const struct walk *walk) {
    return walk->visited == (walk->stops ? walk->stops->count : path_steps(walk->path) + 1);
}

static inline bool walk_next(struct walk *walk) {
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
