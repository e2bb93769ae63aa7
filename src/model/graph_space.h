/* The space of a graph. */
#ifndef MODEL_GRAPH_SPACE_H
#define MODEL_GRAPH_SPACE_H

#include "model/space.h"

/* Fails unless the movement is the default, as a graph's arcs are all given. */
bool graph_space_set_up(struct space *space, const struct graph *graph, struct movement movement,
                        maze_message *error);

#endif
