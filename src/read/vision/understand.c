/* Takes a picture through the stages that analysis.h lists, as far as it needs them.
 *
 * Some pictures are plain grids, in which the threshold alone says what is wall: a grid that a program
 * stored, a crisp rectangular maze, or a crisp floor plan. Their outline is the hull. Any other picture is a
 * drawing, whose floor has to be worked out. Either way, what was found goes to ends_settle. */
#include "read/cells/cells.h"
#include "read/vision.h"
#include "read/vision/analysis.h"

/* Paint. */

static bool names_a_hue(const given_end_list *ends) {
    for (size_t i = 0; i < ends->count; i++)
        if (hue_named(ends->items[i].text) != HUES)
            return true;
    return false;
}

static bool is_paint_requested(const struct analysis *analysis) {
    const maze_reader *options = analysis->reading->options;
    for (size_t i = 0; i < analysis->requests.count; i++) {
        const struct requested_end *request = &analysis->requests.items[i];
        if (request->is_point ? mask_has(analysis->source.paint.pixels, request->at) : request->hue != HUES)
            return true;
    }
    return names_a_hue(&options->vias) || names_a_hue(&options->other_starts);
}

static bool find_paint(struct analysis *analysis) {
    struct source_image *source = &analysis->source;
    struct paint *paint = &source->paint;
    const struct grid *grid = source->light.grid;
    if (!paint_find(paint, source->pool, source->image, grid))
        return false;
    /* With --threshold, brightness alone decides what is wall. So the paint is dropped, unless a given end
     * names a colour or lies on paint. */
    if (analysis->reading->options->has_threshold && !is_paint_requested(analysis)) {
        const struct mask none = mask_new(source->pool, grid);
        *paint = (struct paint){.pixels = none, .blobs = none, .is_crisp = paint->is_crisp};
        if (!none.bits || !components_find(&paint->patches, source->pool, none, BY_CORNERS))
            return false;
    }
    source->has_pale_ink = paint->is_crisp && !source->has_fixed_threshold &&
                           !is_occupancy_grid(source->image, grid) && has_pale_ink(source);
    return true;
}

/* Telling a plain grid from a drawing. */

static bool are_both_ends_given(const struct analysis *analysis) {
    return analysis->reading->options->start.text && analysis->reading->options->goals.count;
}

/* Whether the picture is a grid that a program stored, such as a robot's map. That needs no analysis, unless
 * an end is named by its colour or as the centre. */
static bool is_stored_grid(const struct analysis *analysis, bool is_map) {
    const struct source_image *source = &analysis->source;
    for (size_t i = 0; i < analysis->requests.count; i++)
        if (!analysis->requests.items[i].is_point && !analysis->requests.items[i].is_rough)
            return false;
    return (is_map && is_grey(source->image)) || is_own_drawing(source->image, source->light.grid) ||
           (are_requests_plain(analysis) && are_both_ends_given(analysis) &&
            is_occupancy_grid(source->image, source->light.grid));
}

/* Walks round the box that holds all the ink, and returns how many openings its sides have. That is 0 if the
 * sides are not mostly wall, or if one opening is so much the widest that it may be a bay in the outline. */
static size_t count_openings_in_box(struct mask floor, struct box *box) {
    enum {
        PIXELS_PER_OPEN_PIXEL = 5, /* an outer wall is open along at most a fifth of its length */
        OPENINGS_IN_A_BAY = 3      /* by width; the true openings of a maze are nearer in size than this */
    };
    *box = mask_bounds(floor, false);
    if (box->left > box->right)
        return 0;
    const int32_t across = box->right - box->left - 1;
    const int32_t down = box->bottom - box->top - 1;
    if (across < 1 || down < 1)
        return 0;
    const node_id steps[] = {1, floor.grid->stride, 0 - (node_id)1, 0 - floor.grid->stride};
    node_id node = grid_node_xy(floor.grid, box->left, box->top);
    size_t openings = 0;
    size_t open_pixels = 0;
    size_t narrowest = SIZE_MAX;
    size_t widest = 0;
    for (size_t side = 0, width = 0; side < COUNT_OF(steps); side++) {
        if (bit_at(floor.bits, node))
            return 0; /* an opening at a corner, or some other shape */
        for (int32_t i = 0; i < (side % 2 ? down : across); i++, node += steps[side]) {
            width = bit_at(floor.bits, node) ? width + 1 : 0;
            if (width == 0 || bit_at(floor.bits, node + steps[side]))
                continue;
            openings++;
            open_pixels += width;
            narrowest = MIN(narrowest, width);
            widest = MAX(widest, width);
        }
    }
    const bool has_bay = widest / OPENINGS_IN_A_BAY > narrowest;
    return !has_bay && open_pixels * PIXELS_PER_OPEN_PIXEL <= 2 * ((size_t)across + (size_t)down) ? openings
                                                                                                  : 0;
}

/* Whether the picture is a crisp rectangle of wall whose ends are given or are its two openings. That is the
 * commonest kind, and needs no discs. */
static bool is_box_maze(const struct analysis *analysis) {
    const maze_reader *options = analysis->reading->options;
    const struct source_image *source = &analysis->source;
    if (!source->paint.is_crisp || source->paint.count || options->is_inverted ||
        !are_requests_plain(analysis))
        return false;
    struct box box;
    const size_t openings = count_openings_in_box(source->light, &box);
    for (size_t i = 0; i < analysis->requests.count; i++)
        if (analysis->requests.items[i].is_point && !box_holds(box, box_at(analysis->requests.items[i].at)))
            return false;
    return openings == 2 || (openings == 1 && are_both_ends_typed(analysis));
}

/* A crisp picture may be an occupancy grid or a floor plan. So it counts as a plain grid, unless it is surely
 * a maze, or the rules for drawings have found an end or would move one. */
static bool may_be_floor_plan(const struct analysis *analysis) {
    const struct binarisation *binary = &analysis->binary;
    const struct paint *paint = &analysis->source.paint;
    const bool has_plain_walls = paint->is_crisp && !paint->count && !binary->seam_radius &&
                                 !binary->walls_are_light && binary->share == PLAIN_RULE;
    const bool has_found_end = analysis->chosen.is_clear || end_for(analysis, ROLE_FLOOR) ||
                               (analysis->ends.count && !are_requests_light(analysis));
    const bool is_surely_maze =
        has_both_ends(analysis) && binary->outline.is_intricate && binary->outline.is_whole;
    return has_plain_walls && !has_found_end && !is_surely_maze;
}

/* Lists the openings and the marks in the maze, for the format that shows what was seen. Scraps are left out
 * if there are many. */
static bool note_what_was_seen(const struct analysis *analysis) {
    maze *m = analysis->reading->maze;
    const struct candidates *candidates = &analysis->binary.candidates;
    for (const struct candidate *candidate = candidates->items; candidate != LIST_END(candidates);
         candidate++)
        if ((candidate->clues != CLUE_SCRAP || candidates->count <= OUTLINE_OPENINGS) &&
            !LIST_PUSH(&m->pool, candidate->clues & CLUE_OPENING ? &m->openings : &m->marks,
                       grid_node(&m->grid, candidate->at)))
            return false;
    return true;
}

/* What a picture has turned out to be. */
enum picture_kind {
    PLAIN_GRID,
    FLOOR_PLAN, /* a plain grid too, but it was analysed first, and the discs may have found an outline */
    DRAWING
};

static bool analyse(struct analysis *analysis, bool is_map, enum picture_kind *kind) {
    bool are_requests_understood = true;
    *kind = PLAIN_GRID;
    if (!requests_list(analysis, &are_requests_understood))
        return false;
    if (!has_image(analysis->source.image) || !are_requests_understood || is_stored_grid(analysis, is_map))
        return true;
    if (!find_paint(analysis))
        return false;
    const bool is_box = is_box_maze(analysis);
    if (is_box && !analysis->source.has_pale_ink)
        return true;
    if (!binarisation_choose(analysis))
        return false;
    /* Only pale walls can make a box maze anything but a plain grid. */
    if (is_box && (analysis->binary.share == PLAIN_RULE || analysis->binary.walls_are_light))
        return true;
    if (!ends_resolve(analysis))
        return false;
    *kind = may_be_floor_plan(analysis) ? FLOOR_PLAN : DRAWING;
    return note_what_was_seen(analysis);
}

/* Finishing the grid. */

static bool lay_plain_grid(struct reading *reading) {
    maze *m = reading->maze;
    if (reading->options->is_inverted) {
        mask_invert((struct mask){&m->grid, m->grid.bits});
        cells_count_plain(m);
    }
    return explain_plain_rule(reading, reading->options->is_inverted) && own_ends_mark(reading);
}

/* Whether the outline that the discs traced is final. If it is not, ends_settle traces the hull, which may
 * still find a margin and the ends. That is wanted on open ground, where a few marks may be obstacles, and
 * where both ends are known but no margin was closed. */
static bool is_outline_final(const struct analysis *analysis) {
    const mark_list *marks = &analysis->binary.marks;
    if (has_both_ends(analysis))
        return analysis->margin.is_closed || analysis->margin.holds_end;
    return analysis->binary.outline.is_walled || (marks->count > 2 && !analysis->source.paint.is_crisp);
}

static bool lay_drawing(struct analysis *analysis, struct end_findings *findings) {
    struct binarisation *binary = &analysis->binary;
    const bool is_open_ground =
        !binary->outline.is_walled && !candidates_count(&analysis->binary.candidates, CLUE_MARK);
    if ((is_open_ground && !binarise_plainly(binary, &analysis->source)) || !floor_lay(analysis))
        return false;
    const struct resolved_end *start = end_for(analysis, ROLE_START);
    const struct resolved_end *goal = end_for(analysis, ROLE_GOAL);
    *findings =
        (struct end_findings){true, .reasons = {start ? start->reason : NULL, goal ? goal->reason : NULL}};
    findings->has_rough_places = !leaves_places_to_hull(analysis);
    if (is_outline_final(analysis)) {
        binary->outline.is_by_discs = true; /* even if there were no walls to roll a disc round */
        findings->outline = &binary->outline;
        findings->marks_seen = list_marks_seen(analysis);
    }
    return explain_analysis(analysis);
}

/* Checking the result. */

/* If the discs found an outline but no ends in it, then ends that the hull shows are not to be trusted. */
static bool check_floor_plan(const struct analysis *analysis) {
    const struct outline *outline = &analysis->binary.outline;
    if (are_both_ends_given(analysis) || !outline->is_walled)
        return true;
    if (analysis->reading->maze->no_ends.status == MAZE_OK)
        return doubt_border_ends(analysis);
    ask_for_ends(analysis->reading, outline, "");
    return true;
}

static bool check_pale_lines(const struct analysis *analysis) {
    const maze *m = analysis->reading->maze;
    const struct binarisation *binary = &analysis->binary;
    const bool may_have_pale_walls = analysis->source.has_pale_ink && binary->ink.levels &&
                                     !binary->walls_are_light && binary->outline.is_walled;
    if (!may_have_pale_walls || m->no_ends.status != MAZE_OK || m->goals.count == 0)
        return true;
    const maze_point ends[] = {grid_point(&m->grid, m->start), grid_point(&m->grid, m->goals.items[0])};
    double share = 0;
    if (!pale_find_crossing(&share, &analysis->source, binary, (struct mask){&m->grid, m->grid.bits}, ends))
        return false;
    if (share == 0)
        return true;
    const struct mask ink = ink_beyond(analysis->source.pool, &binary->ink, share);
    return ink.bits && doubt_pale_lines(analysis, ink);
}

static bool read_picture(struct reading *reading, bool is_map) {
    maze *m = reading->maze;
    struct pool *pool = &reading->scratch;
    struct analysis *analysis = pool_zeroed(pool, 1, sizeof *analysis);
    if (!analysis)
        return false;
    reading->has_margin = !is_map;
    analysis->reading = reading;
    analysis->source =
        (struct source_image){pool,
                              &m->image,
                              {&m->grid, m->grid.bits},
                              .has_fixed_threshold = is_map || reading->options->has_threshold};
    enum picture_kind kind = PLAIN_GRID;
    struct end_findings findings = {0};
    return analyse(analysis, is_map, &kind) &&
           (kind == DRAWING ? lay_drawing(analysis, &findings) : lay_plain_grid(reading)) &&
           ends_settle(reading, &findings) && (kind != FLOOR_PLAN || check_floor_plan(analysis)) &&
           (kind != DRAWING || doubt_analysis(analysis)) && check_pale_lines(analysis);
}

bool picture_understand(struct reading *reading, enum robot_greys greys, bool has_transparency) {
    const maze *m = reading->maze;
    const bool is_map = greys == ROBOT_GREYS;
    if (is_map &&
        !explain(reading, "unknown: the grey 205 is %s, as this is a robot's map; --unknown sets that",
                 reading->options->unknown_is_open ? "open" : "wall"))
        return false;
    if (!read_picture(reading, is_map))
        return false;
    /* Unknown grey or a lack of walls would be the real cause of any doubt that was raised above, so these
     * two refusals replace it. */
    if (greys == UNKNOWN_GREY_ON_WHITE)
        return doubt_unknown_grey(reading);
    return is_map || m->sheet.symbols.items[m->sheet.wall].count || is_own_drawing(&m->image, &m->grid) ||
           doubt_lack_of_walls(reading, has_transparency && m->image.is_white);
}
