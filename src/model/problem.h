/* A problem asks for the cheapest path from any of its starts to any of its goals. It never changes: a
 * variation, such as one with headings or with other goals, is a new problem. */
#ifndef MODEL_PROBLEM_H
#define MODEL_PROBLEM_H

#include "model/space.h"

/* A view of some nodes, which are sorted and have no repeats. */
struct node_set {
    const node_id *items;
    size_t count;
};

struct problem {
    const struct space *space;
    struct node_set starts, goals;
};

enum side { START_SIDE, GOAL_SIDE };

static inline enum side other_side(enum side side) {
    return side == START_SIDE ? GOAL_SIDE : START_SIDE;
}

static inline struct node_set problem_ends(const struct problem *problem, enum side side) {
    return side == START_SIDE ? problem->starts : problem->goals;
}

/* Sorts the list and drops its repeats. The set lasts until the list is changed. */
struct node_set node_set_make(node_list *list);

/* False when memory runs out. */
bool node_list_append(struct pool *pool, node_list *list, const node_id *nodes, size_t count);

/* A node that is in both, or NO_NODE. */
node_id node_set_shared(struct node_set one, struct node_set other);

/* A binary search with no branch that depends on the nodes. */
static inline bool node_set_has(struct node_set set, node_id node) {
    const node_id *first = set.items;
    for (size_t count = set.count; count > 1; count -= count / 2)
        first += first[count / 2] <= node ? count / 2 : 0;
    return set.count && *first == node;
}

/* Leaves out the goals that are not open cells of its grid. The others are listed afresh in `pool`. */
bool problem_keep_open_goals(struct problem *problem, struct pool *pool);

#endif
