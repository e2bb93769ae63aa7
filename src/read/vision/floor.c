#include "read/vision/floor.h"

#include "read/cells/cells.h"
#include "read/ends.h"
#include "read/reading.h"
#include "read/vision/margin.h"
#include "read/vision/origin.h"
#include "read/vision/signs.h"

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
    for (struct aim *aim = sight->aims.items; aim != LIST_END(&sight->aims); aim++) {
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
    struct route_check check = {
        &sight->view,
        floor,
        signs,
        around_gaps(subject->pool, &sight->view.outline, floor.grid, sight->view.walls.passage),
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

/* Noise leaves specks on the floor, which a route would have to dodge. But a flat floor has no noise
 * that is as strong as a wall, so there a dark speck is an obstacle. */
static bool sweep_specks(const struct sight *sight, struct mask floor, struct mask light) {
    struct pool *pool = sight->subject.pool;
    if (!sight->view.outline.is_walled || sight->subject.marks.is_crisp || sight->subject.is_settled)
        return true;
    const struct mask closed = mask_complement(pool, floor);
    struct pieces pieces;
    if (!closed.bits || !pieces_find(&pieces, pool, closed, BY_CORNERS))
        return false;
    for (struct piece *piece = pieces.items; piece != LIST_END(&pieces); piece++)
        piece->is_chosen = 5 * box_extent(piece->box) < sight->view.walls.passage;
    const struct mask specks = chosen_pixels(pool, &pieces);
    if (!specks.bits)
        return false;
    mask_keep(specks, sight->view.outline.floor);
    if (!sight->view.walls_are_light && has_flat_floor(sight->subject.image, floor.grid))
        mask_keep(specks, light);
    mask_add(floor, specks);
    return true;
}

static bool keep_aim(struct reading *reading, const struct aim *aim) {
    if (!aim->place)
        return ends_add_given(reading, &(struct given_end){NULL, 2, {aim->at.x, aim->at.y}}, aim->role);
    const struct seen_place place = {aim->place, grid_node(&reading->maze->grid, aim->at)};
    return LIST_PUSH(&reading->scratch, &reading->seen_places, place);
}

bool floor_lay(struct sight *sight) {
    maze *m = sight->reading->maze;
    const struct mask floor = {&m->grid, m->grid.bits};
    const struct mask signs = signs_find(sight);
    const struct mask light = mask_copy(sight->subject.pool, floor);
    if (!signs.bits || !light.bits)
        return false;
    memcpy(floor.bits, sight->view.pixels.bits, m->grid.nodes / 8);
    mask_invert(floor);
    mask_add(floor, signs);
    if (!move_aims_out_of_walls(sight, floor) || !margin_close(sight, floor) ||
        !sweep_specks(sight, floor, light) || !check_route(sight, floor, signs))
        return false;
    for (struct aim *aim = sight->aims.items; aim != LIST_END(&sight->aims); aim++) {
        if (sight->leaks.were_mended) /* which may have narrowed the floor under an end */
            nearest_in_mask(floor, aim->at, 1 + sight->view.walls.passage / 2, &aim->at);
        if (!keep_aim(sight->reading, aim))
            return false;
    }
    cells_count_plain(m);
    return true;
}
