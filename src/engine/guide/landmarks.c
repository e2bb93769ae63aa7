#include "engine/guide/landmarks.h"

#define NO_PLACE UINT32_MAX

/* A place in the region that holds most of them, if any has a majority: Boyer and Moore's vote. */
static uint32_t in_main_region(const struct landmark_site *site, const struct regions *regions) {
    uint32_t leader = NO_PLACE;
    uint32_t region = 0;
    size_t lead = 0;
    for (uint32_t place = 0; place < site->count; place++) {
        const node_id node = site->node_at(site->context, place);
        if (node == NO_NODE)
            continue;
        if (lead == 0) {
            leader = place;
            region = region_of(regions, node);
        }
        lead = region_of(regions, node) == region ? lead + 1 : lead - 1;
    }
    return leader;
}

/* Each landmark is as far as can be from those before it. */
static bool place_in_turn(const struct landmark_site *site, uint32_t origin, struct pool *scratch) {
    struct frontier *frontier = pool_zeroed(scratch, 1, sizeof *frontier);
    double *distances = pool_alloc(scratch, site->count, sizeof *distances);
    double *nearest = pool_alloc(scratch, site->count, sizeof *nearest);
    if (!frontier || !distances || !nearest)
        return false;
    frontier->pool = scratch;
    for (size_t placed = 0; placed <= LANDMARKS; placed++) {
        for (uint32_t i = 0; i < site->count; i++)
            distances[i] = (double)INFINITY;
        if (!site->measure(site->context, origin, placed ? placed - 1 : SCOUTING, frontier, distances))
            return false;
        double farthest = 0;
        for (uint32_t i = 0; i < site->count; i++) {
            nearest[i] = placed > 1 ? MIN(nearest[i], distances[i]) : distances[i];
            if (nearest[i] > farthest && isfinite(nearest[i])) {
                farthest = nearest[i];
                origin = i;
            }
        }
    }
    return true;
}

bool place_landmarks(const struct landmark_site *site, const struct regions *regions, maze_message *error) {
    struct pool scratch = {.error = error};
    const uint32_t origin = in_main_region(site, regions);
    const bool placed = origin == NO_PLACE || place_in_turn(site, origin, &scratch);
    pool_release_all(&scratch);
    return placed;
}

void keep_distances(struct landmark_distances *kept, size_t landmark, const double *distances, size_t count) {
    for (size_t i = 0; i < count && landmark != SCOUTING; i++)
        kept[i].from[landmark] = isfinite(distances[i]) ? distances[i] : 0;
}
