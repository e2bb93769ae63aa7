/* --all-paths: every cell that is on some cheapest path. */
#ifndef ENGINE_ALL_PATHS_H
#define ENGINE_ALL_PATHS_H

#include "engine/search.h"

/* Fills in the cheapest cells of a result that has a path. */
bool find_all_paths(maze_search *search, struct result *result);

#endif
