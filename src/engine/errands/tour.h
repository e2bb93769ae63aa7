/* A bound on what the rest of a route must cost, for the planner's A*.
 *
 * Held and Karp's table gives the cheapest order of any set of the chores that matter most. Each further
 * chore adds the least detour that it could be. With no doors, turns or more chores than that, the bound is
 * exact. */
#ifndef ENGINE_ERRANDS_TOUR_H
#define ENGINE_ERRANDS_TOUR_H

#include "engine/errands/chores.h"

enum { MOST_TABULATED = MOST_ITEMS, MOST_RANKED = MOST_ITEMS + MOST_KEYS };

struct tour {
    const struct atlas *atlas;
    const struct chores *chores;
    unsigned count, tabulated;                /* of the ranked chores, and of the first of those */
    const struct chore *ranked[MOST_RANKED];  /* each is the greatest detour from those before it */
    double between[MOST_RANKED][MOST_RANKED]; /* the least cost from one to another */
    double finishes[MOST_RANKED];             /* and from each to a goal */
    uint32_t before[MOST_TABULATED];          /* for each, the tabulated ones that precede it */
    double *table;                            /* the cost on from each, through a set of the others */
    double *detours;                          /* for each place, those of the ranked chores from there */
    double *onward;                           /* from each via, through the later ones, to a goal */
};

/* Ranks the chores, which must be possible. The tour lives in the atlas's pool. */
bool tour_set_up(struct tour *tour, const struct atlas *atlas, const struct chores *chores);
/* Makes the table for at most that many. Each one more doubles its time and memory. */
bool tour_tabulate(struct tour *tour, unsigned most);
/* Infinite if the chores that are left cannot be done from there. */
double tour_bound(const struct tour *tour, uint32_t place, struct progress progress);

#endif
