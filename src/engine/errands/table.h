/* Bounds a tour by Held and Karp's table, which has the cheapest order of every set of the cities that matter
 * most. Each other city adds the least detour that it could be. This bound knows which must come before
 * which. */
#ifndef ENGINE_ERRANDS_TABLE_H
#define ENGINE_ERRANDS_TABLE_H

#include "engine/errands/tour.h"

enum { MOST_TABULATED = MOST_ITEMS };

/* It begins as all zeros but for its tour, and lives in the atlas's pool. */
struct table {
    struct tour *tour;
    unsigned count;  /* it holds the first cities */
    double *costs;   /* of going on from each, through a set of the others, to a goal */
    double *detours; /* for each place, that of each city */
};

/* Takes in more cities, up to that many, and renumbers them. Each one doubles the time and the memory. */
bool table_grow(struct table *table, unsigned most);
/* Infinite if those cities cannot be visited from that place. */
double table_bound(const struct table *table, uint32_t place, city_set left);

#endif
