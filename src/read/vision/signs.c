#include "read/vision/signs.h"

#include "read/vision/morphology.h"

static bool holds_an_aim(const struct sight *sight, struct box box) {
    for (size_t i = 0; i < sight->aims.count; i++)
        if (box_holds(box, box_at(sight->aims.items[i].at)))
            return true;
    return false;
}

static struct mask boxes_of_signs(const struct sight *sight) {
    const struct marks *marks = &sight->subject.marks;
    const struct places *places = &sight->places;
    const struct mask boxes = mask_new(sight->subject.pool, sight->view.pixels.grid);
    for (size_t i = 0; boxes.bits && i < marks->count; i++)
        if (holds_an_aim(sight, marks->items[i].box))
            mask_add_box(boxes, marks->items[i].box);
    for (const struct place_seen *place = places->items; boxes.bits && place != LIST_END(places); place++) {
        if (place->mark && (place->signs & SIGN_GAP || holds_an_aim(sight, box_at(place->at))))
            mask_add_box(boxes, place->mark->box);
        if (place->signs & SIGN_SHAPE && holds_an_aim(sight, place->box))
            mask_add_box(boxes, place->box);
    }
    return boxes;
}

/* Adds the small pieces of ink that touch a sign or a gap, such as a dot's dark rim, or an arrow. */
static bool add_small_pieces(const struct sight *sight, struct mask signs, struct mask boxes) {
    struct pool *pool = sight->subject.pool;
    const struct view *view = &sight->view;
    const struct mask large = chosen_pixels(pool, &view->walls.pieces);
    const struct mask near = mask_grown(pool, boxes, 1);
    const struct mask doorways =
        mask_grown(pool, view->outline.mouths, sight->subject.marks.is_crisp ? 0 : view->walls.passage / 4);
    if (!large.bits || !near.bits || !doorways.bits)
        return false;
    mask_add(near, doorways);
    choose_touching(&view->walls.pieces, near);
    const struct mask small = chosen_pixels(pool, &view->walls.pieces);
    if (!small.bits)
        return false;
    mask_remove(small, large);
    mask_add(signs, small);
    return true;
}

static bool add_thin_bars(const struct sight *sight, struct mask signs) {
    const struct view *view = &sight->view;
    const struct mask bars = around_gaps(sight->subject.pool, &view->outline, signs.grid,
                                         view->walls.passage + (int32_t)view->walls.thickness);
    if (!bars.bits)
        return false;
    mask_keep(bars, view->outline.floor);
    mask_add(signs, bars);
    return true;
}

/* A dot at a gap covers only the outer wall, and the margin beyond that is closed. */
static bool clear_dots(struct sight *sight, struct mask signs) {
    const struct places *places = &sight->places;
    for (const struct place_seen *place = places->items; place != LIST_END(places); place++) {
        const struct mark *mark = place->mark;
        struct dot_doubts doubts = {0};
        if (mark && mark->is_dot && holds_an_aim(sight, mark->box) &&
            !dot_clear(&doubts, sight->subject.pool, &sight->view, mark, signs))
            return false;
        sight->dots.is_wide |= doubts.is_wide && !(place->signs & SIGN_GAP);
        sight->dots.has_rim |= doubts.has_rim;
    }
    return true;
}

struct mask signs_find(struct sight *sight) {
    const struct outline *outline = &sight->view.outline;
    const struct mask boxes = boxes_of_signs(sight);
    const struct mask signs = mask_copy(sight->subject.pool, sight->subject.marks.pixels);
    if (!boxes.bits || !signs.bits)
        return (struct mask){0};
    mask_keep(signs, boxes);
    const bool succeeded =
        (!outline->is_walled || (clear_dots(sight, signs) && add_small_pieces(sight, signs, boxes))) &&
        (!outline->has_thin_bars || add_thin_bars(sight, signs));
    return succeeded ? signs : (struct mask){0};
}
