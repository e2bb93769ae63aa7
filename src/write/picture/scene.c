#include "write/picture/scene.h"

static void show_search(const struct scene *scene, const struct panel *panel, size_t first, size_t count,
                        unsigned frame, uint8_t *restrict colors) {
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
    for (size_t i = 0; panel->abandoned_frames && i < count; i++)
        colors[i] = panel->abandoned_frames[first + i] <= now ? (uint8_t)ABANDONED_COLOR : colors[i];
}

void bin_colors(const struct scene *scene, const struct panel *panel, size_t first, size_t count,
                unsigned frame, uint8_t *restrict colors) {
    assert(first + count <= bin_count(scene));
    memcpy(colors, scene->background + first, count);
    if (panel->record.visits)
        show_search(scene, panel, first, count, frame, colors);
    for (size_t i = 0; panel->is_cheapest && frame > panel->search_end_frame && i < count; i++)
        colors[i] = bit_at(panel->is_cheapest, first + i) ? (uint8_t)HALO_COLOR : colors[i];
}

bool find_walker(const struct scene *scene, const struct panel *panel, unsigned frame, maze_point *bin) {
    const size_t count = panel->record.walk.count;
    if (count == 0 || (frame > panel->search_end_frame && result_has_path(panel->result)))
        return false;
    const double time = MAX(frame * scene->cells_per_frame, 1);
    const uint32_t index = panel->record.walk.items[(size_t)MIN(time, (double)count) - 1];
    *bin = (maze_point){(int32_t)(index % (uint32_t)scene->columns),
                        (int32_t)(index / (uint32_t)scene->columns), 0};
    return true;
}
