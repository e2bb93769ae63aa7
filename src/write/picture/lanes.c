#include "write/picture/lanes.h"

static bool doubles_back(const struct scene *scene, const struct panel *panel, uint8_t *is_passed) {
    for (const struct path_point *point = panel->points.items; point != LIST_END(&panel->points); point++) {
        const size_t bin = bin_index(scene, (maze_point){point->x, point->y, 0});
        if (bit_at(is_passed, bin))
            return true;
        set_bit(is_passed, bin);
    }
    return false;
}

/* The right-hand side of the step that ends at the point with this index; 0,0 if there is no such step. */
static maze_point side_of_step(const struct panel *panel, size_t index) {
    if (index == panel->points.count || !panel->points.items[index].is_joined)
        return (maze_point){0, 0, 0};
    const struct path_point *to = &panel->points.items[index];
    return (maze_point){to[-1].y - to->y, to->x - to[-1].x, 0};
}

static struct path_point in_lane(struct path_point point, int32_t x, int32_t y) {
    point.lane_x = (int8_t)((x > 0) - (x < 0));
    point.lane_y = (int8_t)((y > 0) - (y < 0));
    return point;
}

bool panel_choose_lanes(const struct scene *scene, struct panel *panel) {
    enum { NARROWEST_FOR_LANES = 7 };
    struct pool *pool = &scene->writer->scratch;
    if (!panel->result->stops.count || scene->scale - scene->wall_width < NARROWEST_FOR_LANES)
        return true;
    uint8_t *is_passed = pool_zeroed(pool, bin_count(scene) / 8 + 1, 1);
    struct path_point *points = pool_alloc(pool, 2 * panel->points.count, sizeof *points);
    if (!is_passed || !points)
        return false;
    panel->has_lanes = doubles_back(scene, panel, is_passed);
    if (!panel->has_lanes)
        return true;
    size_t count = 0;
    for (size_t i = 0; i < panel->points.count; i++) {
        struct path_point point = panel->points.items[i];
        const maze_point in = side_of_step(panel, i);
        const maze_point out = side_of_step(panel, i + 1);
        /* Where it turns back, it crosses from one lane to the other. */
        const bool turns_back = in.x * out.x + in.y * out.y < 0;
        if (turns_back)
            points[count++] = in_lane(point, in.x, in.y);
        point.is_joined |= turns_back;
        points[count++] =
            turns_back ? in_lane(point, out.x, out.y) : in_lane(point, in.x + out.x, in.y + out.y);
    }
    panel->points.items = points;
    panel->points.count = count;
    return true;
}
