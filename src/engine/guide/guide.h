/* A guide is what is known of a maze before a query's ends are: a survey, perhaps an index, and which way of
 * answering has proved the quickest. docs/how-auto-chooses.md has the idea.
 *
 * Preprocessing pays only if enough queries follow, so the code speaks of it as a purchase. An "offer" is an
 * index that could be built, a "quote" estimates the work of building it, and to "buy" it is to build it. The
 * "champion" is the method that now answers queries, and a "challenger" is a solver without an index that
 * might beat it. A "race" compares the work of two methods on the "trials", a sample of past queries.
 *
 *     guide.c            surveys the maze, buys indexes, and races them on real queries
 *     index.c            what the indexes share: corners, bends and landmarks
 *     jump_graph.c       one price and diagonals, on open ground: every jump of jump point search
 *     hierarchy*.c       one price, in corridors and rooms: a contraction hierarchy of subgoals
 *     potentials.c       any other maze or graph: distances between every node and some landmarks */
#ifndef GUIDE_GUIDE_H
#define GUIDE_GUIDE_H

#include "engine/choose.h"
#include "engine/guide/index.h"

enum { INDEX_TYPES = 4, CHALLENGERS = 4 };

extern const struct index_type *const index_types[INDEX_TYPES];

/* An index that the guide could buy. */
struct offer {
    enum offer_state { UNQUOTED, QUOTED, BUILT, REJECTED } state;
    struct price price;
    double retry_work; /* A rejected index is tried again once the trials take more work than this. */
    struct index index;
};

struct maze_guide {
    struct pool pool;
    maze_message error;
    const maze *maze;
    uint64_t edits; /* the maze's count of edits when it was surveyed */
    bool is_surveyed;
    struct survey survey;
    struct fitting fitting;
    struct footprint footprint; /* that it was surveyed for */
    struct offer offers[INDEX_TYPES];
    bool has_raced[CHALLENGERS];        /* whether each challenger has had its one race */
    struct plan champion;               /* for one start and one goal; with no solver, plan_for decides */
    const struct offer *champion_index; /* that the champion answers from, or NULL */
};

/* The search's guide, if it is for the maze, the movement and the footprint that are being solved; otherwise
 * NULL. */
const maze_guide *guide_in_use(const maze_search *search);
/* The plan that has won the guide's races, or NULL if there is none for this problem. The ends must not be
 * disconnected. */
const struct plan *guide_plan_for(const maze_guide *guide, const struct problem *problem);
/* Gives a plan's solvers what the survey has prepared for them. */
void guide_equip(const maze_guide *guide, struct plan *plan);

/* Adds a problem in the maze's own space, and the work and expansions that it took, to the search's history.
 * `problem` is NULL for work that no index could have saved. */
void history_add(struct history *history, const struct problem *problem, uint64_t work, uint64_t expanded);

/* For tests: builds an index that suits the survey, whatever its price, and makes it the champion. */
bool guide_force_index(maze_guide *guide, size_t type);

#endif
