/* A search: its options, the question put to a solver, the memory that solvers share, and the answer. */
#ifndef MODEL_SEARCH_H
#define MODEL_SEARCH_H

#include "maze/maze.h"
#include "model/estimate.h"
#include "model/frontier.h"
#include "model/node_map.h"
#include "model/path.h"

enum { AUTO_SOLVER = 0 };
enum side { START_SIDE, GOAL_SIDE };

static inline enum side other_side(enum side side) {
    return side == START_SIDE ? GOAL_SIDE : START_SIDE;
}

/* Ping's short cuts. Tests turn them on one by one, and shrink their thresholds to reach them on small grids.
 */
enum short_cut {
    CUT_POCKET = 1,
    CUT_BEAM = 2,
    CUT_STRIPES = 4,
    CUT_RELAYS = 8,
    CUT_DEAD_ENDS = 16,
    CUT_CORRIDORS = 32,
    CUT_LATTICE = 64,
    ALL_CUTS = 127,
    CUT_EAGERLY = 128
};

/* See solvers/family_tree.h. */
struct family_tree {
    LIST(uint8_t) unseen; /* the open cells not yet found, valid between these two bytes */
    size_t first_byte, end_byte;
    LIST(uint64_t) words;
    uint64_t bits; /* how many have been appended */
};

struct maze_search {
    struct pool pool;
    maze_message error;

    size_t solver_index;
    enum heuristic heuristic;
    struct rules rules;
    unsigned short_cuts;
    maze_observer *observer;
    void *observer_context;
    const maze_guide *guide;
    uint64_t solves, effort; /* since the guide was set. A unit of effort is very roughly a nanosecond */

    const maze *maze;
    struct space space;
    node_list starts, goals; /* sorted, with no repeats */

    struct node_map trail, maps[2];
    LIST(uint8_t) visited;
    struct frontier frontiers[2];
    node_list layers[2];
    node_list wanted_goals, cell_goals; /* the goals, while the solver is given others */
    struct family_tree family_tree;
    struct ping *ping;
    struct jps *jps;
    struct route *route;

    maze_outcome outcome;
    const char *solver_name;
    struct path path;
    node_list waypoints; /* if it was smoothed; the path is then the cells that their lines cross */
    node_id aim;         /* for a partial path: the goal that it comes nearest to */
    double gap;
    node_list stranded; /* the required cells that cannot be reached */
    maze_message note;
    double cost;
    bool optimal;
    uint64_t expanded;
};

/* Puts the question that `original` last answered to `search`, with the same options but for any other
 * solver. */
bool search_repeat(maze_search *search, const maze_search *original, const char *solver);

/* Takes the rules, and visits every cell that the maze's start can reach, cheapest first. */
bool search_flood(maze_search *search, const maze *m, struct rules rules);

static inline bool has_path(const maze_search *search) {
    return search && (search->outcome == MAZE_SOLVED || search->outcome == MAZE_PARTIAL);
}

/* The points of the answer: its waypoints, or else every cell. */
static inline struct walk walk_of_answer(const maze_search *search) {
    struct walk walk = walk_of(&search->path, &search->space);
    walk.stops = search->waypoints.count ? &search->waypoints : NULL;
    return walk;
}

static inline node_id path_end(const maze_search *search) {
    struct walk walk = walk_of_answer(search);
    while (walk_next(&walk))
        continue;
    return walk.node;
}

/* Watched searches take the general road, so the flat one has no test for an observer. */
static inline bool search_is_flat(const maze_search *search) {
    return space_is_flat(&search->space) && !search->observer;
}

SPECIALISED void search_report(const maze_search *search, enum shape shape, maze_event event, node_id node,
                               double value) {
    if (shape == SHAPE_ANY && search->observer)
        search->observer(search->observer_context, event, space_point(&search->space, shape, node), value);
}

static inline bool search_is_goal(const maze_search *search, node_id node) {
    const node_id *goals = search->goals.items;
    for (size_t count = search->goals.count; count > 1; count -= count / 2)
        goals += goals[count / 2] <= node ? count / 2 : 0;
    return *goals == node;
}

#endif
