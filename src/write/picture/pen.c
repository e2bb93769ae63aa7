#include "write/picture/pen.h"

/* The path fills a bin that is narrower than this, and is a line through a wider one. */
enum { NARROWEST_FOR_A_LINE = 5 };

/* A pen that stays within bins whose floor is this many pixels wide. */
static struct pen pen_within_bin(int32_t floor_width, bool shows_search) {
    struct pen pen = {.path = floor_width, .halo = 0, .end = floor_width, .halo_color = FLOOR_COLOR};
    if (floor_width >= NARROWEST_FOR_A_LINE)
        pen.path = floor_width - 2 * (floor_width * 3 / 10);
    if (shows_search && floor_width > NARROWEST_FOR_A_LINE + 2)
        pen.halo = pen.path + 2 * (1 + floor_width / 20);
    return pen;
}

/* A line of odd width can be centred on a pixel. */
static int32_t round_up_to_odd(int32_t width) {
    return width | 1;
}

struct pen pen_for(const struct scene *scene, const struct panel *panel) {
    /* A line is hard to see if the picture is more than VISIBLE_RATIO times as wide. */
    enum { VISIBLE_RATIO = 300, WIDEST_HALO = 9, SMALLEST_END = 10 };
    const int32_t floor_width = scene->scale - scene->wall_width;
    struct pen pen = pen_within_bin(floor_width, panel->record.visits != NULL);
    if (panel->has_lanes) {
        pen.path = floor_width - 2 * (floor_width * 2 / 5);
        pen.lane = (floor_width + 1) / 4;
        pen.halo = 0;
    }
    if (scene->medium == TERMINAL)
        return pen; /* its pixels are large enough to see */

    const int32_t picture_side = MAX(scene->columns, scene->rows) * scene->scale;
    const int32_t visible_width = round_up_to_odd(picture_side / VISIBLE_RATIO);
    if (visible_width > floor_width) {
        pen.halo = MIN(visible_width, WIDEST_HALO);
        pen.halo_color = scene->bin_side > 1 ? PATH_COLOR : HALO_COLOR;
        pen.end = 0;
    }
    const bool line_overflows_bin = pen.path > floor_width || pen.halo > floor_width;
    const bool ends_are_hard_to_see = floor_width < SMALLEST_END && picture_side > VISIBLE_RATIO;
    if (line_overflows_bin || ends_are_hard_to_see)
        pen.end = MAX(3 * MAX(pen.path, visible_width), SMALLEST_END + 4);
    return pen;
}
