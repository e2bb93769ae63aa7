/* A grid of one price as a contraction hierarchy of subgoals. */
#ifndef HIERARCHY_HIERARCHY_H
#define HIERARCHY_HIERARCHY_H

#include "engine/guide/corners.h"
#include "engine/guide/landmarks.h"

/* Subgoals are numbered from 0, in reading order. */
typedef uint32_t subgoal_id;

enum { NOT_IN_CORE = -1 };

/* Links run both ways at one length, which counts moves and not prices. */
struct link {
    subgoal_id to;
    uint32_t bypass; /* the index of what it stands for, or 0 if it is a plain bend */
    double length;
};

typedef LIST(struct link) link_list;

/* The two links that a contracted subgoal had: from `first` to it, and on from it. */
struct bypass {
    subgoal_id first, middle;
    uint32_t halves[2];
};

struct subgoal {
    int32_t x, y;
    /* Its stretch of `links`. Once it is contracted, they lead only to subgoals that outlasted it. */
    uint32_t first, count, room;
    int32_t core_index;
};

struct hierarchy {
    struct pool *pool;
    const struct space *space;
    const struct regions *regions;

    bool every_cell;          /* is a subgoal, because under these rules the corners are not enough */
    struct scan_map map;      /* unless so: the open cells */
    struct scan_map passable; /* and those of them that are no subgoal */
    struct ranks ranks;       /* numbers the subgoals */
    struct subgoal *subgoals;
    link_list links;
    LIST(struct bypass) bypasses;
    LIST(subgoal_id) core;
    struct landmark_distances *landmark_distances; /* for each subgoal of the core */
};

static inline struct link *links_of(const struct hierarchy *hierarchy, subgoal_id id) {
    return hierarchy->links.items + hierarchy->subgoals[id].first;
}

#endif
