#include "engine/guide/potentials/potentials.h"

#include <float.h>

/* Greater distances count as this one, which no arc can lower faster either. */
enum { MOST_UNITS = 1 << 30 };

/* Dijkstra's search. With a unit, each arc counts only the whole units in its cost. */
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
                entry.key + (unit > 0 ? unit * (int32_t)MIN(arc.cost * per_unit, MOST_UNITS) : arc.cost);
            if (distance >= distances[arc.to])
                continue;
            distances[arc.to] = distance;
            if (!frontier_push(frontier, (struct entry){distance, arc.to, 0}))
                return false;
        }
    }
    return pop == POP_EMPTY;
}

static bool flood(const struct potentials *potentials, node_id origin, enum direction direction,
                  struct frontier *frontier, double *distances) {
    const struct space *space = potentials->space;
    for (node_id node = 0; node < space->nodes; node++)
        distances[node] = (double)INFINITY;
    return shape_of(space) == SHAPE_FLAT
               ? flood_as(space, SHAPE_FLAT, origin, direction, potentials->unit, frontier, distances)
               : flood_as(space, SHAPE_ANY, origin, direction, potentials->unit, frontier, distances);
}

/* The finest unit in which a few times the greatest of these distances can be counted. */
static double choose_unit(const struct space *space, const double *distances) {
    enum { HEADROOM = 4 };
    double farthest = space->cheapest;
    for (node_id node = 0; node < space->nodes; node++)
        farthest = isfinite(distances[node]) ? MAX(farthest, distances[node]) : farthest;
    int exponent = 0;
    (void)frexp(fmax(farthest / MOST_UNITS * HEADROOM, DBL_MIN), &exponent);
    return ldexp(1, exponent);
}

static bool measure(void *context, uint32_t origin, size_t landmark, struct frontier *frontier,
                    double *distances) {
    struct potentials *potentials = context;
    if (landmark == SCOUTING) {
        const bool is_flooded = flood(potentials, origin, FORWARD, frontier, distances);
        potentials->unit = choose_unit(potentials->space, distances);
        return is_flooded;
    }
    for (size_t i = 0; i < 2; i++) {
        const enum direction direction = i == 0 ? BACKWARD : FORWARD;
        if (!flood(potentials, origin, direction, frontier, distances))
            return false;
        for (node_id node = 0; node < potentials->space->nodes; node++) {
            const int32_t units = (int32_t)MIN(distances[node] / potentials->unit, MOST_UNITS);
            potentials->of_nodes[node].units[2 * landmark + i] = direction == BACKWARD ? units : -units;
        }
    }
    return true;
}

static node_id node_at(const void *context, uint32_t node) {
    const struct space *space = ((const struct potentials *)context)->space;
    return space_has_node(space, node) ? node : NO_NODE;
}

bool potentials_measure(struct potentials *potentials, struct pool *pool, const struct regions *regions) {
    const struct landmark_site site = {potentials->space->nodes, potentials, node_at, measure};
    potentials->unit = 0;
    potentials->of_nodes = pool_zeroed(pool, site.count, sizeof *potentials->of_nodes);
    return potentials->of_nodes && place_landmarks(&site, regions, pool->error);
}
