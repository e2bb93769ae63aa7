/* Landmarks, after Goldberg and Harrelson. Two subgoals are at least as far apart as their distances from any
 * third differ, and that bound knows about walls. */
#include "engine/guide/landmarks.h"

#include "model/frontier.h"

/* Fills in the distance from one subgoal to all of the core that it can reach. */
static bool measure_from(struct hierarchy *hierarchy, struct frontier *frontier, subgoal_id origin,
                         double *distances) {
    enum { USUAL_LENGTH = 64 };
    for (size_t i = 0; i < hierarchy->core.count; i++)
        distances[i] = (double)INFINITY;
    distances[hierarchy->subgoals[origin].core_index] = 0;
    frontier_reset(frontier, frontier->pool, 0, (struct key_steps){0, USUAL_LENGTH});
    struct entry entry = {0, origin, 0};
    enum pop pop = POP_DONE;
    for (; pop == POP_DONE; pop = frontier_pop(frontier, &entry)) {
        const struct subgoal *subgoal = &hierarchy->subgoals[entry.node];
        for (uint32_t i = 0; i < subgoal->count && entry.key == distances[subgoal->core_index]; i++) {
            const struct link link = links_of(hierarchy, entry.node)[i];
            double *known = &distances[hierarchy->subgoals[link.to].core_index];
            if (entry.key + link.length >= *known)
                continue;
            *known = entry.key + link.length;
            if (!frontier_push(frontier, (struct entry){*known, link.to, 0}))
                return false;
        }
    }
    return pop == POP_EMPTY;
}

/* A subgoal of the region that holds most of the core, if any has a majority: Boyer and Moore's vote. */
static subgoal_id in_main_region(const struct hierarchy *hierarchy) {
    subgoal_id leader = 0;
    uint32_t region = 0;
    size_t lead = 0;
    for (size_t i = 0; i < hierarchy->core.count; i++) {
        const struct subgoal *subgoal = &hierarchy->subgoals[hierarchy->core.items[i]];
        const uint32_t own =
            region_of(hierarchy->regions, grid_node_xy(&hierarchy->space->grid, subgoal->x, subgoal->y));
        if (lead == 0) {
            leader = hierarchy->core.items[i];
            region = own;
        }
        lead = own == region ? lead + 1 : lead - 1;
    }
    return leader;
}

/* Each landmark is as far as can be from those before it. Other regions get distances of 0, which say
 * nothing.
 */
static bool place_in_turn(struct hierarchy *hierarchy, struct pool *scratch) {
    const size_t count = hierarchy->core.count;
    struct frontier *frontier = pool_zeroed(scratch, 1, sizeof *frontier);
    double *distances = pool_alloc(scratch, count, sizeof *distances);
    double *nearest = pool_alloc(scratch, count, sizeof *nearest);
    if (!frontier || !distances || !nearest)
        return false;
    frontier->pool = scratch;
    if (!measure_from(hierarchy, frontier, in_main_region(hierarchy), nearest))
        return false;
    for (size_t landmark = 0; landmark < LANDMARKS; landmark++) {
        size_t farthest = 0;
        for (size_t i = 0; i < count; i++)
            if (isinf(nearest[farthest]) || (isfinite(nearest[i]) && nearest[i] > nearest[farthest]))
                farthest = i;
        if (!measure_from(hierarchy, frontier, hierarchy->core.items[farthest], distances))
            return false;
        for (size_t i = 0; i < count; i++) {
            hierarchy->landmark_distances[i].from[landmark] = isfinite(distances[i]) ? distances[i] : 0;
            nearest[i] = landmark ? MIN(nearest[i], distances[i]) : distances[i];
        }
    }
    return true;
}

bool place_landmarks(struct hierarchy *hierarchy) {
    struct pool scratch = {.error = hierarchy->pool->error};
    hierarchy->landmark_distances =
        pool_alloc(hierarchy->pool, hierarchy->core.count, sizeof *hierarchy->landmark_distances);
    const bool placed =
        hierarchy->landmark_distances && (hierarchy->core.count == 0 || place_in_turn(hierarchy, &scratch));
    pool_release_all(&scratch);
    return placed;
}
