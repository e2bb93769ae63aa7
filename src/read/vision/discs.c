#include "read/vision/discs.h"

#include "read/vision/morphology.h"

#include <math.h>

enum merit { OPEN_GROUND, IN_PARTS, MANY_WIDE, CLOSED_OR_MANY, ONE_WIDE, TWO_WIDE, ONE_NARROW, TWO_NARROW };

static enum merit merit_of(const struct outline *outline) {
    if (!outline->is_walled)
        return OPEN_GROUND;
    if (!outline->is_whole)
        return IN_PARTS;
    if (outline->gap_count == 1)
        return has_wide_gap(outline) ? ONE_WIDE : ONE_NARROW;
    if (outline->gap_count == 2)
        return has_wide_gap(outline) ? TWO_WIDE : TWO_NARROW;
    return has_wide_gap(outline) ? MANY_WIDE : CLOSED_OR_MANY;
}

bool has_two_clear_gaps(const struct outline *outline) {
    return merit_of(outline) == TWO_NARROW;
}

/* How far the gaps have moved, if they are still the same gaps; otherwise 0. */
static double movement(const struct outline *outline, const struct outline *best) {
    int64_t furthest = 0;
    for (size_t i = 0;
         merit_of(outline) == merit_of(best) && merit_of(best) >= ONE_NARROW && i < outline->gap_count; i++) {
        const maze_point at = outline->gaps[i].middle;
        furthest = MAX(furthest, square_distance(at, best->gaps[nearest_gap(best, at)].middle));
    }
    return sqrt((double)furthest);
}

/* Lengths are in passages. A large disc cannot slip into a gap, but a smaller one follows the bays of the
 * outline to their gaps. It may then roll on into the maze, so each is trusted to move a gap only so far. */
static const struct disc {
    double radius, furthest_move;
    bool only_moves_gaps; /* it would part many a wide gap in two */
} discs[] = {{4, 0, false}, {2, 6, false}, {1, 1.5, false}, {0.65, 1, true}};

static bool is_better(const struct outline *outline, const struct outline *best, const struct disc *disc,
                      int32_t passage) {
    const double moved = movement(outline, best);
    return !best->outside.bits || (merit_of(outline) > merit_of(best) && !disc->only_moves_gaps) ||
           (moved > 1 + passage / 3.0 && moved <= disc->furthest_move * passage);
}

/* This takes over `large`. */
static bool try_discs(struct pool *pool, int32_t passage, struct mask large, struct outline *best) {
    struct tracer tracer = {pool, passage, .large = large};
    *best = (struct outline){0};
    if (!large.bits || !pieces_find(&tracer.pieces, pool, large, BY_CORNERS))
        return false;
    const int32_t extent = tracer.pieces.count ? box_extent(total_of(&tracer.pieces).box) : 0;
    bool is_closed = false; /* so that a smaller disc would find no gap either */
    for (const struct disc *disc = discs; disc < discs + COUNT_OF(discs) && extent && !is_closed; disc++) {
        struct outline outline;
        if ((disc->radius > 1 && disc->radius * passage > extent) ||
            (disc->only_moves_gaps && merit_of(best) < ONE_NARROW))
            continue;
        if (!outline_trace(&tracer, (int32_t)(disc->radius * passage) + 1, &outline))
            return false;
        const bool is_kept = is_better(&outline, best, disc, passage);
        is_closed = outline.is_walled && outline.gap_count == 0;
        best->is_unsure |= merit_of(best) < ONE_NARROW && merit_of(&outline) == CLOSED_OR_MANY &&
                           outline.gap_count > best->gap_count;
        outline_release(is_kept ? best : &outline, pool);
        if (is_kept)
            *best = outline;
    }
    pieces_release(&tracer.pieces, pool);
    mask_release(pool, large);
    return true;
}

/* A frame hides the gaps, and a banner makes false ones. But what has one clear gap may be the outer ring of
 * the maze. */
static bool try_without_surroundings(struct pool *pool, const struct walls *walls, struct outline *outline) {
    const struct pieces *pieces = &walls->pieces;
    const struct mask large = chosen_pixels(pool, pieces);
    struct outline inner = {0};
    if (!large.bits || (walls_drop_surroundings(walls) &&
                        !try_discs(pool, walls->passage, chosen_pixels(pool, pieces), &inner)))
        return false;
    inner.has_surroundings =
        merit_of(&inner) >=
        (merit_of(outline) > IN_PARTS ? MAX(merit_of(outline), ONE_NARROW) : CLOSED_OR_MANY);
    outline_release(inner.has_surroundings ? outline : &inner, pool);
    if (inner.has_surroundings)
        *outline = inner;
    else
        choose_touching(pieces, large);
    mask_release(pool, large);
    return true;
}

/* The walls that have room for a disc of this radius within them. */
static struct mask thick_walls(struct pool *pool, const struct pieces *pieces, int32_t radius) {
    const struct grid *grid = pieces->grid;
    const struct mask large = chosen_pixels(pool, pieces);
    const struct mask rest = mask_new(pool, grid);
    if (!large.bits || !rest.bits)
        return (struct mask){0};
    /* The picture's rim counts as no wall, or else the disc would find room beyond it. */
    mask_add_box(rest, (struct box){1, 1, grid->width - 1, grid->height - 1});
    mask_keep(rest, large);
    mask_invert(rest);
    const struct mask thick = room_for_disc(pool, rest, radius);
    const struct mask with_corners = thick.bits ? mask_grown(pool, thick, 1) : thick;
    if (with_corners.bits)
        mask_keep(with_corners, large);
    mask_release(pool, large);
    mask_release(pool, rest);
    mask_release(pool, thick);
    return with_corners;
}

/* The edge of a window, or a ruled line, may lie across the gaps of a maze with thick walls. */
static bool try_without_thin_lines(struct pool *pool, const struct walls *walls, struct outline *outline) {
    const int32_t radius = (int32_t)(walls->thickness / 5);
    struct outline bare = {0};
    if (radius && 3 * walls->thickness > walls->passage &&
        !try_discs(pool, walls->passage, thick_walls(pool, &walls->pieces, radius), &bare))
        return false;
    bare.has_thin_bars = has_two_clear_gaps(&bare);
    outline_release(bare.has_thin_bars ? outline : &bare, pool);
    if (bare.has_thin_bars)
        *outline = bare;
    return true;
}

bool outline_find(struct outline *outline, struct pool *pool, const struct walls *walls) {
    *outline = (struct outline){0};
    if (walls->passage == 0)
        return true;
    if (!try_discs(pool, walls->passage, chosen_pixels(pool, &walls->pieces), outline) ||
        (merit_of(outline) != ONE_NARROW && !try_without_surroundings(pool, walls, outline)))
        return false;
    return !outline->is_walled || outline->gap_count >= 2 || try_without_thin_lines(pool, walls, outline);
}
