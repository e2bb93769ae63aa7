/* Bounds a tour by a spanning tree of the cities that are left, which a path through them cannot beat.
 *
 * A path enters and leaves each city once, so a toll on every leg at a city changes no order, and can be
 * taken off again. Held and Karp's ascent finds tolls that make the tree nearly a path, and the bound nearly
 * exact. It knows nothing of which city must come before which, but takes no more time for many than a table
 * does for a few. */
#ifndef ENGINE_ERRANDS_SPANNING_H
#define ENGINE_ERRANDS_SPANNING_H

#include "engine/errands/tour.h"

enum { REMEMBERED_TREES = 1 << 12 };

struct spanning {
    const struct tour *tour;
    double tolls[MOST_CITIES];
    double legs[MOST_CITIES][MOST_CITIES]; /* the cheaper way between two cities, with both tolls */

    struct {
        city_set cities;
        double cost;
    } trees[REMEMBERED_TREES];
};

/* It must be set up again if the cities are renumbered. */
void spanning_set_up(struct spanning *spanning, const struct tour *tour);
double spanning_bound(struct spanning *spanning, uint32_t place, city_set left);

#endif
