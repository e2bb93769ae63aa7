/* The options that decide which path is right, whichever solver looks for it. */
#ifndef ENGINE_RULES_H
#define ENGINE_RULES_H

#include "maze/maze.h"
#include "model/space.h"

#include <float.h>
#include <math.h>

struct rules {
    struct movement movement;
    double turn_cost;
    way_id facing; /* at the start; or ANY_HEADING */
    bool nearest, smooth, all_paths;
    bool has_max_cost;
    double max_cost;
};

/* Sums of decimal costs that ought to be equal may differ in their last bits. This is the most that a search
 * need look at to be sure of finding all that cost no more than `cost`. */
static inline double with_slack(double cost) {
    return cost * (1 + 1e-10);
}

/* The most that a search need look at. */
static inline double cost_limit(const struct rules *rules) {
    return rules->has_max_cost ? with_slack(rules->max_cost) : (double)INFINITY;
}

/* A search has more slack than most sums need. This allows for the rounding of at most that many steps, of
 * which a whole number shows none, and for a limit that was copied from a printed cost. */
static inline bool is_over_limit(const struct rules *rules, double cost, uint64_t steps) {
    if (!rules->has_max_cost || cost <= rules->max_cost)
        return false;
    const double half_a_digit = 5e-9;
    const bool is_whole = cost < 0x1p53 && cost == floor(cost);
    const double rounding = is_whole ? 0 : (double)(steps + 2) * DBL_EPSILON * cost;
    return cost > cost_limit(rules) || cost > rules->max_cost + rounding + half_a_digit;
}

/* Without those that are only about one path. */
static inline struct rules rules_for_exploring(struct rules rules) {
    rules.nearest = rules.smooth = rules.all_paths = false;
    return rules;
}

/* The kinds of rule, a bit each. */
enum {
    MOVE_RULES = 1,      /* --one-way, --portals and --wrap */
    OBJECTIVE_RULES = 2, /* --keys, --collect and --via */
    START_RULES = 4,     /* --also-start */
    COST_RULES = 8,      /* --max-cost and --all-paths */
    ALL_RULES = 15
};

/* Fails if a rule of those kinds is in force, saying that `what` cannot go with it. `rules` may be NULL. */
bool refuse_rules(const maze *m, const struct rules *rules, unsigned kinds, const char *what,
                  maze_message *error);

/* Sets up the space of a maze, before any wrapper. Fails if the rules make no sense in that maze. */
bool space_set_up(struct space *space, const maze *m, const struct rules *rules, maze_message *error);

#endif
