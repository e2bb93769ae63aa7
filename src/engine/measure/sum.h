/* Compensated sums of costs, which can tell a real tie from a near one however long or dear the paths are.
 *
 * Adding loses nothing, since what each addition rounds away is kept. The only error is that a double cannot
 * hold a cost such as 0.1 exactly. A sum carries a bound on that error, which is why 0.1 + 0.2
 * ties with 0.3. */
#ifndef ENGINE_MEASURE_SUM_H
#define ENGINE_MEASURE_SUM_H

#include "model/grid.h"

#include <float.h>
#include <math.h>

struct sum {
    double rounded; /* what plain addition gives */
    double lost;    /* what plain addition has rounded away */
    double error;   /* how far rounded + lost may be from the sum that was meant */
};

static inline bool is_whole_cost(double cost) {
    return cost < 0x1p53 && (double)(int64_t)cost == cost;
}

/* A grid with a price for each cell, instead of a table of them, is not examined. */
static inline bool grid_has_whole_prices(const struct grid *grid) {
    for (size_t i = 0; grid->terrain && i < grid->price_count; i++)
        if (!is_whole_cost(grid->prices[i]))
            return false;
    return grid->terrain || !grid->prices;
}

/* A whole number is exact. Any other cost may have been rounded four times, by half an epsilon each: as it
 * was read, and for a clearance, a diagonal and a turn. */
static inline struct sum sum_of(double cost) {
    return (struct sum){cost, 0, is_whole_cost(cost) ? 0 : 2 * DBL_EPSILON * cost};
}

/* Knuth's TwoSum algorithm recovers what the addition rounds away. Both sums must be finite. */
static inline struct sum sum_add(struct sum a, struct sum b) {
    const double rounded = a.rounded + b.rounded;
    const double of_b = rounded - a.rounded;
    const double lost = (a.rounded - (rounded - of_b)) + (b.rounded - of_b) + a.lost + b.lost;
    return (struct sum){rounded, lost, a.error + b.error + DBL_EPSILON * fabs(lost)};
}

/* The cost of a node to which no path is known. */
#define NO_SUM ((struct sum){(double)INFINITY, 0, 0})

/* Returns a - b. */
static inline double sum_excess(struct sum a, struct sum b) {
    return (a.rounded - b.rounded) + (a.lost - b.lost);
}

static inline struct sum sum_min(struct sum a, struct sum b) {
    return sum_excess(b, a) < 0 ? b : a;
}

/* Whether `sum` is no greater than `least`, to within their errors. */
static inline bool sum_ties(struct sum sum, struct sum least) {
    return sum_excess(sum, least) <= sum.error + least.error;
}

/* The distance field adds plainly. This fails if a step is so small beside a sum that the field may have
 * reached the two ends of that step in the wrong order. */
static inline bool check_step_is_not_lost(struct sum sum, double step, maze_message *error) {
    return step == 0 || step > 4 * (fabs(sum.lost) + sum.error) ||
           FAIL(error, MAZE_OVER_LIMIT,
                "a step of %g is lost in a cost of %g, so ties cannot be told; make the dearest cells "
                "cheaper, or leave out --analyze and --all-paths",
                step, sum.rounded);
}

#endif
