/* Sums of costs that can tell a real tie from a near one, however large or long the paths are.
 *
 * Adding loses nothing, since what each addition rounds away is kept. The only doubt is that a double cannot
 * hold a cost such as 0.1 exactly, and that is why 0.1 + 0.2 ties with 0.3. */
#ifndef ENGINE_SUM_H
#define ENGINE_SUM_H

#include "base/pool.h"

#include <float.h>
#include <math.h>

struct sum {
    double rounded, rest; /* what plain addition gives, and what that has lost */
    double doubt;         /* how far the two together may be from the sum that was meant */
};

/* A cost may have been rounded as it was read, and again for a clearance, a diagonal and a turn. */
static inline struct sum sum_of(double cost) {
    const bool is_whole = cost < 0x1p53 && (double)(int64_t)cost == cost;
    return (struct sum){cost, 0, is_whole ? 0 : 2 * DBL_EPSILON * cost};
}

/* Knuth's TwoSum finds what is lost. Both must be finite. */
static inline struct sum sum_add(struct sum a, struct sum b) {
    const double rounded = a.rounded + b.rounded;
    const double of_b = rounded - a.rounded;
    const double rest = (a.rounded - (rounded - of_b)) + (b.rounded - of_b) + a.rest + b.rest;
    return (struct sum){rounded, rest, a.doubt + b.doubt + DBL_EPSILON * fabs(rest)};
}

/* For a search that has found no way yet. */
#define NO_SUM ((struct sum){(double)INFINITY, 0, 0})

static inline double sum_excess(struct sum a, struct sum b) {
    return (a.rounded - b.rounded) + (a.rest - b.rest);
}

static inline struct sum sum_min(struct sum a, struct sum b) {
    return sum_excess(b, a) < 0 ? b : a;
}

static inline bool sum_ties(struct sum sum, struct sum least) {
    return sum_excess(sum, least) <= sum.doubt + least.doubt;
}

/* Fails if a step is so small beside a sum that a search, which adds plainly, may have put the nodes at its
 * ends in the wrong order. */
static inline bool check_step_shows(struct sum sum, double step, maze_message *error) {
    return step == 0 || step > 4 * (fabs(sum.rest) + sum.doubt) ||
           FAIL(error, MAZE_OVER_LIMIT,
                "a step of %g is lost in a cost of %g, so ties cannot be told; make the dearest cells "
                "cheaper, "
                "or leave out --analyze and --all-paths",
                step, sum.rounded);
}

#endif
