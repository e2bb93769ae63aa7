/* The answer to a problem, and all that a writer sees of a search. */
#ifndef MODEL_RESULT_H
#define MODEL_RESULT_H

#include "model/path.h"
#include "model/problem.h"

/* Where a path picks up a key or an item, or passes a via. */
struct errand_stop {
    node_id cell;
    size_t step; /* how many it has taken by then */
};

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): its members are in the order of their meaning */
struct result {
    /* A solver fills in these. */
    maze_outcome outcome;
    struct path path;    /* with no steps if there is none, but still with a start */
    uint64_t expanded;   /* nodes */
    uint64_t effort;     /* very roughly in nanoseconds, but counted, so that it is the same on every run */
    uint64_t splits;     /* how often ping split a piece of the path at a meeting of its waves */
    unsigned short_cuts; /* those that acted, a bit each */

    /* The engine adds these. */
    struct problem problem;
    const char *solver_name;
    const char *const *short_cut_names; /* by bit */
    double cost;
    bool is_optimal;
    size_t peak_bytes;   /* of the search's memory, over all its solves */
    bool is_smoothed;    /* the path is then the cells that the lines between the waypoints cross */
    node_list waypoints; /* empty unless a path was smoothed */
    node_id aim;         /* for a partial path: the goal that it comes nearest to */
    double gap;          /* and how near */
    size_t steps_out;    /* the first of its steps, which drive out from a start that is within the radius */
    node_list stranded;  /* the required cells that cannot be reached */
    LIST(struct errand_stop) stops;
    bool has_all_paths; /* they were asked for */
    node_list cheapest; /* and then, the cells that are on them, in order */
};

/* Leaves it MAZE_UNSOLVED, keeping its memory. */
void result_clear(struct result *result);
/* Copies it, with its problem and that problem's space, into a pool. */
bool result_copy(struct result *copy, struct pool *pool, const struct result *original);
/* The goal that was reached or, if none was, the nearest or the first. If the problem has no goal, it is
 * where the path ends, or NO_NODE. */
node_id result_goal(const struct result *result);
/* Where its path ends. */
node_id result_last_node(const struct result *result);

static inline bool result_has_path(const struct result *result) {
    return result->outcome == MAZE_SOLVED || result->outcome == MAZE_PARTIAL;
}

/* The lines between its waypoints, or else the moves between its nodes. */
static inline size_t result_steps(const struct result *result) {
    return result->waypoints.count ? result->waypoints.count - 1 : path_steps(&result->path);
}

/* Visits the points of the answer: its waypoints, or else every node of its path. */
static inline struct walk result_walk(const struct result *result) {
    struct walk walk = walk_of(&result->path, result->problem.space);
    walk.stops = result->waypoints.count ? &result->waypoints : NULL;
    walk.count = result_has_path(result) ? result_steps(result) + 1 : 0;
    return walk;
}

#endif
