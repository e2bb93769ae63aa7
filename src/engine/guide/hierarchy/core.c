#include "engine/guide/hierarchy/core.h"

static bool measure_from(void *context, uint32_t place, size_t landmark, struct frontier *frontier,
                         double *distances) {
    enum { USUAL_LENGTH = 64 };
    struct hierarchy *hierarchy = context;
    distances[place] = 0;
    frontier_reset(frontier, frontier->pool, 0, (struct key_steps){0, USUAL_LENGTH});
    struct entry entry = {0, hierarchy->core.items[place], 0};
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
    keep_distances(hierarchy->landmark_distances, landmark, distances, hierarchy->core.count);
    return pop == POP_EMPTY;
}

static node_id node_at(const void *context, uint32_t place) {
    const struct hierarchy *hierarchy = context;
    const struct subgoal *subgoal = &hierarchy->subgoals[hierarchy->core.items[place]];
    return grid_node_xy(&hierarchy->space->grid, subgoal->x, subgoal->y);
}

bool measure_core(struct hierarchy *hierarchy) {
    const struct landmark_site site = {(uint32_t)hierarchy->core.count, hierarchy, node_at, measure_from};
    hierarchy->landmark_distances =
        pool_alloc(hierarchy->pool, site.count, sizeof *hierarchy->landmark_distances);
    return hierarchy->landmark_distances &&
           place_landmarks(&site, hierarchy->regions, hierarchy->pool->error);
}
