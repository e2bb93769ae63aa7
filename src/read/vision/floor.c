/* Makes the grid from a binarisation and the ends. The signs that show the ends become floor, whatever their
 * colour, while any other dark mark stays an obstacle. Then ends are moved out of walls, the margin is
 * closed, specks are swept away, and the route is checked for leaks. */
#include "read/cells/cells.h"
#include "read/vision/analysis.h"

/* The pixels within reach of the middle of an opening. */
static struct mask around_openings(struct pool *pool, const struct outline *outline, const struct grid *grid,
                                   int32_t reach) {
    const struct mask around = mask_new(pool, grid);
    for (size_t i = 0; around.bits && outline->is_walled && i < outline->opening_count; i++)
        mask_add_box(around, box_grown(box_at(outline->openings[i].middle), reach));
    return around;
}

/* Dots. One that holds an end may be shut in by a rim of ink, or be so wide that it hides a wall. */

static bool is_round(const struct mark *dot) {
    static const double FULLEST_DISC = 0.9; /* of its box; a disc fills 0.79 and a square 1 */
    return dot->area < FULLEST_DISC * box_extent(dot->box) * box_breadth(dot->box);
}

/* The ring of pixels just outside a patch, each of which shares a side with the patch. */
struct ring {
    size_t pixels;
    node_list walls; /* those of them that belong to the maze's walls */
};

static bool find_ring(struct ring *ring, struct pool *pool, const struct mask_components *walls,
                      struct mask patch, struct box box) {
    const struct grid *grid = patch.grid;
    ring->pixels = ring->walls.count = 0;
    for (maze_point at = {0, MAX(box.top, 0), 0}; at.y < MIN(box.bottom, grid->height); at.y++) {
        for (at.x = MAX(box.left, 0); at.x < MIN(box.right, grid->width); at.x++) {
            const node_id node = grid_node(grid, at);
            if (bit_at(patch.bits, node) ||
                !(bit_at(patch.bits, node - 1) || bit_at(patch.bits, node + 1) ||
                  bit_at(patch.bits, node - grid->stride) || bit_at(patch.bits, node + grid->stride)))
                continue;
            const struct mask_component *component = component_at(walls, at);
            ring->pixels++;
            if (component && component->is_chosen && !LIST_PUSH(pool, &ring->walls, node))
                return false;
        }
    }
    return true;
}

/* A rim goes all round, whereas the walls of even a dead end leave a side open. */
static bool is_rim(const struct ring *ring) {
    static const double MOST_ROUND_A_DEAD_END = 0.85; /* three sides of four, and some slack */
    return (double)ring->walls.count > MOST_ROUND_A_DEAD_END * (double)ring->pixels;
}

/* A dot may be drawn with a dark rim, which would wall its end in. This grows the dot through the rim, a ring
 * of pixels at a time, and adds the rim to `signs`, which must already hold the dot. A rim is no thicker than
 * the dot's radius. */
static bool clear_dot(struct dot_doubts *doubts, struct pool *pool, const struct binarisation *binary,
                      const struct mark *dot, struct mask signs) {
    enum { ROUNDING = 1 }; /* a dot that fills a passage may come out a pixel wider */
    const struct mask patch = mask_copy(pool, signs);
    struct ring ring = {0};
    int32_t rim = 0;
    for (;; rim++) {
        if (!patch.bits ||
            !find_ring(&ring, pool, &binary->walls.components, patch, box_grown(dot->box, rim + 1)))
            return false;
        if (!is_rim(&ring) || rim > box_breadth(dot->box) / 2)
            break;
        for (size_t i = 0; i < ring.walls.count; i++)
            set_bit(patch.bits, ring.walls.items[i]);
    }
    const bool is_wide = box_breadth(dot->box) + 2 * rim > binary->walls.passage + ROUNDING;
    /* The ink round a square dot that fills its cell may be the cell's own walls, so that ink is kept. */
    if (!is_rim(&ring) && (is_round(dot) || !is_wide))
        mask_add(signs, patch);
    *doubts = (struct dot_doubts){is_wide && (rim || ring.walls.count), rim > 0};
    mask_release(pool, patch);
    pool_release(pool, ring.walls.items);
    return true;
}

/* Signs. */

static bool holds_an_end(const struct analysis *analysis, struct box box) {
    for (size_t i = 0; i < analysis->ends.count; i++)
        if (box_holds(box, box_at(analysis->ends.items[i].at)))
            return true;
    return false;
}

/* The boxes of the marks that hold an end, or that point to one or to an opening. */
static struct mask boxes_of_signs(const struct analysis *analysis) {
    const mark_list *marks = &analysis->binary.marks;
    const struct candidates *candidates = &analysis->binary.candidates;
    const struct mask boxes = mask_new(analysis->source.pool, analysis->binary.pixels.grid);
    for (size_t i = 0; boxes.bits && i < marks->count; i++)
        if (marks->items[i].kind != SCRAP && holds_an_end(analysis, marks->items[i].box))
            mask_add_box(boxes, marks->items[i].box);
    for (const struct candidate *candidate = candidates->items;
         boxes.bits && candidate != LIST_END(candidates); candidate++)
        if (candidate->mark &&
            (candidate->clues & CLUE_OPENING || holds_an_end(analysis, box_grown(candidate->box, 1))))
            mask_add_box(boxes, candidate->mark->box);
    /* In a photo or a scan, an end may also be given on a speck. */
    enum { SPECK_RADII_IN_A_PASSAGE = 4 };
    for (size_t i = 0; boxes.bits && i < analysis->ends.count && !analysis->source.paint.is_crisp; i++)
        mask_add_box(boxes, box_grown(box_at(analysis->ends.items[i].at),
                                      analysis->binary.walls.passage / SPECK_RADII_IN_A_PASSAGE));
    return boxes;
}

/* Adds the small components of ink that touch a sign or an opening, such as a dot's dark rim, or an arrow. */
static bool add_small_ink(const struct analysis *analysis, struct mask signs, struct mask boxes) {
    /* Unless the picture is crisp, blur lets ink within a quarter of a passage of an opening block it. */
    enum { BLURS_IN_A_PASSAGE = 4 };
    struct pool *pool = analysis->source.pool;
    const struct binarisation *binary = &analysis->binary;
    const struct mask large = chosen_pixels(pool, &binary->walls.components);
    const struct mask near = mask_grown(pool, boxes, 1);
    const struct mask doorways =
        mask_grown(pool, binary->outline.opening_pixels,
                   analysis->source.paint.is_crisp ? 0 : binary->walls.passage / BLURS_IN_A_PASSAGE);
    if (!large.bits || !near.bits || !doorways.bits)
        return false;
    mask_add(near, doorways);
    choose_touching(&binary->walls.components, near);
    const struct mask small = chosen_pixels(pool, &binary->walls.components);
    if (!small.bits)
        return false;
    mask_remove(small, large);
    mask_add(signs, small);
    return true;
}

/* Adds the thin lines that the outline left out, where they lie across its openings. */
static bool add_thin_bars(const struct analysis *analysis, struct mask signs) {
    const struct binarisation *binary = &analysis->binary;
    const struct mask bars =
        around_openings(analysis->source.pool, &binary->outline, signs.grid, cell_pitch(&binary->walls));
    if (!bars.bits)
        return false;
    mask_keep(bars, binary->outline.floor);
    mask_add(signs, bars);
    return true;
}

static bool clear_dots(struct analysis *analysis, struct mask signs) {
    const struct candidates *candidates = &analysis->binary.candidates;
    for (const struct candidate *candidate = candidates->items; candidate != LIST_END(candidates);
         candidate++) {
        const struct mark *mark = candidate->mark;
        struct dot_doubts doubts = {0};
        if (mark && mark->kind == PAINTED && mark->is_solid &&
            analysis->binary.walls.passage >= NARROWEST_WITH_SHAPES && holds_an_end(analysis, mark->box) &&
            !clear_dot(&doubts, analysis->source.pool, &analysis->binary, mark, signs))
            return false;
        /* A dot at an opening covers only the outer wall, and the margin beyond that is closed. */
        analysis->dots.is_wide |= doubts.is_wide && !(candidate->clues & CLUE_OPENING);
        analysis->dots.has_rim |= doubts.has_rim;
    }
    return true;
}

static struct mask find_signs(struct analysis *analysis) {
    const struct outline *outline = &analysis->binary.outline;
    const struct mask boxes = boxes_of_signs(analysis);
    const struct mask signs = mask_copy(analysis->source.pool, analysis->source.paint.pixels);
    if (!boxes.bits || !signs.bits)
        return (struct mask){0};
    mask_keep(signs, boxes);
    const bool succeeded =
        (!outline->is_walled || (clear_dots(analysis, signs) && add_small_ink(analysis, signs, boxes))) &&
        (!outline->has_thin_bars || add_thin_bars(analysis, signs));
    return succeeded ? signs : (struct mask){0};
}

/* The grid. */

/* Moves the end to the nearest floor, preferring the maze's own to the margin. If no floor is within reach,
 * the end stays where it is. */
static bool move_out_of_wall(struct analysis *analysis, struct resolved_end *end, struct mask floor) {
    const maze *m = analysis->reading->maze;
    const maze_point from = end->at;
    const struct binarisation *binary = &analysis->binary;
    const struct mark *mark = mark_at(&binary->marks, from);
    const bool is_on_figure = mark && mark->kind != SCRAP && !mark->is_solid && binary->outline.is_walled &&
                              !mask_has(binary->outline.outside, from);
    if (is_on_figure && nearest_chosen_pixel(&binary->floor, from, box_extent(mark->box), &end->at))
        return true;
    const int32_t reach = end->is_typed ? reach_into_wall(binary) : binary->walls.passage;
    if (mask_has(floor, from))
        return true;
    const struct mask proper = mask_copy(analysis->source.pool, floor);
    if (!proper.bits)
        return false;
    if (analysis->binary.outline.is_walled)
        mask_keep(proper, analysis->binary.outline.floor);
    const bool has_moved =
        nearest_in_mask(proper, from, reach, &end->at) || nearest_in_mask(floor, from, reach, &end->at);
    mask_release(analysis->source.pool, proper);
    return !has_moved || !end->is_typed ||
           warn(analysis->reading, NOWHERE, "the %s %s is in a wall, so %s is taken",
                end->role == ROLE_START ? "start" : "goal", point_text(m, from).text,
                point_text(m, end->at).text);
}

/* --nearest should come as near as it can to the goal that the user gave, and not to where that goal was
 * moved. So if any goal moves, the maze also keeps the original goals. */
static bool move_ends_out_of_walls(struct analysis *analysis, struct mask floor) {
    maze *m = analysis->reading->maze;
    bool has_moved_goal = false;
    for (struct resolved_end *end = analysis->ends.items; end != LIST_END(&analysis->ends); end++) {
        const maze_point given = end->at;
        if (!move_out_of_wall(analysis, end, floor))
            return false;
        if (end->role != ROLE_GOAL)
            continue;
        has_moved_goal |= end->is_typed && square_distance(given, end->at) > 0;
        if (!LIST_PUSH(&m->pool, &m->unmoved_goals, grid_node(&m->grid, given)))
            return false;
    }
    m->unmoved_goals.count = has_moved_goal ? m->unmoved_goals.count : 0;
    return true;
}

static bool try_to_close_margin(struct analysis *analysis) {
    const struct outline *outline = &analysis->binary.outline;
    /* A crisp outer wall with no opening keeps a route in without help. */
    if (outline->opening_count == 0 && analysis->source.paint.is_crisp)
        return true;
    const struct grid *grid = &analysis->reading->maze->grid;
    node_list cells = {0};
    for (size_t i = 0; i < analysis->ends.count; i++)
        if (!LIST_PUSH(analysis->source.pool, &cells, grid_node(grid, analysis->ends.items[i].at)))
            return false;
    const struct resolved_end *start = end_for(analysis, ROLE_START);
    return margin_close(&analysis->margin, analysis->reading, outline, &cells,
                        start ? cells.items + (start - analysis->ends.items) : NULL);
}

/* A speck or a thin line may part an end in the margin from the opening that it is at. */
static bool close_margin(struct analysis *analysis) {
    const struct binarisation *binary = &analysis->binary;
    if (!try_to_close_margin(analysis))
        return false;
    if (analysis->margin.is_closed || !analysis->margin.holds_end || binary->outline.opening_count == 0)
        return true;
    for (struct resolved_end *end = analysis->ends.items; end != LIST_END(&analysis->ends); end++) {
        const maze_point opening =
            binary->outline.openings[nearest_opening(&binary->outline, end->at)].middle;
        if (!mask_has(binary->outline.floor, end->at) &&
            box_holds(box_grown(box_at(opening), cell_pitch(&binary->walls) / 2), box_at(end->at)))
            end->at = opening;
    }
    return try_to_close_margin(analysis);
}

/* Removes the specks that noise leaves on the floor, since a route would have to dodge them. If the floor is
 * one flat colour, the picture has no noise as dark as a wall. A speck that is dark by the plain rule is then
 * a real obstacle, and stays. */
static bool sweep_specks(const struct analysis *analysis, struct mask floor, struct mask light) {
    enum { SPECKS_IN_A_PASSAGE = 5 }; /* anything larger may have been drawn on purpose */
    struct pool *pool = analysis->source.pool;
    if (!analysis->binary.outline.is_walled || analysis->source.paint.is_crisp ||
        analysis->source.has_fixed_threshold)
        return true;
    const struct mask closed = mask_complement(pool, floor);
    struct mask_components components;
    if (!closed.bits || !components_find(&components, pool, closed, BY_CORNERS))
        return false;
    for (struct mask_component *component = components.items; component != LIST_END(&components); component++)
        component->is_chosen =
            SPECKS_IN_A_PASSAGE * box_extent(component->box) < analysis->binary.walls.passage;
    const struct mask specks = chosen_pixels(pool, &components);
    if (!specks.bits)
        return false;
    mask_keep(specks, analysis->binary.outline.floor);
    if (!analysis->binary.walls_are_light && has_flat_floor(analysis->source.image, floor.grid))
        mask_keep(specks, light);
    mask_add(floor, specks);
    return true;
}

/* A route has to squeeze past a dark dot that was drawn on the floor, or out of the nook beside a lump. */
static bool may_narrow_route(const struct analysis *analysis, const struct mark *mark, struct mask floor) {
    if (mark->kind == INK_DOT && !mark->is_solid)
        return holds_an_end(analysis, box_grown(mark->box, analysis->binary.walls.passage / 2));
    return mark->kind == PAINTED && mark->is_solid && analysis->source.paint.is_crisp &&
           !mask_has(floor, mark->middle);
}

/* Measures the route and looks for leaks in it. Open ground whose ends were typed is taken just as it is. */
static bool check_route(struct analysis *analysis, struct mask floor, struct mask signs) {
    const struct resolved_end *start = end_for(analysis, ROLE_START);
    const struct resolved_end *goal = end_for(analysis, ROLE_GOAL);
    const struct source_image *source = &analysis->source;
    analysis->has_route = start && goal && analysis->binary.walls.passage &&
                          (analysis->binary.outline.is_walled || mask_count(signs));
    if (!analysis->has_route)
        return true;
    /* The route may rightly be narrow at an opening, round an end or a dark dot, on a sign or in a lane
     * through the margin. So those places are excused from the search for cracks. */
    struct route_check check = {
        &analysis->binary,
        floor,
        analysis->rival_walls,
        signs,
        around_openings(source->pool, &analysis->binary.outline, floor.grid, analysis->binary.walls.passage),
        {start->at, goal->at},
        analysis->binary.walls.passage,
        .may_mend = !source->paint.is_crisp && !source->has_fixed_threshold};
    if (!check.excused.bits)
        return false;
    /* In a crisp plan of a few rooms, a narrow place was drawn so on purpose, unless there is more paint
     * than the two ends need, which may have cut a wall. */
    if (source->paint.is_crisp && source->paint.count <= 2 && !analysis->binary.outline.is_intricate &&
        !analysis->binary.seam_radius)
        check.passage = 0;
    /* On open ground, the marks give the scale. */
    const struct mark *mark = mark_at(&analysis->binary.marks, start->at);
    if (mark && !analysis->binary.outline.is_walled)
        check.passage = box_breadth(mark->box);
    for (const struct resolved_end *end = analysis->ends.items; end != LIST_END(&analysis->ends); end++)
        mask_add_box(check.excused, box_grown(box_at(end->at), check.passage / 2));
    const mark_list *marks = &analysis->binary.marks;
    for (const struct mark *dot = marks->items; dot != LIST_END(marks); dot++)
        if (may_narrow_route(analysis, dot, floor))
            mask_add_box(check.excused, box_grown(dot->box, check.passage / 2));
    mask_add(check.excused, signs);
    if (analysis->margin.is_closed)
        mask_add(check.excused, analysis->binary.outline.outside);
    return leaks_find(&analysis->leaks, source->pool, &check);
}

static bool keep_end(struct reading *reading, const struct resolved_end *end) {
    if (!end->extra)
        return ends_add_given(reading, &(struct given_end){NULL, 2, {end->at.x, end->at.y}}, end->role);
    const struct seen_place place = {end->extra, grid_node(&reading->maze->grid, end->at)};
    return LIST_PUSH(&reading->scratch, &reading->seen_places, place);
}

bool floor_lay(struct analysis *analysis) {
    maze *m = analysis->reading->maze;
    const struct mask floor = {&m->grid, m->grid.bits};
    const struct mask signs = find_signs(analysis);
    const struct mask light = mask_copy(analysis->source.pool, floor);
    if (!signs.bits || !light.bits)
        return false;
    memcpy(floor.bits, analysis->binary.pixels.bits, m->grid.nodes / 8);
    mask_invert(floor);
    mask_add(floor, signs);
    if (!move_ends_out_of_walls(analysis, floor) || !close_margin(analysis) ||
        !sweep_specks(analysis, floor, light) || !check_route(analysis, floor, signs))
        return false;
    for (struct resolved_end *end = analysis->ends.items; end != LIST_END(&analysis->ends); end++) {
        if (analysis->leaks.were_mended) /* which may have narrowed the floor under an end */
            nearest_in_mask(floor, end->at, reach_after_mending(analysis->binary.walls.passage), &end->at);
        if (!keep_end(analysis->reading, end))
            return false;
    }
    cells_count_plain(m);
    return true;
}
