/* Studies the components of a picture's ink. The large ones are the maze's walls, while letters, arrows and
 * specks are small. The walls give the scale for every later rule: how wide a passage is, and how thick a
 * wall. Frames and banners are large too, but are told apart by being plain. */
#include "read/vision/pixels.h"

/* The width of a passage. */

enum { WIDEST_PASSAGE = 2048 }; /* pixels; the histogram counts any wider one as this */

/* Adds to a histogram the lengths of floor between one wall and the next, along a line of pixels. */
static void count_passages(struct mask walls, node_id first, node_id step, int32_t length, uint32_t weight,
                           uint32_t *counts) {
    for (int32_t i = 0, last_wall = -1; i < length; i++) {
        if (!bit_at(walls.bits, first + (node_id)i * step))
            continue;
        if (last_wall >= 0 && i > last_wall + 1)
            counts[MIN(i - last_wall - 1, WIDEST_PASSAGE)] += weight;
        last_wall = i;
    }
}

/* The 1/`parts` quantile of the lengths in the histogram, ignoring those below `least`. */
static int32_t quantile(const uint32_t *counts, int32_t least, unsigned parts) {
    uint64_t count = 0;
    for (int32_t length = least; length <= WIDEST_PASSAGE; length++)
        count += counts[length];
    int32_t length = least;
    for (uint64_t below = counts[least]; parts * below < count; below += counts[length])
        length++;
    return length;
}

/* Samples lines that are spread evenly over the breadth. In a narrow picture several fall on the same pixels,
 * and are walked once with a greater weight. */
static void count_on_lines(struct mask walls, node_id corner, node_id along, int32_t length, node_id across,
                           int64_t breadth, uint32_t *counts) {
    enum { LINES = 101 }; /* a prime, so that the lines do not alias with the spacing of the walls */
    uint32_t weight = 1;
    for (int64_t i = 0; i < LINES; i++, weight++) {
        const int64_t line = i * breadth / LINES;
        if (line == (i + 1) * breadth / LINES)
            continue;
        count_passages(walls, corner + (node_id)line * across, along, length, weight, counts);
        weight = 0;
    }
}

/* Estimates the width of a passage from the stretches of floor along sample lines. A line cuts across about
 * half of the passages that it meets, and runs along the rest. So the width is a low quantile of the lengths,
 * after leaving out the slivers between rough edges. */
static int32_t usual_passage(struct mask walls, struct box box) {
    enum {
        SLIVERS_IN_THE_MEDIAN = 3, /* a length under this part of the median is a sliver */
        CROSSING_QUANTILE = 3      /* the length a third of the way up is well among the crossings */
    };
    const node_id corner = grid_node_xy(walls.grid, box.left, box.top);
    const int32_t width = box.right - box.left;
    const int32_t height = box.bottom - box.top;
    uint32_t counts[WIDEST_PASSAGE + 1] = {0};
    count_on_lines(walls, corner, 1, width, walls.grid->stride, height, counts);
    count_on_lines(walls, corner, walls.grid->stride, height, 1, width, counts);
    const int32_t median = quantile(counts, 0, 2);
    return quantile(counts, median / SLIVERS_IN_THE_MEDIAN, CROSSING_QUANTILE);
}

/* The walls. */

/* Chooses the components that are at least that long, and returns the box round them all. */
static struct box choose_by_extent(const struct mask_components *components, int32_t least) {
    struct box all = NO_BOX;
    for (struct mask_component *component = components->items; component != LIST_END(components);
         component++) {
        component->is_chosen = box_extent(component->box) >= least;
        all = component->is_chosen ? box_union(all, component->box) : all;
    }
    return all;
}

bool walls_study(struct walls *walls, struct pool *pool, struct mask ink) {
    /* Each of these gives a length: the extent of the longest component, divided by the constant. */
    enum {
        LARGE_PART = 8,       /* anything this long is no letter or arrow, unless the maze has few cells */
        SHORT_WALL_PART = 48, /* a maze with many loops has walls this short, and they bound its passages */
        SURE_WALL_PART = 2    /* anything this long is a wall, however wide the passages are */
    };
    static const double LONGEST_SIGN = 2.5; /* in passages, for an arrow or a letter */
    *walls = (struct walls){0};
    if (mask_count_runs(ink) > MOST_WALL_RUNS)
        return true;
    if (!components_find(&walls->components, pool, ink, BY_CORNERS))
        return false;
    const struct mask_components *components = &walls->components;
    if (components->count == 0)
        return true;
    const int32_t extent = box_extent(longest_component(components)->box);
    const struct box box = choose_by_extent(components, extent / LARGE_PART);
    choose_by_extent(components, extent / SHORT_WALL_PART);
    const struct mask large = chosen_pixels(pool, components);
    if (!large.bits)
        return false;
    walls->passage = usual_passage(large, box);
    mask_release(pool, large);
    choose_by_extent(components, MIN(MAX(extent / LARGE_PART, (int32_t)(LONGEST_SIGN * walls->passage)),
                                     extent / SURE_WALL_PART));
    uint64_t area = 0;
    for (const struct mask_component *component = components->items; component != LIST_END(components);
         component++) {
        walls->perimeter += component->is_chosen ? component->perimeter : 0;
        area += component->is_chosen ? component->area : 0;
    }
    walls->thickness = 2 * (double)area / (double)walls->perimeter;
    return true;
}

/* What surrounds the maze. */

/* The outer wall of a maze is often twice as thick as the others, but seldom this many times. */
static const double MUCH_THICKER = 3;

/* The component's perimeter over that of its box. That is 1 for a convex shape, 2 for a frame, and more for
 * walls that branch. */
static double intricacy_of(const struct mask_component *component) {
    return component->perimeter /
           (2.0 * (component->box.right - component->box.left + component->box.bottom - component->box.top));
}

static double thickness_of(const struct mask_component *component) {
    return 2.0 * component->area / component->perimeter;
}

/* Whether a component is a frame. It must enclose a wall that is not tiny beside it, and either hardly branch
 * at all, or be much plainer or thicker than that wall. */
static bool is_frame(const struct mask_components *components, const struct mask_component *frame) {
    static const double PLAINEST_MAZE = 2.4; /* a frame has 2, and a little more if it is rough */
    /* A frame is at most this many times as large as what it frames. Anything smaller is a detail in a
     * maze. */
    enum { MOST_TIMES_LARGER = 6 };
    static const double MUCH_PLAINER = 2; /* times, which allows for an ornate frame */
    for (const struct mask_component *inner = components->items; inner != LIST_END(components); inner++) {
        const bool is_framed = inner->is_chosen && box_holds(frame->box, box_grown(inner->box, 1)) &&
                               MOST_TIMES_LARGER * box_extent(inner->box) > box_extent(frame->box);
        if (is_framed && (intricacy_of(frame) < MAX(PLAINEST_MAZE, intricacy_of(inner) / MUCH_PLAINER) ||
                          thickness_of(frame) > MUCH_THICKER * thickness_of(inner)))
            return true;
    }
    return false;
}

/* The core of the maze is its longest and most intricate wall that is no frame. Returns NULL if there is
 * none. */
static const struct mask_component *find_core(const struct mask_components *components) {
    const struct mask_component *core = NULL;
    for (const struct mask_component *wall = components->items; wall != LIST_END(components); wall++) {
        const bool is_best =
            !core || wall->perimeter * intricacy_of(wall) > core->perimeter * intricacy_of(core);
        if (wall->is_chosen && is_best && !is_frame(components, wall))
            core = wall;
    }
    return core;
}

bool walls_drop_surroundings(const struct walls *walls) {
    static const double OUTER_WALL_REACH = 1.5; /* in passages: one, and some slack */
    const struct mask_components *components = &walls->components;
    const struct mask_component *core = find_core(components);
    if (!core)
        return false;
    /* The maze is the core and the walls whose boxes overlap the core's. */
    const double thickest = MUCH_THICKER * thickness_of(core);
    struct box box = core->box;
    for (const struct mask_component *wall = components->items; wall != LIST_END(components); wall++)
        if (wall->is_chosen && boxes_overlap(wall->box, core->box) && thickness_of(wall) <= thickest &&
            !(box_holds(wall->box, core->box) && is_frame(components, wall)))
            box = box_union(box, wall->box);
    /* A separate stretch of the outer wall may lie a passage beyond that box, so thin walls are kept within
     * wider bounds. Anything thick out there is a banner. */
    const struct box bounds =
        box_grown(box, (int32_t)(OUTER_WALL_REACH * walls->passage) + (int32_t)thickest);
    bool has_dropped = false;
    for (struct mask_component *wall = components->items; wall != LIST_END(components); wall++) {
        const bool is_around = box_holds(wall->box, box_grown(box, 1)) ||
                               !box_holds(thickness_of(wall) > thickest ? box : bounds, wall->box);
        has_dropped |= wall->is_chosen && is_around;
        wall->is_chosen &= !is_around;
    }
    return has_dropped;
}
