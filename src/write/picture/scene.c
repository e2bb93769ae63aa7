#include "write/picture/scene.h"

#include <math.h>

enum color bin_color(const struct scene *scene, const struct panel *panel, size_t bin, unsigned frame) {
    assert(bin < bin_count(scene));
    /* A record tells the time by the number of cells explored, and has 0 for what never happened. */
    const double now = frame >= panel->search_end_frame ? (double)INFINITY : frame * scene->cells_per_frame;
    const struct visit visit = panel->record.visits ? panel->record.visits[bin] : (struct visit){0};
    if (visit.explored && visit.explored <= now) {
        /* A bin of many cells is explored almost as soon as it is queued, so no frontier would be seen. The
         * bins that were reached during this frame stand in for it. */
        if (scene->bin_side > 1 && visit.explored > now - scene->cells_per_frame)
            return FRONTIER_COLOR;
        const enum side side = signbit(visit.cost) ? GOAL_SIDE : START_SIDE;
        const float farthest = panel->record.farthest[side];
        const float share = farthest > 0 ? fabsf(visit.cost) / farthest : 0;
        assert(share <= 1);
        return (side == START_SIDE ? FIRST_FORWARD : FIRST_BACKWARD) + (unsigned)(share * (WAVE_SHADES - 1));
    }
    return visit.queued && visit.queued <= now ? FRONTIER_COLOR : scene->background[bin];
}
