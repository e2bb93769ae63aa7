/* A guide is what can be worked out about a maze before its ends are known. docs/queries.md has the idea.
 *
 *     guide.c        surveys the maze, and builds the aid that forecast.c expects to pay
 *     hierarchy/     one price, in corridors and rooms: subgoals, most of them contracted
 *     jumps/         one price and diagonals, on open ground: every jump of jump point search
 *     potentials/    any other maze or graph: distances from landmarks to every node
 *     corners.c      finds where a path may turn, for the first two
 *     landmarks.c    places the landmarks of all three */
#ifndef GUIDE_GUIDE_H
#define GUIDE_GUIDE_H

#include "engine/guide/forecast.h"
#include "engine/guide/hierarchy/hierarchy.h"
#include "engine/guide/jumps/graph.h"
#include "engine/guide/potentials/potentials.h"
#include "engine/search.h"

struct preparation {
    const struct solver *solver;
    const void *data;
};

struct maze_guide {
    struct pool pool;
    maze_message error;
    const maze *maze;
    uint64_t edits; /* of the maze, when it was surveyed */
    struct space space;
    bool is_surveyed;
    struct regions regions;
    LIST(struct preparation) preparations;
    struct forecast forecast;
    enum aid aid;                /* the last that was built */
    const struct solver *solver; /* that answers from it, or NULL */
    struct hierarchy hierarchy;
    struct jump_graph jumps;
    struct potentials potentials;
};

/* Builds an aid, which must suit the space that has been surveyed and must not have been built yet. */
bool guide_build(maze_guide *guide, enum aid aid);
/* The search's guide, if it is for the maze and the movement that are being solved; otherwise NULL. */
const maze_guide *guide_in_use(const maze_search *search);
/* The solver that can answer the problem from the guide, given that its ends are not disconnected; or NULL.
 */
const struct solver *guide_solver_for(const maze_guide *guide, const struct problem *problem);
/* For the run's `prepared`. */
const void *guide_prepared_for(const maze_guide *guide, const struct solver *solver);

#endif
