/* A tour is the chores of a puzzle as the cities of a travelling salesman: the costs between them, as if
 * every door were open, and which must come before which. It is easier than the puzzle, so its cost is a
 * bound for the planner's A*. Even a tour is too hard to solve from every state, so table.c and spanning.c
 * each bound it. */
#ifndef ENGINE_ERRANDS_TOUR_H
#define ENGINE_ERRANDS_TOUR_H

#include "engine/errands/chores.h"

#include <math.h>

/* All keys and items fit. Any vias beyond that are left out. */
enum { MOST_CITIES = 64 };

typedef uint64_t city_set;

struct tour {
    const struct atlas *atlas;
    const struct chores *chores;
    unsigned count;
    const struct chore *cities[MOST_CITIES];
    double between[MOST_CITIES][MOST_CITIES];
    city_set before[MOST_CITIES]; /* for each, those that precede it */
};

/* The chores must be possible. */
void tour_set_up(struct tour *tour, const struct atlas *atlas, const struct chores *chores);
/* Gives two cities each other's numbers. */
void tour_swap(struct tour *tour, unsigned one, unsigned other);
/* The cities that are still to be visited. */
city_set tour_left(const struct tour *tour, struct progress progress);

static inline city_set city_bit(unsigned city) {
    assert(city < MOST_CITIES);
    return (city_set)1 << city; /* NOLINT(clang-analyzer-core.UndefinedBinaryOperatorResult) */
}

#endif
