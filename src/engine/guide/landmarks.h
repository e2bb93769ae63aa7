/* Landmarks, after Goldberg and Harrelson. Two places are at least as far apart as their distances from any
 * third differ, and that bound knows about walls and prices. */
#ifndef GUIDE_LANDMARKS_H
#define GUIDE_LANDMARKS_H

#include "model/frontier.h"
#include "model/regions.h"

#include <math.h>

/* The first measuring only finds somewhere far out to begin. */
enum { LANDMARKS = 8, SCOUTING = LANDMARKS };

/* The places among which landmarks are chosen, numbered from 0. */
struct landmark_site {
    uint32_t count;
    void *context;
    /* NO_NODE if the place is not to be chosen. */
    node_id (*node_at)(const void *context, uint32_t place);
    /* Fills in the distances from one place, which arrive infinite, and keeps them as those of that landmark.
     */
    bool (*measure)(void *context, uint32_t origin, size_t landmark, struct frontier *frontier,
                    double *distances);
};

/* All of them lie in one region: that which holds most of the places, if any does. */
bool place_landmarks(const struct landmark_site *site, const struct regions *regions, maze_message *error);

/* For a space in which both directions cost the same. What no landmark reaches has distances of 0. */
struct landmark_distances {
    double from[LANDMARKS];
};

void keep_distances(struct landmark_distances *kept, size_t landmark, const double *distances, size_t count);

static inline double landmark_bound(const struct landmark_distances *a, const struct landmark_distances *b) {
    double most[2] = {0, 0};
    for (size_t i = 0; i < LANDMARKS; i++) {
        const double bound = fabs(a->from[i] - b->from[i]);
        most[i % 2] = MAX(most[i % 2], bound);
    }
    return MAX(most[0], most[1]);
}

#endif
