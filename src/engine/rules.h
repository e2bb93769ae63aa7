/* The options that decide which path is right, whichever solver looks for it. */
#ifndef ENGINE_RULES_H
#define ENGINE_RULES_H

#include "maze/maze.h"
#include "model/space.h"

struct rules {
    struct movement movement;
    double turn_cost;
    way_id facing; /* at the start; or ANY_HEADING */
    bool nearest, smooth;
};

/* Sets up the space of a maze, before any wrapper. Fails if the rules make no sense in that maze. */
bool space_set_up(struct space *space, const maze *m, const struct rules *rules, maze_message *error);

#endif
