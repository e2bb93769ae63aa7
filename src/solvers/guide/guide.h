/* A guide is what can be worked out about a maze before its ends are known. docs/queries.md has the idea.
 *
 *     guide.c        decides what is worth preparing    subgoals.c   the grid as a graph of its corners
 *     contraction.c  takes most nodes out of the graph  landmarks.c  a heuristic for the core that is left
 *     query.c        answers a query                    leads.c      spares JPS its fruitless jumps */
#ifndef GUIDE_GUIDE_H
#define GUIDE_GUIDE_H

#include "model/regions.h"
#include "model/scan.h"
#include "model/search.h"

/* Subgoals are numbered from 0, in reading order. */
typedef uint32_t subgoal_id;

enum { LANDMARKS = 8, NOT_IN_CORE = -1 };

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
    uint32_t first, count,
        room; /* its links. Once it is contracted, they lead only to those that outlasted it */
    int32_t core_index;
};

struct bearings {
    double from[LANDMARKS];
};

struct maze_guide {
    struct pool pool;
    maze_message error;
    const maze *maze;
    struct space space;
    enum { UNPREPARED, SURVEYED, ROUTED } stage;
    struct regions regions;
    struct crossed map;
    uint8_t *leads[4]; /* for each straight way */

    bool every_cell; /* is a subgoal, because the rules are not those that corners are enough for */
    struct ranks ranks;
    struct crossed passable; /* open, and no subgoal */
    double degree;           /* the links a subgoal, or 0 until that is known */
    struct subgoal *subgoals;
    link_list links;
    LIST(struct bypass) bypasses;
    LIST(subgoal_id) core;
    struct bearings *bearings; /* for each subgoal of the core */
};

/* The search's guide, if it is for this maze and these rules. */
const maze_guide *guide_in_use(const maze_search *search);
/* Whether the guide shows that no goal can be reached. */
bool guide_parts_ends(const maze_search *search);
bool guide_has_route(const maze_search *search);
bool solve_by_guide(maze_search *search);

/* subgoals.c */

bool subgoals_find(maze_guide *guide);
/* Sets `degree` from a sample. */
bool subgoals_sample(maze_guide *guide);
bool subgoals_link(maze_guide *guide);
/* Lists the subgoals that a cell has a plain bend to. */
bool subgoals_near(const maze_guide *guide, node_id node, struct pool *pool, link_list *near);
bool subgoal_add_link(maze_guide *guide, subgoal_id from, struct link link);

static inline struct link *links_of(const maze_guide *guide, subgoal_id id) {
    return guide->links.items + guide->subgoals[id].first;
}

/* The length of the shortest way to go so far on open ground. */
static inline double bend_length(const maze_guide *guide, int32_t dx, int32_t dy) {
    const int32_t across = MAX(dx, -dx);
    const int32_t down = MAX(dy, -dy);
    return MAX(across, down) + (guide->space.diagonals ? SEARCH_ROOT_2 - 1 : 1) * MIN(across, down);
}

bool contract_subgoals(maze_guide *guide);
bool find_leads(maze_guide *guide);
bool place_landmarks(maze_guide *guide);

#endif
