/* An index for any planar grid of one price: a contraction hierarchy on a graph of subgoals. hierarchy.c
 * builds it, and hierarchy_query.c answers from it. */
#ifndef GUIDE_HIERARCHY_H
#define GUIDE_HIERARCHY_H

#include "engine/guide/index.h"

/* The subgoals are the survey's corners, and have the same numbers. */
typedef uint32_t subgoal_id;

enum { NOT_IN_CORE = -1 };

/* An edge of the subgoal graph, which is stored at both its ends. Its length is geometric, and ignores the
 * price of cells. */
struct link {
    subgoal_id to;
    uint32_t bypass; /* the index of the bypass that it stands for, or 0 if it is a plain bend */
    double length;
};

typedef LIST(struct link) link_list;

/* A link that replaces two of a contracted subgoal: one from `first` to `middle`, and one on from `middle`.
 * The literature calls it a shortcut. */
struct bypass {
    subgoal_id first, middle;
    uint32_t halves[2]; /* the bypasses of those two links */
};

struct subgoal {
    int32_t x, y;
    /* Its links are `count` items of the hierarchy's list, from `first`, with capacity for `room`. Once the
     * subgoal is contracted, they lead only upward: to subgoals that were contracted later, or are in the
     * core. */
    uint32_t first, count, room;
    int32_t core_index;
};

struct hierarchy {
    struct pool *pool;
    const struct space *space;
    const struct ranks *ranks; /* numbers the subgoals */

    bool every_cell;          /* every open cell is a subgoal, and the two scan maps are not made */
    struct scan_map map;      /* the open cells */
    struct scan_map passable; /* those of them that are no subgoal */
    struct subgoal *subgoals;
    link_list links;
    LIST(struct bypass) bypasses;
    LIST(subgoal_id) core;      /* the subgoals that were not contracted */
    struct landmarks landmarks; /* its vertices are the indexes of the core */
};

static inline struct link *links_of(const struct hierarchy *hierarchy, subgoal_id id) {
    return hierarchy->links.items + hierarchy->subgoals[id].first;
}

static inline uint32_t units_of(double length) {
    return (uint32_t)MIN(length * (double)UNITS_PER_CELL, (double)MOST_UNITS);
}

/* Lists the subgoals that a cell reaches by one bend, or only the cell itself if it is a subgoal. Adds the
 * work of finding them to *work. */
bool subgoals_near(const struct hierarchy *hierarchy, node_id node, struct pool *pool, link_list *near,
                   uint64_t *work);

/* The three steps of hierarchy_index, for which see struct index_type. */
double hierarchy_least_work(const struct survey *survey);
bool hierarchy_quote(struct index *index, struct price *price);
bool hierarchy_build(struct index *index, struct price limit, bool *is_built);

#endif
