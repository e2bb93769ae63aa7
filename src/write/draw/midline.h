/* The smooth line that shows a path on the user's own picture. A cheapest path clings to the walls, so the
 * line is that path made elastic: it pulls itself smooth while the walls push it to the middle of the
 * passage. No move may sweep over a wall, so the line takes the same passages as the path.
 *
 * Places are in cells, which are the pixels of the picture. */
#ifndef WRITE_DRAW_MIDLINE_H
#define WRITE_DRAW_MIDLINE_H

#include "write/draw/shapes.h"

/* Returns the line's room, which is how far the line should keep from the walls. The room is half the usual
 * width of the passages along the path, or just a little on open ground. */
double midline_room(const maze *m, const struct result *result);
/* Fills an empty list with the vertices of the line, from the start on. With no path the list stays empty.
 * Returns false when memory runs out. */
bool midline_trace(vector_list *line, struct pool *pool, const maze *m, const struct result *result,
                   double room);

struct nearest_wall {
    double distance;
    /* A unit vector that points away from the wall, or 0,0 if the wall is touched or none is found. */
    struct vector away;
};

/* Finds the wall that is nearest to a place in the picture. If none is nearer than `reach`, the distance is
 * `reach`. Neither the margin nor the edge of the picture counts as a wall. */
struct nearest_wall nearest_wall(const maze *m, struct vector at, double reach);
/* Whether a triangle in the picture overlaps no wall. It may touch one, as a path that cuts a corner does. */
bool is_clear_of_walls(const maze *m, struct vector a, struct vector b, struct vector c);

#endif
