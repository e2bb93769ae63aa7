#include "read/vision/walls.h"

enum { WIDEST_PASSAGE = 2048 };

/* Counts the lengths of floor between one wall and the next, along a line of pixels. */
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

/* The length that one in `parts` of those from `least` up do not exceed. */
static int32_t quantile(const uint32_t *counts, int32_t least, unsigned parts) {
    uint64_t count = 0;
    for (int32_t length = least; length <= WIDEST_PASSAGE; length++)
        count += counts[length];
    int32_t length = least;
    for (uint64_t below = counts[least]; parts * below < count; below += counts[length])
        length++;
    return length;
}

/* Lines are spread evenly over the breadth. In a narrow picture many fall together, and are walked once. */
static void count_on_lines(struct mask walls, node_id corner, node_id along, int32_t length, node_id across,
                           int64_t breadth, uint32_t *counts) {
    enum { LINES = 101 };
    uint32_t weight = 1;
    for (int64_t i = 0; i < LINES; i++, weight++) {
        const int64_t line = i * breadth / LINES;
        if (line == (i + 1) * breadth / LINES)
            continue;
        count_passages(walls, corner + (node_id)line * across, along, length, weight, counts);
        weight = 0;
    }
}

/* A line crosses about half of the passages that it meets, and runs along the rest. So the width is taken
 * from the shorter half, leaving out the slivers between rough edges. */
static int32_t usual_passage(struct mask walls, struct box box) {
    const node_id corner = grid_node_xy(walls.grid, box.left, box.top);
    const int32_t width = box.right - box.left;
    const int32_t height = box.bottom - box.top;
    uint32_t counts[WIDEST_PASSAGE + 1] = {0};
    count_on_lines(walls, corner, 1, width, walls.grid->stride, height, counts);
    count_on_lines(walls, corner, walls.grid->stride, height, 1, width, counts);
    return quantile(counts, quantile(counts, 0, 2) / 3, 3);
}

/* Returns the box round them all. */
static struct box choose_by_extent(const struct pieces *pieces, int32_t least) {
    struct box all = {INT32_MAX, INT32_MAX, 0, 0};
    for (struct piece *piece = pieces->items; piece != LIST_END(pieces); piece++) {
        piece->is_chosen = box_extent(piece->box) >= least;
        all = piece->is_chosen ? box_union(all, piece->box) : all;
    }
    return all;
}

bool walls_study(struct walls *walls, struct pool *pool, struct mask ink) {
    *walls = (struct walls){0};
    if (mask_count_runs(ink) > MOST_WALL_RUNS)
        return true;
    if (!pieces_find(&walls->pieces, pool, ink, BY_CORNERS))
        return false;
    const struct pieces *pieces = &walls->pieces;
    if (pieces->count == 0)
        return true;
    const int32_t extent = box_extent(longest_piece(pieces)->box);
    const struct box box = choose_by_extent(pieces, extent / 8);
    choose_by_extent(pieces, extent / 48); /* a maze with many loops has many short walls */
    const struct mask large = chosen_pixels(pool, pieces);
    if (!large.bits)
        return false;
    walls->passage = usual_passage(large, box);
    mask_release(pool, large);
    choose_by_extent(pieces, MIN(MAX(extent / 8, 5 * walls->passage / 2), extent / 2));
    uint64_t area = 0;
    for (const struct piece *piece = pieces->items; piece != LIST_END(pieces); piece++) {
        walls->perimeter += piece->is_chosen ? piece->perimeter : 0;
        area += piece->is_chosen ? piece->area : 0;
    }
    walls->thickness = 2 * (double)area / (double)walls->perimeter;
    return true;
}

/* The perimeter of any convex shape is that of its box, and a frame has two. Walls that branch have more. */
static double intricacy_of(const struct piece *piece) {
    return piece->perimeter /
           (2.0 * (piece->box.right - piece->box.left + piece->box.bottom - piece->box.top));
}

static double thickness_of(const struct piece *piece) {
    return 2.0 * piece->area / piece->perimeter;
}

/* It goes right round something of some size, and is plainer than that or much thicker. */
static bool is_frame(const struct pieces *pieces, const struct piece *frame) {
    const double plainest_maze = 2.4;
    for (const struct piece *piece = pieces->items; piece != LIST_END(pieces); piece++)
        if (piece->is_chosen && box_holds(frame->box, box_grown(piece->box, 1)) &&
            6 * box_extent(piece->box) > box_extent(frame->box) &&
            (intricacy_of(frame) < MAX(plainest_maze, intricacy_of(piece) / 2) ||
             thickness_of(frame) > 3 * thickness_of(piece)))
            return true;
    return false;
}

bool walls_drop_surroundings(const struct walls *walls) {
    const struct pieces *pieces = &walls->pieces;
    struct piece *const end = LIST_END(pieces);
    const struct piece *core = NULL;
    for (const struct piece *piece = pieces->items; piece < end; piece++)
        if (piece->is_chosen &&
            (!core || piece->perimeter * intricacy_of(piece) > core->perimeter * intricacy_of(core)) &&
            !is_frame(pieces, piece))
            core = piece;
    if (!core)
        return false;
    /* The rest of the maze overlaps its core, but for a plain stretch of the outer wall. */
    const double thickest = 3 * thickness_of(core);
    struct box box = core->box;
    for (const struct piece *piece = pieces->items; piece < end; piece++)
        if (piece->is_chosen && boxes_overlap(piece->box, core->box) && thickness_of(piece) <= thickest &&
            !(box_holds(piece->box, core->box) && is_frame(pieces, piece)))
            box = box_union(box, piece->box);
    const struct box bounds = box_grown(box, 3 * walls->passage / 2 + (int32_t)thickest);
    bool has_dropped = false;
    for (struct piece *piece = pieces->items; piece < end; piece++) {
        const bool is_around = box_holds(piece->box, box_grown(box, 1)) ||
                               !box_holds(thickness_of(piece) > thickest ? box : bounds, piece->box);
        has_dropped |= piece->is_chosen && is_around;
        piece->is_chosen &= !is_around;
    }
    return has_dropped;
}
