/* Waves over rooms, a layer at a time. Where a flood would gain a room or two a word, a plain queue is
 * quicker.
 */
#ifndef NARROW_LAYERS_H
#define NARROW_LAYERS_H

#include "model/problem.h"
#include "solvers/ping/narrow/rooms.h"
#include "solvers/ping/verdict.h"

struct layers {
    node_list fronts[2], next;
};

/* Appends the steps of a shortest path between the rooms of two sides' seeds, and says which two it joins. */
enum verdict layers_solve(struct layers *layers, const struct rooms *rooms, const seed_list seeds[2],
                          node_id joined[2], struct result *result);

#endif
