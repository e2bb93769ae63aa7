/* An index for any space, whatever its costs: the distances between every node and each landmark.
 *
 * A potential is a number at each node that no arc lowers by more than the arc's cost. So the fall in a
 * potential from a node to the goal is an estimate that is never too high. A landmark gives two potentials:
 * the distance to the landmark, and the distance from it negated. They count whole units, and no arc counts
 * for more than its cost, so that rounding can never make an estimate too high. */
#include "engine/guide/index.h"
#include "engine/measure/quick_field.h"
#include "engine/measure/sum.h"
#include "solvers/best_first.h"
#include "solvers/table.h"

#include <float.h>

enum { POTENTIALS = 2 * LANDMARKS };

struct node_potentials {
    int32_t units[POTENTIALS];
};

struct potentials {
    const struct space *space;
    double unit; /* a power of two */
    struct node_potentials *of_nodes;
    /* These are for building. */
    struct frontier frontier;
    struct quick_field quick;
    bool has_given_up; /* the quick field has, and is not tried again */
};

/* Building */

/* Dijkstra's search. If `unit` is not 0, each arc counts only the whole units in its cost. */
SPECIALISED bool flood_as(const struct space *space, enum shape shape, node_id origin,
                          enum direction direction, double unit, struct frontier *frontier,
                          double *distances) {
    const double per_unit = unit > 0 ? 1 / unit : 0;
    frontier_reset(frontier, frontier->pool, 0, key_steps_in(space, false));
    distances[origin] = 0;
    struct entry entry = {0, origin, 0};
    enum pop pop = POP_DONE;
    for (; pop == POP_DONE; pop = frontier_pop(frontier, &entry)) {
        if (entry.key > distances[entry.node])
            continue;
        struct arcs arcs = arcs_of(space, shape, entry.node, direction);
        for (struct arc arc; arcs_next(&arcs, &arc);) {
            const double distance =
                entry.key +
                (unit > 0 ? unit * (int32_t)MIN(arc.cost * per_unit, (double)MOST_UNITS) : arc.cost);
            if (distance >= distances[arc.to])
                continue;
            distances[arc.to] = distance;
            if (!frontier_push(frontier, (struct entry){distance, arc.to, 0}))
                return false;
        }
    }
    return pop == POP_EMPTY;
}

/* The share by which the quick field's distances must shrink, because it cannot round each arc down to whole
 * units. That takes at least two units off every arc, so an arc is still not overcounted once the distances
 * at its ends are rounded. Whole costs need no rounding. */
static double shrinkage(const struct space *space, double unit) {
    const bool is_whole = !space->diagonals && unit <= 1 && grid_has_whole_prices(&space->grid);
    return is_whole ? 0 : 2 * unit / space->cheapest;
}

static bool flood_quickly(struct potentials *potentials, node_id origin, enum direction direction,
                          double share, double *distances) {
    const struct grid *grid = &potentials->space->grid;
    const size_t width = (size_t)grid->width;
    struct pool *pool = potentials->frontier.pool;
    struct problem problem = {.space = potentials->space};
    *(direction == FORWARD ? &problem.starts : &problem.goals) = (struct node_set){&origin, 1};
    if (!quick_field_flood(&potentials->quick, pool, DEFAULT_TUNING, &problem, (double)INFINITY))
        return false;
    potentials->has_given_up = !potentials->quick.is_ready;
    if (potentials->has_given_up)
        return true;
    double *band = pool_alloc(pool, width, MOST_BAND_ROWS * sizeof *band);
    for (int32_t y = 0; band && y < grid->height;) {
        const size_t rows = blocks_read_band(potentials->quick.blocks, y, band);
        for (size_t row = 0; row < rows; row++, y++)
            for (size_t x = 0; x < width; x++)
                distances[grid_row(grid, y) + x] = band[row * width + x] * share;
    }
    pool_release(pool, band);
    return band != NULL;
}

static bool flood(struct potentials *potentials, node_id origin, enum direction direction,
                  double *distances) {
    const double most_shrinkage = 1.0 / 1024; /* any more would weaken the estimates */
    const struct space *space = potentials->space;
    struct frontier *frontier = &potentials->frontier;
    for (node_id node = 0; node < space->nodes; node++)
        distances[node] = (double)INFINITY;
    const double lost = space_promises(space, IS_FLAT_BENEATH) ? shrinkage(space, potentials->unit) : 1;
    if (lost <= most_shrinkage && !potentials->has_given_up) {
        if (!flood_quickly(potentials, origin, direction, 1 - lost, distances))
            return false;
        if (!potentials->has_given_up)
            return true;
    }
    return shape_of(space) == SHAPE_FLAT
               ? flood_as(space, SHAPE_FLAT, origin, direction, potentials->unit, frontier, distances)
               : flood_as(space, SHAPE_ANY, origin, direction, potentials->unit, frontier, distances);
}

/* The smallest power of two to use as the unit, such that HEADROOM times the greatest of these distances
 * still fits in MOST_UNITS. */
static double choose_unit(const struct space *space, const double *distances) {
    static const double HEADROOM = 4;
    double farthest = space->cheapest;
    for (node_id node = 0; node < space->nodes; node++)
        farthest = isfinite(distances[node]) ? MAX(farthest, distances[node]) : farthest;
    int exponent = 0;
    (void)frexp(fmax(farthest / (double)MOST_UNITS * HEADROOM, DBL_MIN), &exponent);
    return ldexp(1, exponent);
}

static bool measure_landmark(void *context, uint32_t origin, size_t landmark, double *distances) {
    struct potentials *potentials = context;
    /* The first vertex is arbitrary, and so makes a poor landmark. A search from it sets the unit, and the
     * farthest node that it finds becomes the first landmark. */
    if (landmark == 0) {
        if (!flood(potentials, origin, FORWARD, distances))
            return false;
        potentials->unit = choose_unit(potentials->space, distances);
        for (node_id node = 0; node < potentials->space->nodes; node++)
            origin = isfinite(distances[node]) && distances[node] > distances[origin] ? node : origin;
    }
    for (size_t i = 0; i < 2; i++) {
        const enum direction direction = i == 0 ? BACKWARD : FORWARD;
        if (!flood(potentials, origin, direction, distances))
            return false;
        for (node_id node = 0; node < potentials->space->nodes; node++) {
            const int32_t units = (int32_t)MIN(distances[node] / potentials->unit, (double)MOST_UNITS);
            potentials->of_nodes[node].units[2 * landmark + i] = direction == BACKWARD ? units : -units;
        }
    }
    return true;
}

static node_id node_at(const void *context, uint32_t node) {
    const struct space *space = ((const struct potentials *)context)->space;
    return space_has_node(space, node) ? node : NO_NODE;
}

/* A hierarchy is both smaller and quicker, wherever there can be one. */
static bool suits(const struct survey *survey) {
    enum { MOST_NODES = 1 << 22 }; /* which take 256 MB */
    return survey->space.nodes <= MOST_NODES && !hierarchy_index.suits(survey);
}

/* The floods are priced as Dijkstra's. Landmarks gain most in narrow ground, where the quick field gives up.
 */
static double work_of_floods(const struct survey *survey) {
    return ((double)POTENTIALS + 1) * work_per_expansion(&dijkstra_solver, &survey->space) *
               (double)survey->open_nodes +
           (double)WORK_PER_POTENTIAL * (double)POTENTIALS * survey->space.nodes;
}

static bool quote(struct index *index, struct price *price) {
    *price = (struct price){work_of_floods(index->survey),
                            (double)sizeof(struct node_potentials) * index->survey->space.nodes};
    return true;
}

static bool build(struct index *index, struct price limit, bool *is_built) {
    (void)limit; /* the quote is exact */
    const struct survey *survey = index->survey;
    struct potentials *potentials = index->data = pool_zeroed(&index->pool, 1, sizeof *potentials);
    if (!potentials)
        return false;
    const struct landmark_site site = {survey->space.nodes, potentials, node_at, measure_landmark};
    potentials->space = &survey->space;
    potentials->frontier.pool = &index->pool;
    potentials->of_nodes = pool_zeroed(&index->pool, site.count, sizeof *potentials->of_nodes);
    *is_built = true;
    return potentials->of_nodes &&
           place_landmarks(&site, find_main_vertex(&site, &survey->regions), index->pool.error);
}

/* Answering, by A* */

struct potentials_to_goal {
    const struct potentials *potentials;
    struct node_potentials at_goal;
};

/* The greatest fall of any potential between the node and the goal. */
SPECIALISED double estimate_by_potentials(const void *context, const struct space *space, enum shape shape,
                                          node_id node) {
    (void)space;
    (void)shape;
    const struct potentials_to_goal *to_goal = context;
    const int32_t *own = to_goal->potentials->of_nodes[node].units;
    int32_t most = 0;
    for (size_t i = 0; i < POTENTIALS; i++)
        most = MAX(most, own[i] - to_goal->at_goal.units[i]);
    return most * to_goal->potentials->unit;
}

static bool solve(const struct problem *problem, const struct solver_run *run, struct result *result) {
    assert(problem->starts.count == 1 && problem->goals.count == 1);
    struct best_first *search = run->scratch;
    const struct potentials *potentials = run->prepared;
    const struct potentials_to_goal to_goal = {potentials, potentials->of_nodes[problem->goals.items[0]]};
    const struct best_first_order order = {.estimate = estimate_by_potentials, .context = &to_goal};
    if (!best_first_begin(search, problem, run->pool, order, key_steps_in(problem->space, true)))
        return false;
    return shape_of(problem->space) == SHAPE_FLAT
               ? best_first_run(search, problem, run, order, SHAPE_FLAT, result)
               : best_first_run(search, problem, run, order, SHAPE_ANY, result);
}

const struct index_type potentials_index = {
    .solver = {.choice = {.name = "auto"},
               .exactness = ALWAYS_EXACT,
               .scratch_size = sizeof(struct best_first),
               .solve = solve,
               .work_per_expansion = WORK_PER_LANDMARKED_NODE},
    .suits = suits,
    .least_work = work_of_floods,
    .quote = quote,
    .build = build,
};
