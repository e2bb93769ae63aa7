#include "write/picture/timeline.h"

#include "write/picture/lanes.h"

#include <math.h>
#include <stdlib.h>

enum {
    SEARCH_FRAMES = 80, /* for the longest search */
    WALK_FRAMES = 240,  /* or if it is a walk, which the eye must be able to follow */
    MEETING_FRAMES = 6, /* in which ping's first midpoint is shown alone */
    PATH_FRAMES = 24    /* for the path to appear */
};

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

/* NULL if the cell is not a midpoint. */
static const struct midpoint *find_midpoint(const struct record *record, maze_point cell) {
    if (record->midpoints.count == 0)
        return NULL;
    const struct midpoint key = {.at = cell};
    return bsearch(&key, record->midpoints.items, record->midpoints.count, sizeof key, compare_places);
}

/* Each level of the recursion doubles the midpoints, so the frame grows with the logarithm of the rank. The
 * first few midpoints get a frame each, and the many deep ones share frames. */
static uint16_t frame_of_midpoint(size_t rank, size_t count) {
    assert(rank < count);
    if (rank == 0)
        return 0;
    const double shared_frame = PATH_FRAMES * log((double)rank + 1) / log((double)count + 1);
    return (uint16_t)(MEETING_FRAMES + fmin(ceil(shared_frame), (double)rank));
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

/* Successive cells in one bin make one point, which stands for the earliest midpoint among them. */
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

/* Whether a walk has just come through a portal, or across a joined edge. */
static bool is_leap(const struct path_walk *walk, maze_point from, maze_point to) {
    if (!walk->space->puzzle)
        return false;
    const struct move move = MOVES[path_way(walk->path, walk->visited - 2)];
    return to.x - from.x != move.dx || to.y - from.y != move.dy;
}

/* The frames that this gives the points count from the end of the panel's search. */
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
                                   .is_joined = cell.z == last.z && !is_leap(&walk, last, cell)};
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

/* All panels explore at one pace, so that the search that does least is seen to end first. The pace is at
 * least a cell a frame. */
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

/* A record tells the time by the number of cells explored, and has 0 for what never happened. */
static uint8_t frame_at_time(const struct scene *scene, const struct panel *panel, uint32_t time) {
    if (time == 0)
        return NEVER_FRAME;
    return (uint8_t)MIN((unsigned)ceil(time / scene->cells_per_frame), panel->search_end_frame);
}

static uint8_t color_of_visit(const struct record *record, struct visit visit) {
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
        if (!list_path_points(scene, &scene->panels[i]) || !panel_choose_lanes(scene, &scene->panels[i]))
            return false;
        put_path_after_search(scene, &scene->panels[i]);
        if (scene->panels[i].record.visits && !time_bins(scene, &scene->panels[i]))
            return false;
    }
    return true;
}
