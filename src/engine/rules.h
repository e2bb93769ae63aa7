/* The options that decide which path is right, whichever solver looks for it. */
#ifndef ENGINE_RULES_H
#define ENGINE_RULES_H

#include "maze/maze.h"
#include "model/space.h"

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

/* The most that a path may cost. */
static inline double cost_limit(const struct rules *rules) {
    return rules->has_max_cost ? with_slack(rules->max_cost) : (double)INFINITY;
}

/* Without those that are only about one path. */
static inline struct rules rules_for_exploring(struct rules rules) {
    rules.nearest = rules.smooth = rules.all_paths = false;
    return rules;
}

/* The kinds of rule, a bit each. */
enum {
    MOVE_RULES = 1,   /* --one-way, --portals and --wrap */
    ERRAND_RULES = 2, /* --keys, --collect and --via */
    START_RULES = 4,  /* --also-start */
    COST_RULES = 8,   /* --max-cost and --all-paths */
    ALL_RULES = 15
};

/* Fails if a rule of those kinds is in force, saying that `what` cannot go with it. `rules` may be NULL. */
bool refuse_rules(const maze *m, const struct rules *rules, unsigned kinds, const char *what,
                  maze_message *error);

/* Sets up the space of a maze, before any wrapper. Fails if the rules make no sense in that maze. */
bool space_set_up(struct space *space, const maze *m, const struct rules *rules, maze_message *error);

#endif
