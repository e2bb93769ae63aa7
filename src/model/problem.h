/* What a solver is asked, and what it answers.
 *
 * A problem asks for the cheapest path from any of its starts to any of its goals. A problem never changes: a
 * variation, such as one with headings or with other goals, is a new problem. */
#ifndef MODEL_PROBLEM_H
#define MODEL_PROBLEM_H

#include "model/path.h"

/* Some nodes, sorted and without repeats. The set does not own their memory. */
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

/* A binary search without branches, which is quicker than lower_bound in the hot loops that call it. */
static inline bool node_set_has(struct node_set set, node_id node) {
    const node_id *first = set.items;
    for (size_t count = set.count; count > 1; count -= count / 2)
        first += first[count / 2] <= node ? count / 2 : 0;
    return set.count && *first == node;
}

/* Drops the goals that are not open cells of the problem's grid. The remaining goals are
 * copied into `pool`. */
bool problem_keep_open_goals(struct problem *problem, struct pool *pool);

/* A result is the answer to a problem, and all that a writer sees of a search. */

/* Where a path picks up a key or an item, or passes a via. */
struct objective_stop {
    node_id cell;
    size_t step; /* how many steps the path has taken by then */
};

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): its members are in the order of their meaning */
struct result {
    /* A solver fills in these. */
    maze_outcome outcome;
    struct path path;    /* if no path was found, this has a start but no steps */
    uint64_t expanded;   /* nodes */
    uint64_t work;       /* in the units of solvers/work.h */
    uint64_t splits;     /* how many times the ping solver split the path in two */
    unsigned short_cuts; /* a bit for each short cut that was taken; see solvers/solver.h */

    /* The engine fills in the rest. */
    struct problem problem;
    const char *solver_name;
    const char *const *short_cut_names; /* by bit */
    double cost;
    bool is_optimal;
    size_t peak_bytes;    /* of the search's memory, over all its solves */
    bool is_smoothed;     /* the path is then the cells that the lines between the waypoints cross */
    node_list waypoints;  /* empty unless a path was smoothed */
    node_id nearest_goal; /* the goal that a partial path comes nearest to */
    double gap;           /* the distance from the end of a partial path to that goal */
    size_t steps_out;     /* how many of the first steps lead out from a start that is too near a wall */
    node_list stranded;   /* the required cells that cannot be reached */
    LIST(struct objective_stop) stops;
    bool has_all_paths; /* all the cheapest paths were asked for */
    node_list cheapest; /* if so, the cells on any of those paths, sorted */
};

/* Resets a result to MAZE_UNSOLVED, keeping its memory. */
void result_clear(struct result *result);
/* Copies a result, with its problem and that problem's space, into a pool. */
bool result_copy(struct result *copy, struct pool *pool, const struct result *original);
/* The goal that was reached. For a partial path it is the nearest goal, and with no path it is the first. If
 * the problem has no goal, it is the end of the path, or NO_NODE. */
node_id result_goal(const struct result *result);
/* The node where the result's path ends. */
node_id result_last_node(const struct result *result);

static inline bool result_has_path(const struct result *result) {
    return result->outcome == MAZE_SOLVED || result->outcome == MAZE_PARTIAL;
}

/* The number of lines between the waypoints of a smoothed path, or else the number of moves. */
static inline size_t result_steps(const struct result *result) {
    return result->waypoints.count ? result->waypoints.count - 1 : path_steps(&result->path);
}

/* Visits the points of the answer: its waypoints, or else every node of its path. */
static inline struct path_walk result_walk(const struct result *result) {
    struct path_walk walk = walk_of(&result->path, result->problem.space);
    walk.stops = result->waypoints.count ? &result->waypoints : NULL;
    walk.count = result_has_path(result) ? result_steps(result) + 1 : 0;
    return walk;
}

#endif
