/* A guide is what can be worked out about a maze before its ends are known. docs/queries.md has the idea.
 *
 *     guide.c        decides what is worth preparing
 *     subgoals.c     turns the grid into a graph of the corners of its walls
 *     contraction.c  takes most nodes out of that graph, which makes it a hierarchy
 *     landmarks.c    gives a heuristic for the core that is left
 *     query.c        is the solver that searches the hierarchy */
#ifndef GUIDE_GUIDE_H
#define GUIDE_GUIDE_H

#include "engine/guide/hierarchy.h"
#include "engine/search.h"

struct preparation {
    const struct solver *solver;
    const void *data;
};

struct maze_guide {
    struct pool pool;
    maze_message error;
    const maze *maze;
    struct space space;
    enum { UNPREPARED, SURVEYED, CONTRACTED } stage;
    struct regions regions;
    LIST(struct preparation) preparations;
    struct hierarchy hierarchy;
};

/* The search's guide, if it is for the maze and the movement that are being solved; otherwise NULL. */
const maze_guide *guide_in_use(const maze_search *search);
/* Whether hierarchy_solver can take the problem, given that its ends are not disconnected. */
bool guide_can_answer(const maze_guide *guide, const struct problem *problem);
/* For the run's `prepared`. */
const void *guide_prepared_for(const maze_guide *guide, const struct solver *solver);

#endif
