/* The options that decide which path is right, whichever solver looks for it. */
#ifndef ENGINE_RULES_H
#define ENGINE_RULES_H

#include "maze/maze.h"
#include "model/footprint.h"
#include "model/headings.h"

#include <float.h>
#include <math.h>

struct rules {
    struct movement movement;
    struct footprint footprint;
    double turn_cost;
    way_id facing; /* the heading at the start, or ANY_HEADING */
    bool nearest, smooth, all_paths;
    bool has_max_cost;
    double max_cost;
};

#define DEFAULT_RULES                                                                                        \
    { .footprint = {1, 1}, .facing = ANY_HEADING }

/* Sums of decimal costs that ought to be equal may differ in their last bits. A search that goes as far as
 * this is sure to find everything that costs no more than `cost`. */
static inline double with_slack(double cost) {
    return cost * (1 + 1e-10);
}

/* The greatest cost that a search needs to explore. */
static inline double cost_limit(const struct rules *rules) {
    return rules->has_max_cost ? with_slack(rules->max_cost) : (double)INFINITY;
}

/* Whether a path of at most `steps` moves breaks --max-cost. This is stricter than cost_limit. It allows only
 * for the rounding of that many additions, and for a limit that was copied from a printed cost. A cost that
 * is a whole number is taken to be exact. */
static inline bool is_over_limit(const struct rules *rules, double cost, uint64_t steps) {
    if (!rules->has_max_cost || cost <= rules->max_cost)
        return false;
    const double half_a_digit = 5e-9; /* costs are printed to 8 decimal places */
    const bool is_whole = cost < 0x1p53 && cost == floor(cost);
    const double rounding = is_whole ? 0 : (double)(steps + 2) * DBL_EPSILON * cost;
    return cost > cost_limit(rules) || cost > rules->max_cost + rounding + half_a_digit;
}

/* The kinds of rule, a bit each. */
enum {
    MOVE_RULES = 1,      /* --one-way, --portals and --wrap */
    OBJECTIVE_RULES = 2, /* --keys, --collect and --via */
    START_RULES = 4,     /* --also-start */
    COST_RULES = 8,      /* --max-cost and --all-paths */
    ALL_RULES = 15
};

/* Fails if a rule of one of those kinds is in force, with a message that `what` cannot go with that rule.
 * `rules` may be NULL. */
bool refuse_rules(const maze *m, const struct rules *rules, unsigned kinds, const char *what,
                  maze_message *error);

/* What a space needs beyond its maze if the agent has a footprint. It starts as all zeros. */
struct fitting {
    struct fitted_grid fitted;
    const uint8_t *source; /* the bitmap of the maze that was last fitted */
    /* If not NULL, that maze is known not to have been freed since. Its count of edits then shows whether the
     * fitted grid is still right, and the bitmaps need not be compared. */
    const maze *living;
    uint64_t edits;
};

/* Sets up the space of a maze, without headings for turn costs. The space points into `fitting`, whose memory
 * comes from the pool. Fails if the rules make no sense in that maze. */
bool space_set_up(struct space *space, struct fitting *fitting, struct pool *pool, const maze *m,
                  const struct rules *rules);

/* Drops the ends that are open cells of the maze, but where the footprint does not fit. If they `are_loose`,
 * each first moves to the nearest position that covers it. Fails if no end is left. `which` is a word for the
 * message, such as "start". */
bool keep_fitting_ends(node_list *ends, const char *which, bool are_loose, const struct space *space,
                       const maze *m, const struct rules *rules, maze_message *error);

/* A problem in the space of headings that the rules' turn cost and facing call for, if they call for any. It
 * points into itself, and so must not be moved. */
struct turning_problem {
    struct problem problem;
    struct heading_space headings;
    node_list ends[2];
};

/* It must be released even if this fails. */
bool turning_problem_set_up(struct turning_problem *turning, struct pool *pool, const struct problem *problem,
                            const struct rules *rules);
void turning_problem_release(struct turning_problem *turning, struct pool *pool);

#endif
