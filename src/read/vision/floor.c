#include "read/vision/floor.h"

#include "read/cells.h"
#include "read/ends.h"
#include "read/notes.h"
#include "read/vision/aims.h"
#include "read/vision/lanes.h"
#include "read/vision/morphology.h"

int32_t reach_into_wall(const struct view *view) {
    enum { NARROWEST_PASSAGE = 3, FEW_PIXELS = 3 };
    const int32_t passage = view->walls.passage;
    return view->outline.is_walled && passage >= NARROWEST_PASSAGE ? MAX(FEW_PIXELS, passage / 4) : 0;
}

static bool holds_an_aim(const struct sight *sight, struct box box) {
    for (size_t i = 0; i < sight->aims.count; i++)
        if (box_holds(box, box_at(sight->aims.items[i].at)))
            return true;
    return false;
}

static struct mask gap_surrounds(const struct sight *sight, int32_t reach) {
    const struct outline *outline = &sight->view.outline;
    const struct mask surrounds = mask_new(sight->subject.pool, sight->view.pixels.grid);
    for (size_t i = 0; surrounds.bits && outline->is_walled && i < outline->gap_count; i++)
        mask_add_box(surrounds,
                     box_grown(box_at(outline->gaps[i].middle), sight->view.walls.passage + reach));
    return surrounds;
}

/* The marks and shapes that show the ends are floor, whatever their colour. Any other may be an obstacle. */
static struct mask find_signs(const struct sight *sight) {
    struct pool *pool = sight->subject.pool;
    const struct marks *marks = &sight->subject.marks;
    const struct view *view = &sight->view;
    const struct mask signs = mask_new(pool, view->pixels.grid);
    if (!signs.bits)
        return signs;
    for (const struct mark *mark = marks->items; mark < marks->items + marks->count; mark++)
        if (holds_an_aim(sight, mark->box))
            mask_add_box(signs, mark->box);
    for (const struct place_seen *place = sight->places.items;
         place < sight->places.items + sight->places.count; place++) {
        if (place->mark && (place->signs & SIGN_GAP || holds_an_aim(sight, box_at(place->at))))
            mask_add_box(signs, place->mark->box);
        if (place->signs & SIGN_SHAPE && holds_an_aim(sight, place->box))
            mask_add_box(signs, place->box);
    }
    const struct mask touching = mask_grown(pool, signs, 1);
    mask_keep(signs, marks->pixels);
    if (!view->outline.is_walled)
        return signs;
    /* So are the small pieces of ink that touch them, such as a dot's dark rim, and arrows in the gaps. */
    const struct mask large = chosen_pixels(pool, &view->walls.pieces);
    if (!touching.bits || !large.bits)
        return (struct mask){0};
    const struct mask doorways = mask_grown(pool, view->outline.mouths, view->walls.passage / 4);
    const struct mask bars = gap_surrounds(sight, (int32_t)view->walls.thickness);
    if (!doorways.bits || !bars.bits)
        return (struct mask){0};
    mask_keep(bars, view->outline.floor);
    if (view->outline.has_thin_bars)
        mask_add(signs, bars);
    mask_add(touching, sight->subject.marks.is_crisp ? view->outline.mouths : doorways);
    choose_touching(&view->walls.pieces, touching);
    const struct mask small = chosen_pixels(pool, &view->walls.pieces);
    if (!small.bits)
        return small;
    mask_remove(small, large);
    mask_add(signs, small);
    return signs;
}

/* Takes the pixel of the maze's own floor that is nearest, or else leaves the aim where it is. */
static bool move_out_of_wall(struct sight *sight, struct aim *aim, struct mask floor) {
    const maze *m = sight->reading->maze;
    const maze_point from = aim->at;
    const int32_t reach = aim->is_typed ? reach_into_wall(&sight->view) : sight->view.walls.passage;
    if (mask_has(floor, from))
        return true;
    const struct mask proper = mask_copy(sight->subject.pool, floor);
    if (!proper.bits)
        return false;
    if (sight->view.outline.is_walled)
        mask_keep(proper, sight->view.outline.floor);
    if (!nearest_in_mask(proper, from, reach, &aim->at) && !nearest_in_mask(floor, from, reach, &aim->at))
        return true;
    mask_release(sight->subject.pool, proper);
    return !aim->is_typed || warn(sight->reading, NOWHERE, "the %s %s is in a wall, so %s is taken",
                                  aim->role == ROLE_START ? "start" : "goal", point_text(m, from).text,
                                  point_text(m, aim->at).text);
}

/* A search for the nearest cell comes as near as it can to a goal in a wall, so that must not move. */
static bool move_aims_out_of_walls(struct sight *sight, struct mask floor) {
    maze *m = sight->reading->maze;
    bool has_moved_goal = false;
    for (struct aim *aim = sight->aims.items; aim < sight->aims.items + sight->aims.count; aim++) {
        const maze_point given = aim->at;
        if (!move_out_of_wall(sight, aim, floor))
            return false;
        if (aim->role != ROLE_GOAL)
            continue;
        has_moved_goal |= aim->is_typed && square_distance(given, aim->at) > 0;
        if (!LIST_PUSH(&m->pool, &m->unmoved_goals, grid_node(&m->grid, given)))
            return false;
    }
    m->unmoved_goals.count = has_moved_goal ? m->unmoved_goals.count : 0;
    return true;
}

/* The floor outside the outline, and the bays and pockets that open onto it. */
static struct mask find_margin(const struct sight *sight, struct mask floor) {
    struct pool *pool = sight->subject.pool;
    const struct outline *outline = &sight->view.outline;
    const struct mask rest = mask_copy(pool, floor);
    struct pieces pieces;
    if (!rest.bits)
        return rest;
    mask_remove(rest, outline->floor);
    if (!pieces_find(&pieces, pool, rest, BY_SIDES))
        return (struct mask){0};
    choose_touching(&pieces, outline->outside);
    const struct mask margin = chosen_pixels(&sight->reading->maze->pool, &pieces);
    pieces_release(&pieces, pool);
    return margin;
}

/* An end in the margin needs a gap of its own to go in by. Without one, the margin is meant to be walked on.
 */
static bool can_close(const struct sight *sight, const struct forecourts *forecourts) {
    const struct mask margin = forecourts->margin;
    const struct aim *start = aim_for(sight, ROLE_START);
    const uint8_t start_gap =
        start && mask_has(margin, start->at) ? forecourts->owners[grid_node(margin.grid, start->at)] : NO_GAP;
    for (const struct aim *aim = sight->aims.items; aim < sight->aims.items + sight->aims.count; aim++) {
        if (!mask_has(margin, aim->at))
            continue;
        const uint8_t gap = forecourts->owners[grid_node(margin.grid, aim->at)];
        if (gap == NO_GAP || (aim != start && gap == start_gap))
            return false;
    }
    return true;
}

static bool close_margin(struct sight *sight, struct mask floor) {
    const struct outline *outline = &sight->view.outline;
    maze *m = sight->reading->maze;
    /* A crisp outer wall with no gap needs no help. */
    if (!outline->is_walled || (outline->gap_count == 0 && sight->subject.marks.is_crisp))
        return true;
    const struct mask margin = find_margin(sight, floor);
    if (!margin.bits)
        return false;
    for (size_t i = 0; i < sight->aims.count; i++)
        sight->has_end_outside |= mask_has(margin, sight->aims.items[i].at);
    struct forecourts forecourts = {outline, margin, NULL};
    if (sight->has_end_outside && !forecourts_find(&forecourts, sight->subject.pool))
        return false;
    sight->is_sealed = can_close(sight, &forecourts);
    if (!sight->is_sealed) {
        mask_release(&m->pool, margin);
        return true;
    }
    for (size_t i = 0; i < sight->aims.count; i++)
        lane_clear(&forecourts, grid_node(&m->grid, sight->aims.items[i].at));
    pool_release(sight->subject.pool, forecourts.owners);
    mask_remove(floor, margin);
    m->margin = margin.bits;
    return true;
}

/* Open ground with ends that were typed is taken just as it is. */
static bool check_route(struct sight *sight, struct mask floor, struct mask signs) {
    const struct aim *start = aim_for(sight, ROLE_START);
    const struct aim *goal = aim_for(sight, ROLE_GOAL);
    const struct subject *subject = &sight->subject;
    sight->has_route =
        start && goal && sight->view.walls.passage && (sight->view.outline.is_walled || mask_count(signs));
    if (!sight->has_route)
        return true;
    /* The way is narrow in a lane through the margin, and may be round an end, but neither is a crack. */
    struct route_check check = {&sight->view,
                                floor,
                                signs,
                                gap_surrounds(sight, 0),
                                {start->at, goal->at},
                                sight->view.walls.passage,
                                .may_mend = !subject->marks.is_crisp && !subject->is_settled};
    if (!check.excused.bits)
        return false;
    /* On open ground, the marks give the scale. */
    const struct mark *mark = mark_at(&subject->marks, start->at);
    if (mark && !sight->view.outline.is_walled)
        check.passage = box_breadth(mark->box);
    for (size_t i = 0; i < COUNT_OF(check.ends); i++)
        mask_add_box(check.excused, box_grown(box_at(check.ends[i]), check.passage / 2));
    mask_add(check.excused, signs);
    if (sight->is_sealed)
        mask_add(check.excused, sight->view.outline.outside);
    return leaks_find(&sight->leaks, subject->pool, &check);
}

/* Noise leaves specks on the floor, which a route would have to dodge. */
static bool sweep_specks(const struct sight *sight, struct mask floor) {
    struct pool *pool = sight->subject.pool;
    if (!sight->view.outline.is_walled || sight->subject.marks.is_crisp || sight->subject.is_settled)
        return true;
    const struct mask closed = mask_complement(pool, floor);
    struct pieces pieces;
    if (!closed.bits || !pieces_find(&pieces, pool, closed, BY_CORNERS))
        return false;
    for (struct piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++)
        piece->is_chosen = 5 * box_extent(piece->box) < sight->view.walls.passage;
    const struct mask specks = chosen_pixels(pool, &pieces);
    if (!specks.bits)
        return false;
    mask_keep(specks, sight->view.outline.floor);
    mask_add(floor, specks);
    return true;
}

bool floor_lay(struct sight *sight) {
    maze *m = sight->reading->maze;
    const struct mask floor = {&m->grid, m->grid.bits};
    const struct mask signs = find_signs(sight);
    if (!signs.bits)
        return false;
    memcpy(floor.bits, sight->view.pixels.bits, m->grid.nodes / 8);
    mask_invert(floor);
    mask_add(floor, signs);
    if (!move_aims_out_of_walls(sight, floor) || !close_margin(sight, floor) ||
        !check_route(sight, floor, signs) || !sweep_specks(sight, floor))
        return false;
    for (struct aim *aim = sight->aims.items; aim < sight->aims.items + sight->aims.count; aim++) {
        if (sight->leaks.were_mended) /* which may have narrowed the floor under an end */
            nearest_in_mask(floor, aim->at, 1 + sight->view.walls.passage / 2, &aim->at);
        if (!ends_add_given(sight->reading, &(struct given_end){NULL, 2, {aim->at.x, aim->at.y}}, aim->role))
            return false;
    }
    cells_count_plain(m);
    return true;
}
