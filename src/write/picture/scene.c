#include "write/picture/scene.h"

void bin_colors(const struct scene *scene, const struct panel *panel, size_t first, size_t count,
                unsigned frame, uint8_t *restrict colors) {
    assert(first + count <= bin_count(scene));
    memcpy(colors, scene->background + first, count);
    if (!panel->record.visits)
        return;
    const uint8_t *const queued = panel->queued_frames + first;
    const uint8_t *const explored = panel->explored_frames + first;
    const uint8_t *const explored_colors = panel->explored_colors + first;
    const uint8_t now = (uint8_t)MIN(frame, panel->search_end_frame);
    /* A bin of many cells is explored almost as soon as it is queued, so no frontier would be seen. The bins
     * that are reached during this frame stand in for it. */
    const uint8_t settled = (uint8_t)(now + (scene->bin_side == 1 || now == panel->search_end_frame));
    for (size_t i = 0; i < count; i++) {
        const uint8_t unexplored = MIN(queued[i], explored[i]) <= now ? (uint8_t)FRONTIER_COLOR : colors[i];
        const uint8_t shade = explored_colors[i];
        colors[i] = explored[i] < settled ? shade : unexplored;
    }
}
