/* An agent that is a disc, and whether it keeps clear of the walls, each of which is a whole square.
 *
 * The grid's open cells are those where the disc fits. A straight move is nearest to any wall at one of its
 * ends, and a diagonal is no nearer than one of the four cells round it. So only a diagonal that cuts a
 * corner, and a line at some other angle, need to be checked. */
#ifndef MODEL_BODY_H
#define MODEL_BODY_H

#include "model/grid.h"

/* Whether a wall at that squared distance leaves room. One that just touches does, and the small margin keeps
 * rounding from deciding otherwise. */
static inline bool body_fits(const struct body *body, double square) {
    return square >= body->radius * body->radius * (1 - 1e-12);
}

struct body body_make(double radius, const uint8_t *floor);
/* The body must fit at both ends. */
bool body_clears_diagonal(const struct grid *grid, node_id from, way_id way);
/* The body must fit at both ends, and the line must cross no wall. */
bool body_clears_line(const struct grid *grid, maze_point from, maze_point to);

#endif
