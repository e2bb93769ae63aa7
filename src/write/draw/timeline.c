/* Decides in which frame each thing in a scene appears. A panel plays its search first and its path
 * afterwards. Ping's path grows outwards from its midpoints, and any other solver's path grows
 * from its start. */
#include "write/draw/scene.h"

#include <stdlib.h>

enum {
    SEARCH_FRAMES = 80, /* how long the longest search lasts */
    WALK_FRAMES = 240,  /* the same if a solver walks, since the eye must follow the walker */
    MEETING_FRAMES = 6, /* how long ping's first midpoint is shown alone */
    PATH_FRAMES = 24    /* how long the path takes to appear */
};

/* ---- The points of the path ---- */

static int compare_depths(const void *a, const void *b) {
    const struct midpoint *x = a;
    const struct midpoint *y = b;
    if (x->depth != y->depth)
        return x->depth < y->depth ? -1 : 1;
    return (x->order > y->order) - (x->order < y->order);
}

static int compare_places(const void *a, const void *b) {
    return memcmp(&((const struct midpoint *)a)->at, &((const struct midpoint *)b)->at, sizeof(maze_point));
}

/* Renumbers the midpoints from the shallowest to the deepest, which is the order in which they are shown, and
 * then sorts them for find_midpoint. */
static void rank_midpoints(struct record *record) {
    struct midpoint *midpoints = record->midpoints.items;
    const size_t count = record->midpoints.count;
    if (count == 0)
        return;
    qsort(midpoints, count, sizeof *midpoints, compare_depths);
    for (size_t i = 0; i < count; i++)
        midpoints[i].order = (uint32_t)i;
    qsort(midpoints, count, sizeof *midpoints, compare_places);
}

/* Returns NULL if the cell is not a midpoint. */
static const struct midpoint *find_midpoint(const struct record *record, maze_point cell) {
    if (record->midpoints.count == 0)
        return NULL;
    const struct midpoint key = {.at = cell};
    return bsearch(&key, record->midpoints.items, record->midpoints.count, sizeof key, compare_places);
}

/* Each level of ping's recursion doubles the number of midpoints, so the frame grows with the logarithm of
 * the rank. The first few midpoints get a frame each, and the many deep ones share frames. */
static uint16_t frame_of_midpoint(size_t rank, size_t count) {
    assert(rank < count);
    if (rank == 0)
        return 0;
    const double shared_frame = (double)PATH_FRAMES * log((double)rank + 1) / log((double)count + 1);
    return (uint16_t)(MEETING_FRAMES + (unsigned)fmin(ceil(shared_frame), (double)rank));
}

/* The points between two midpoints appear one frame after the later of the two. */
static void time_points_between_midpoints(struct panel *panel) {
    struct path_point *points = panel->points.items;
    const size_t count = panel->points.count;
    uint16_t before = MEETING_FRAMES;
    for (size_t first = 0; first < count;) {
        size_t end = first;
        while (end < count && points[end].kind == PLAIN_POINT)
            end++;
        const uint16_t after = end < count ? MAX(points[end].frame, MEETING_FRAMES) : MEETING_FRAMES;
        for (size_t i = first; i < end; i++)
            points[i].frame = (uint16_t)(MAX(before, after) + 1);
        before = after;
        first = end + 1;
    }
}

/* Adds a point to the path. Successive cells in one bin make a single point, which appears with the earliest
 * midpoint among them. */
static void add_point(struct panel *panel, struct path_point point) {
    if (point.is_joined) {
        assert(panel->points.count > 0);
        struct path_point *last = &panel->points.items[panel->points.count - 1];
        if (last->x == point.x && last->y == point.y) {
            if (point.kind != PLAIN_POINT && (last->kind == PLAIN_POINT || point.frame < last->frame)) {
                last->frame = point.frame;
                last->kind = point.kind;
            }
            return;
        }
    }
    assert(panel->points.count <= result_steps(panel->result));
    panel->points.items[panel->points.count++] = point;
}

/* Whether the last step of a walk went through a portal, or across the joined edges of a maze that wraps. */
static bool is_jump(const struct path_walk *walk, maze_point from, maze_point to) {
    if (!walk->space->puzzle)
        return false;
    const struct move move = MOVES[path_way(walk->path, walk->visited - 2)];
    return to.x - from.x != move.dx || to.y - from.y != move.dy;
}

/* Lists the points of a panel's path. For now their frames count from the end of the panel's search. */
static bool list_path_points(const struct scene *scene, struct panel *panel) {
    const size_t most_points = result_steps(panel->result) + 1;
    panel->points.items = pool_alloc(&scene->writer->scratch, most_points, sizeof *panel->points.items);
    if (!panel->points.items)
        return false;
    rank_midpoints(&panel->record);
    maze_point last = {0, 0, -1};
    for (struct path_walk walk = result_walk(panel->result); walk_next(&walk);) {
        const maze_point cell = point_of_node(scene->maze, walk.node);
        const maze_point bin = bin_of(scene, cell);
        struct path_point point = {.x = bin.x,
                                   .y = bin.y,
                                   .frame = (uint16_t)((uint64_t)walk.visited * PATH_FRAMES / most_points),
                                   .kind = PLAIN_POINT,
                                   .is_joined = cell.z == last.z && !is_jump(&walk, last, cell)};
        const struct midpoint *midpoint = find_midpoint(&panel->record, cell);
        if (midpoint) {
            point.frame = frame_of_midpoint(midpoint->order, panel->record.midpoints.count);
            point.kind = midpoint->order == 0 ? FIRST_MIDPOINT : LATER_MIDPOINT;
        }
        add_point(panel, point);
        last = cell;
    }
    if (panel->record.midpoints.count)
        time_points_between_midpoints(panel);
    return true;
}

/* ---- Lanes ----
 *
 * A route with objectives may come back the way that it went. If the cells are wide enough, such a route is
 * drawn keeping to the right, as traffic does, so that the eye can follow it out and back. */

/* Whether the path passes any bin twice. `is_passed` is a clear bit for each bin. */
static bool doubles_back(const struct scene *scene, const struct panel *panel, uint8_t *is_passed) {
    for (const struct path_point *point = panel->points.items; point != LIST_END(&panel->points); point++) {
        const size_t bin = bin_index(scene, (maze_point){point->x, point->y, 0});
        if (bit_at(is_passed, bin))
            return true;
        set_bit(is_passed, bin);
    }
    return false;
}

/* The direction to the right of the step that ends at this point, or 0,0 if no step ends there. */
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

/* Moves the panel's points into lanes, if the path needs them. Returns false when memory runs out. */
static bool choose_lanes(const struct scene *scene, struct panel *panel) {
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
        /* Where the path turns back, it needs two points to cross from one lane to the other. */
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

/* ---- The search ---- */

/* Returns the number of cells that are explored in a frame, which is at least 1. All panels go at this one
 * pace, so that the search that does least is seen to end first. */
static double choose_pace(const struct scene *scene) {
    uint32_t longest = 0;
    unsigned frames = SEARCH_FRAMES;
    for (size_t i = 0; i < scene->panel_count; i++) {
        longest = MAX(longest, scene->panels[i].record.time);
        frames = scene->panels[i].record.walk.count ? WALK_FRAMES : frames;
    }
    return fmax((double)longest / frames, 1);
}

/* Delays a panel's path until its search is over, and lengthens the scene to show all of it. */
static void put_path_after_search(struct scene *scene, struct panel *panel) {
    panel->search_end_frame = (unsigned)ceil(panel->record.time / scene->cells_per_frame);
    scene->last_frame = MAX(scene->last_frame, panel->search_end_frame + 1);
    for (size_t i = 0; i < panel->points.count; i++) {
        struct path_point *point = &panel->points.items[i];
        point->frame = (uint16_t)(point->frame + panel->search_end_frame);
        scene->last_frame = MAX(scene->last_frame, point->frame + (unsigned)HIGHLIGHT_FRAMES);
    }
}

/* A record measures time by the number of cells explored so far, and has 0 for what never happened. */
static uint8_t frame_at_time(const struct scene *scene, const struct panel *panel, uint32_t time) {
    if (time == 0)
        return NEVER_FRAME;
    return (uint8_t)MIN((unsigned)ceil(time / scene->cells_per_frame), panel->search_end_frame);
}

/* An explored bin is shaded by its cost from the end that reached it. A negative cost is from the goal. */
static uint8_t color_of_visit(const struct record *record, struct visit visit) {
    if (visit.explored == AFTER_MEETING)
        return RECURSION_COLOR;
    const enum side side = signbit(visit.cost) ? GOAL_SIDE : START_SIDE;
    const float share = record->farthest[side] > 0 ? fabsf(visit.cost) / record->farthest[side] : 0;
    assert(share <= 1);
    return (uint8_t)((side == START_SIDE ? FIRST_FORWARD : FIRST_BACKWARD) +
                     (unsigned)(share * (WAVE_SHADES - 1)));
}

static bool time_bins(const struct scene *scene, struct panel *panel) {
    const size_t count = bin_count(scene);
    assert(panel->search_end_frame + 1 < NEVER_FRAME);
    panel->queued_frames = pool_alloc(&scene->writer->scratch, count, 3);
    if (!panel->queued_frames)
        return false;
    panel->explored_frames = panel->queued_frames + count;
    panel->explored_colors = panel->explored_frames + count;
    for (size_t bin = 0; bin < count; bin++) {
        const struct visit visit = panel->record.visits[bin];
        panel->queued_frames[bin] = frame_at_time(scene, panel, visit.queued);
        panel->explored_frames[bin] = frame_at_time(scene, panel, visit.explored);
        panel->explored_colors[bin] = color_of_visit(&panel->record, visit);
    }
    if (!panel->record.abandoned)
        return true;
    panel->abandoned_frames = pool_alloc(&scene->writer->scratch, count, 1);
    for (size_t bin = 0; panel->abandoned_frames && bin < count; bin++)
        panel->abandoned_frames[bin] = frame_at_time(scene, panel, panel->record.abandoned[bin]);
    return panel->abandoned_frames != NULL;
}

bool scene_plan_timeline(struct scene *scene) {
    scene->cells_per_frame = choose_pace(scene);
    for (size_t i = 0; i < scene->panel_count; i++) {
        if (!list_path_points(scene, &scene->panels[i]) || !choose_lanes(scene, &scene->panels[i]))
            return false;
        put_path_after_search(scene, &scene->panels[i]);
        if (scene->panels[i].record.visits && !time_bins(scene, &scene->panels[i]))
            return false;
    }
    return true;
}
