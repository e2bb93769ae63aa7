/* What a solver is: a function from a problem to a result, and one descriptor. dfs.c is a short example. */
#ifndef SOLVERS_SOLVER_H
#define SOLVERS_SOLVER_H

#include "base/choice.h"
#include "base/kernels/kernels.h"
#include "model/estimate.h"
#include "model/problem.h"
#include "solvers/work.h"

struct observer {
    maze_observer *function; /* NULL if the search is not watched */
    void *context;
    bool skips_frontier; /* the observer ignores MAZE_EVENT_FRONTIER, so a solver may leave it out */
    bool skips_pieces;   /* the same for MAZE_EVENT_EXPLORED_IN_PIECE */
    unsigned most_depth; /* if not 0, the observer ignores midpoints at this depth or deeper */
};

/* A short cut is an optimisation that can be switched off, and that never changes the cost of the path. Each
 * solver numbers its own. */
#define ALL_SHORT_CUTS (~0U)

struct tuning {
    unsigned short_cuts; /* a bit for each short cut that may be taken */
    bool is_eager;       /* lowers the thresholds of short cuts, so that tests reach them on small grids */
    enum machine_level widest_level; /* the widest vector code to use; tests lower it */
};

#define DEFAULT_TUNING ((struct tuning){ALL_SHORT_CUTS, false, LEVEL_AVX512})

/* How far a solver should go before another takes over. A member that is 0 sets no limit. A solver may give
 * up when it passes a limit, and then sets the outcome to MAZE_UNSOLVED. */
struct budget {
    uint64_t work; /* of this run alone */
    /* The same limit as a count of nodes. The engine works it out if the solver has a work_per_expansion. */
    uint64_t expansions;
    uint64_t waiting;       /* entries in the frontiers */
    unsigned work_per_cell; /* the work allowed for each cell covered, for a solver that skips over cells */
};

static inline bool exceeds(uint64_t amount, uint64_t limit) {
    return limit && amount > limit;
}

/* Everything that a solver is given besides the problem. */
struct solver_run {
    struct pool *pool;
    void *scratch;        /* the solver's own memory: zeros at first, and then as the solver left it */
    const void *prepared; /* what a guide has prepared for this solver and this space, or NULL */
    enum heuristic heuristic;
    struct tuning tuning; /* a watched run has no short cuts */
    struct observer observer;
    struct budget budget;
};

enum exactness { NEVER_EXACT, EXACT_IF_UNIFORM, ALWAYS_EXACT };

struct solver {
    struct choice choice;
    enum exactness exactness;
    size_t scratch_size;
    /* The result arrives as MAZE_NO_PATH, with an empty path from the first start. If the solver finds a
     * path, it fills that in and sets MAZE_SOLVED; if it cannot tell whether there is one, MAZE_GAVE_UP. It
     * adds to the counts. It returns false only on a failure that the pool's error describes. */
    bool (*solve)(const struct problem *problem, const struct solver_run *run, struct result *result);
    unsigned work_per_expansion; /* from work.h; 0 if the solver adds to result->work itself */

    /* The rest are optional. */

    /* Says why the solver cannot search this space, or returns NULL if it can. */
    const char *(*objection)(const struct space *space);

    bool may_give_up; /* it cannot prove that there is no path, so the engine never says so for it */
    const char *const *short_cut_names; /* by bit */
    /* When the user names this solver for a single maze of up to this many cells, it takes no short cut. */
    uint64_t most_plain_cells;
};

/* The work of expanding a node in a space, given what it is with 4 moves. */
static inline unsigned work_of_node(const struct space *space, unsigned work) {
    return space->diagonals && !space_has_canonical_paths(space) ? 2 * work : work;
}

static inline unsigned work_per_expansion(const struct solver *solver, const struct space *space) {
    return work_of_node(space, solver->work_per_expansion);
}

static inline bool may_take(const struct solver_run *run, unsigned short_cut) {
    return run->tuning.short_cuts & short_cut;
}

/* Whether the observer wants a segment of the path at this depth to be split at a midpoint. */
static inline bool wants_midpoint(const struct solver_run *run, unsigned depth) {
    return !run->observer.most_depth || depth < run->observer.most_depth;
}

/* Whether the observer wants to hear of the waves that ping runs for a segment at this depth. */
static inline bool wants_waves(const struct solver_run *run, unsigned depth) {
    return run->observer.function && (depth == 0 || !run->observer.skips_pieces);
}

/* The event for a cell that such a wave explores. */
static inline maze_event wave_event(enum side side, unsigned depth) {
    if (depth > 0)
        return MAZE_EVENT_EXPLORED_IN_PIECE;
    return side == START_SIDE ? MAZE_EVENT_EXPLORED : MAZE_EVENT_EXPLORED_FROM_GOAL;
}

/* The range of ids that a set of nodes spans. Most nodes lie outside the range of the goals, so a hot loop
 * tests the range before it searches the set. */
struct node_range {
    node_id lowest, spread;
};

static inline struct node_range range_of(struct node_set set) {
    const node_id lowest = set.count ? set.items[0] : NO_NODE;
    return (struct node_range){lowest, set.count ? set.items[set.count - 1] - lowest : 0};
}

static inline bool range_has(struct node_range range, node_id node) {
    return node - range.lowest <= range.spread;
}

SPECIALISED void report_event(const struct solver_run *run, const struct space *space, enum shape shape,
                              maze_event event, node_id node, double value) {
    if (RARELY(run->observer.function))
        run->observer.function(run->observer.context, event, space_point(space, shape, node), value);
}

#endif
