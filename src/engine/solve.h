/* From a maze and its ends to a finished result. */
#ifndef ENGINE_SOLVE_H
#define ENGINE_SOLVE_H

#include "engine/search.h"

/* Solves between nodes of a maze, which may have no goal, as maze_solve would. */
bool solve_ends(maze_search *search, const maze *m, struct node_set starts, struct node_set goals);

#endif
